// What a student can do with a step besides its goals. A room may hold a prediction back until its reveal.

import { amend, attempt, freshAttempt } from "./attempt.js";
import { enter } from "./setup.js";

/** Gives the answer, and moves the plot on. @param {number} choice Or NO_CHOICE. */
export function predict(choice) {
  const now = attempt.peek();
  if (now?.step.asking) enter({ ...now, setup: now.step.setup, choice });
  else amend({ choice });
}

export function showSolution() {
  const now = attempt.peek();
  if (now?.step.solution) enter({ ...now, setup: now.step.solution, shown: now.shown || !now.solved });
}

export function restartStep() {
  const now = attempt.peek();
  if (now) enter(freshAttempt(now.step));
}
