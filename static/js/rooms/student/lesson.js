// In a lesson: reports the steps, and holds a prediction back while the class votes on it.

import { nothing, render } from "../../../vendor/lit-html.js";
import { computed, effect, signal, untracked } from "../../../vendor/signals.js";
import { attempt, earnsCredit, NO_CHOICE } from "../../lessons/attempt.js";
import { predict, restartStep } from "../../lessons/prediction.js";
import { lessonOnPage } from "../parts.js";
import { markChoices } from "../votes.js";
import { ended, view } from "./device.js";
import { ownAnswer, sendAnswer, sendPrediction, sendProgress } from "./outbox.js";
import { isPresent } from "./presence.js";
import { receipt, waitingNote } from "./receipt.js";

const lesson = lessonOnPage();
const note = document.createElement("div");

/** The step on this page, by the room's name for it. */
const item = computed(() => `${lesson}.${attempt.value?.step.id}`);
/** The class's vote, while this page shows the step that the class is on. */
const vote = computed(() =>
  !ended.value && view.value?.activity?.item === item.value ? view.value.activity : null,
);
/** Until the room has answered, any step may have an open vote. */
const isHeld = computed(() => (view.value ? vote.value?.phase === 0 : !ended.value));
/** A choice that was made before the room had answered. */
const early = signal(/** @type {{item: string, choice: number} | null} */ (null));

const section = () => document.querySelector(`[data-step="${attempt.value?.step.id}"]`);

/** @param {MouseEvent} event */
function choose(event) {
  const button = event.target instanceof Element ? event.target.closest("[data-choice]") : null;
  if (!button || ended.peek()) return;
  const choice = Number(button.getAttribute("data-choice"));
  if (!isHeld.peek()) return sendPrediction(item.peek(), choice);
  // Keep the click from the lesson, which would show its answer at once.
  event.stopPropagation();
  if (!isPresent.peek()) return;
  sendAnswer(item.peek(), { choice });
  if (!view.peek()) early.value = { item: item.peek(), choice };
}

/** An open vote shows no answer, whatever came before, and a revealed one shows it to everyone. */
function followVote() {
  const [now, activity, waiting] = [attempt.value, vote.value, early.value];
  if (!now || now.step.answer === null || !(view.value || ended.value)) return;
  early.value = null;
  if (now.choice !== null) {
    if (isHeld.value) untracked(restartStep);
  } else if (activity?.phase) {
    const choice = ownAnswer().mine?.choice ?? NO_CHOICE;
    untracked(() => predict(choice));
  } else if (!activity && waiting?.item === item.value) {
    untracked(() => {
      sendPrediction(waiting.item, waiting.choice);
      predict(waiting.choice);
    });
  }
}

function showVote() {
  const [activity, shown] = [vote.value, section()];
  const choices = shown?.querySelector(".step-choices");
  if (!shown || !choices) return;
  const waiting = early.value?.item === item.value ? early.value : null;
  const mine = activity ? ownAnswer().mine : waiting;
  markChoices(shown, { tally: activity?.tally, mine: isHeld.value ? mine?.choice : undefined });
  shown.classList.toggle("voting", activity?.phase === 0);
  if (!shown.contains(note)) choices.after(note);
  const hasNews = activity && (isHeld.value || activity.late || !ownAnswer().isStored);
  render(hasNews ? receipt(activity) : waiting ? waitingNote() : nothing, note);
}

const phase = computed(() => vote.value?.phase);

/** Formulas arrive late and push the vote down, so it is kept in sight until the student takes over. */
function keepVoteInSight() {
  item.value;
  const shown = phase.value === undefined ? null : untracked(section);
  const question = shown?.querySelector(".step-question");
  if (!shown || !question) return;
  const observer = new ResizeObserver(() => question.scrollIntoView({ block: "nearest" }));
  const takenOver = new AbortController();
  const stop = () => takenOver.abort();
  takenOver.signal.addEventListener("abort", () => observer.disconnect());
  for (const type of ["pointerdown", "wheel", "keydown"])
    addEventListener(type, stop, { capture: true, passive: true, signal: takenOver.signal });
  for (const element of [shown, document.body]) observer.observe(element);
  return stop;
}

function reportProgress() {
  const now = attempt.value;
  if (!now || ended.value || !isPresent.value) return;
  const onlyWatched = now.choice === NO_CHOICE && !now.step.checks.length;
  untracked(() => sendProgress(item.peek(), earnsCredit(now) && !onlyWatched));
}

document.addEventListener("click", choose, { capture: true });
for (const follow of [followVote, showVote, keepVoteInSight, reportProgress]) effect(follow);
for (const choices of document.querySelectorAll(".step-choices")) choices.removeAttribute("inert");
