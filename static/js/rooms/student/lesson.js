// In a lesson: reports the steps, and turns each prediction into a vote.

import { nothing, render } from "../../../vendor/lit-html.js";
import { effect, untracked } from "../../../vendor/signals.js";
import { attempt, isFinished } from "../../lessons/attempt.js";
import { markChoices } from "../votes.js";
import { ownAnswer, sendAnswer, sendProgress } from "./outbox.js";
import { receipt } from "./receipt.js";
import { view } from "./seat.js";

/** @param {string} lesson */
export function joinLesson(lesson) {
  const itemOf = (/** @type {{id: string}} */ step) => `${lesson}.${step.id}`;
  const note = document.createElement("div");
  let replaying = false;

  /** The class's vote, while this page shows the step that the class is on. */
  function vote() {
    const [activity, now] = [view.value?.activity, attempt.value];
    return now && activity?.item === itemOf(now.step) ? activity : null;
  }

  /** @param {MouseEvent} event */
  function choose(event) {
    const button = event.target instanceof Element ? event.target.closest("[data-choice]") : null;
    const now = attempt.peek();
    if (!button || !now || replaying) return;
    sendAnswer(itemOf(now.step), { choice: Number(button.getAttribute("data-choice")) });
    // The lesson would give its answer at once.
    if (vote()?.phase === 0) event.stopPropagation();
  }

  /** @param {Element | null} button */
  function replay(button) {
    replaying = true;
    untracked(() => /** @type {HTMLElement | null} */ (button)?.click());
    replaying = false;
  }

  document.addEventListener("click", choose, { capture: true });
  effect(() => {
    const now = attempt.value;
    if (now) untracked(() => sendProgress(itemOf(now.step), isFinished(now) && !now.shown));
  });
  effect(() => {
    const [now, activity] = [attempt.value, vote()];
    const section = now && document.querySelector(`[data-step="${now.step.id}"]`);
    if (!now || !section || now.step.answer === null) return;
    const mine = activity ? ownAnswer().mine?.choice : undefined;
    const isHeld = activity?.phase === 0 && now.choice === null;
    markChoices(section, { tally: activity?.tally, mine: isHeld ? mine : undefined });
    if (!section.contains(note)) section.querySelector(".step-choices")?.after(note);
    render(
      activity && (isHeld || activity.late || !ownAnswer().isStored) ? receipt(activity) : nothing,
      note,
    );

    const isDue = activity?.phase && now.choice === null && mine !== undefined;
    // A prediction from before joining is no vote, and would leave the buttons locked.
    const isStale = activity?.phase === 0 && now.choice !== null && mine === undefined;
    if (isDue) replay(section.querySelector(`[data-choice="${mine}"]`));
    else if (isStale) replay(document.getElementById("step-restart"));
  });
}
