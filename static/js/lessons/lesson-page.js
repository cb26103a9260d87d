// A lesson's page: the step named in the address, beside the playground.

import { effect, untracked } from "../../vendor/signals.js";
import { announce } from "../core/announce.js";
import { t } from "../core/i18n.js";
import { StateError } from "../core/parse.js";
import { emptyState, parseState } from "../core/schema.js";
import { state } from "../core/state.js";
import { mountPlayground } from "../playground.js";
import {
  attempt,
  earnsCredit,
  freshAttempt,
  hasPredicted,
  isFinished,
  isForgotten,
  loadDraft,
  saveDraft,
} from "./attempt.js";
import { all, one } from "./dom.js";
import { typeset } from "./formulas.js";
import { missedBySolution, pressing, startJudging } from "./judge.js";
import { lessonLayers } from "./layers.js";
import { listenToPointing, pointAt } from "./pointing.js";
import { predict, restartStep, showSolution } from "./prediction.js";
import { fetchPresets } from "./preset-data.js";
import { isDone, markDone } from "./progress.js";
import { enter, offer, restrictions, stateOf } from "./setup.js";
import { showAttempt } from "./step-view.js";

/** @import { Plan, Step } from "./types.js" */

/** @type {Plan} */
const plan = JSON.parse(one("#lesson-plan").textContent);
const body = one(".lesson-body");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Step} step */
const sectionOf = (step) => one(`[data-step="${step.id}"]`);

/** @param {HTMLElement | undefined} element */
function bringIntoView(element) {
  element?.scrollIntoView({ block: "nearest", behavior: stillness.matches ? "auto" : "smooth" });
}

/** @type {(place: string[], cause: string) => void} */
function showMistake(place, cause) {
  const textContent = t("{place}: {cause}", { place: [plan.file, ...place].join(" › "), cause });
  Object.assign(one("#lesson-mistake"), { textContent, hidden: false });
}

/** Shows the first mistake in any step's setups, so that its author need not visit each step to find it. */
function checkSetups() {
  for (const [index, step] of plan.steps.entries()) {
    const setups = [
      { part: [], setup: step.setup },
      { part: ["question"], setup: step.asking },
      ...step.buttons.map((setup, k) => ({ part: [`button ${k + 1}`], setup })),
      { part: ["solution"], setup: step.solution },
    ];
    for (const { part, setup } of setups) {
      try {
        if (setup) stateOf(setup);
      } catch (error) {
        if (!(error instanceof StateError)) throw error;
        const cause = error.message.replace("state.slots", "options").replace(/state\.(settings\.)?/, "");
        showMistake([`step ${index + 1}`, ...part], cause);
        return false;
      }
    }
  }
  return true;
}

/** @param {number} index */
function showNavigation(index) {
  const [before, step, after] = [index - 1, index, index + 1].map((k) => plan.steps[k]);
  for (const section of all("[data-step]")) section.hidden = section.dataset.step !== step.id;
  for (const link of all("[data-step-link]"))
    link.setAttribute("aria-current", link.dataset.stepLink === step.id ? "step" : "false");
  one("#step-back").setAttribute("href", before ? `#${before.id}` : "../lessons");
  one("#step-back").textContent = before ? t("Previous") : t("All lessons");
  one("#step-next").setAttribute("href", `#${(after ?? step).id}`);
  one("#step-next").hidden = !after;
  one("#lesson-next").hidden = Boolean(after);
}

let stopNumbers = Promise.resolve(() => {});

function openStep() {
  saveDraft(plan.name, state.peek());
  const index = Math.max(
    0,
    plan.steps.findIndex(({ id }) => `#${id}` === location.hash),
  );
  const step = plan.steps[index];
  const draft = loadDraft(plan.name, step);
  pointAt(null);
  one("#lesson-mistake").hidden = true;
  showNavigation(index);
  if (draft) enter(draft.attempt, parseState(draft.state));
  else enter(freshAttempt(step));
  stopNumbers.then((stop) => stop());
  stopNumbers = typeset(sectionOf(step), plan.expressions, (cause) =>
    showMistake([`step ${index + 1}`], cause),
  );
}

/** @param {MouseEvent} event */
function press({ target }) {
  const now = attempt.peek();
  const button = target instanceof Element ? target.closest("button") : null;
  if (!now || !button) return;
  const { choice, button: pressed, solution, toControls } = button.dataset;
  if (choice) {
    predict(Number(choice));
    // The button that had the focus is now disabled.
    one(".step-why", sectionOf(now.step)).focus({ preventScroll: true });
    bringIntoView(all(".step-why, .step-task, .step-after:not([hidden])", sectionOf(now.step)).at(-1));
  } else if (toControls !== undefined) {
    bringIntoView(all("#panel, #tool-strip:not([hidden])")[0]);
  } else if (pressed) {
    enter({ ...now, setup: now.step.buttons[Number(pressed)] });
  } else if (solution !== undefined) {
    showSolution();
  }
}

function followAttempt() {
  effect(() => {
    const now = attempt.value;
    if (!now) return;
    if (isForgotten(now)) return untracked(() => enter(freshAttempt(now.step)));
    offer(now);
    showAttempt(sectionOf(now.step), now);
    one(".lesson").classList.toggle("predicting", !hasPredicted(now));
    for (const link of all("#step-next, #lesson-next")) link.classList.toggle("primary", isFinished(now));
    if (earnsCredit(now)) markDone(plan.name, now.step.id);
  });
  effect(() => {
    const goals = missedBySolution.value.join(", ");
    const textContent = t("The solution in {file} misses goal {goals}. Tell the lesson's author.", {
      file: plan.file,
      goals,
    });
    for (const note of all(".step-missed")) Object.assign(note, { textContent, hidden: !goals });
  });
  effect(() => {
    for (const link of all("[data-step-link]")) {
      link.classList.toggle("done", isDone(plan.name, link.dataset.stepLink ?? ""));
    }
  });
}

/** Says so when a goal is reached, and shows what follows from the last one. */
function celebrate() {
  let before = attempt.peek();
  effect(() => {
    const now = attempt.value;
    // Scrolling in the middle of a drag would move the plot under the finger.
    if (!now || (pressing.value && now.step === before?.step)) return;
    if (now.step === before?.step && now.step.checks.length) {
      const [count, earlier] = [now, before].map(({ reached }) => reached.filter(Boolean).length);
      if (now.solved && !before.solved) {
        announce(now.step.challenge ? t("Solved!") : t("Step finished."));
        bringIntoView(all(".step-after", sectionOf(now.step))[0]);
      } else if (count > earlier) {
        announce(t("Goals reached: {count} of {total}.", { count, total: now.reached.length }));
      }
    }
    before = now;
  });
}

function start() {
  followAttempt();
  openStep();
  startJudging();
  celebrate();
  listenToPointing(body);
  body.addEventListener("click", press);
  one("#step-restart").addEventListener("click", restartStep);
  addEventListener("hashchange", () => {
    openStep();
    body.scrollTo(0, 0);
    scrollTo(0, 0);
    one("[data-step]:not([hidden]) h2").focus({ preventScroll: true });
  });
  addEventListener("pagehide", () => saveDraft(plan.name, state.peek()));
}

function hideSteps() {
  for (const part of all(".lesson-steps, .lesson-foot, .lesson-playground")) part.hidden = true;
}

const features = [{ layers: lessonLayers, hooks: [restrictions] }];
mountPlayground(one("#lesson-playground"), { state: emptyState(), persist: false, features });
typeset(one(".lesson-head"), {}, (cause) => showMistake(["title"], cause));
const setups = plan.steps.flatMap(({ setup, asking, buttons, solution }) =>
  [setup, asking ?? [], buttons, solution ?? []].flat(),
);
fetchPresets(setups).then(
  () => (checkSetups() ? start() : hideSteps()),
  (error) => {
    showMistake(["preset"], error.message);
    hideSteps();
  },
);
