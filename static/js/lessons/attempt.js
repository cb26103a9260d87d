// The open step, and what the student has done in it. It lasts through a reload or a change of language.

import { computed, signal } from "../../vendor/signals.js";
import { isOnWall } from "../core/projector.js";
import { keysOf, recall, remove, write } from "../core/web-storage.js";
import { forgottenAt } from "./progress.js";

/** @import { State } from "../core/types.js" */
/** @import { Attempt, Step } from "./types.js" */

const VERSION = 1;
const DRAFTS = "svm-playground:lesson-draft:";

/** The choice of a student who was shown the answer without having made a prediction. */
export const NO_CHOICE = -1;

export const attempt = signal(/** @type {Attempt | null} */ (null));
export const setup = computed(() => attempt.value?.setup);

/** @param {Partial<Attempt>} changes */
export function amend(changes) {
  const before = attempt.peek();
  if (before) attempt.value = { ...before, ...changes };
}

/**
 * @param {Step} step
 * @returns {Attempt}
 */
export function freshAttempt(step) {
  const reached = step.checks.map(() => false);
  const since = forgottenAt.peek();
  return {
    step,
    setup: step.asking ?? step.setup,
    choice: null,
    reached,
    solved: false,
    shown: false,
    since,
  };
}

/** @param {Attempt} attempt */
export const isForgotten = ({ since = null }) => since !== forgottenAt.value;

/** @param {Attempt} attempt */
export const hasPredicted = ({ step, choice }) => step.answer === null || choice !== null;

/** @param {Attempt} attempt */
export const isFinished = (attempt) =>
  hasPredicted(attempt) && (attempt.solved || !attempt.step.checks.length);

/** @param {Attempt} attempt A step that the author's solution has finished does not count. */
export const earnsCredit = (attempt) => isFinished(attempt) && !attempt.shown;

/** @type {(lesson: string, step: Step) => string} */
const draftKey = (lesson, step) => `${DRAFTS}${lesson}#${step.id}`;

/** Deletes this tab's work on every step, for when another student takes it over. */
export function forgetDrafts() {
  for (const key of keysOf("sessionStorage")) if (key.startsWith(DRAFTS)) remove("sessionStorage", key);
}

/**
 * @param {string} lesson
 * @param {State} state
 */
export function saveDraft(lesson, state) {
  const now = attempt.peek();
  if (!now || isOnWall) return;
  write(
    "sessionStorage",
    draftKey(lesson, now.step),
    JSON.stringify({ version: VERSION, attempt: now, state }),
  );
}

/**
 * The saved work on a step. Null if progress has been forgotten since, or if the step was rewritten, so that
 * its author sees the change.
 * @param {string} lesson
 * @param {Step} step
 * @returns {{attempt: Attempt, state: State} | null}
 */
export function loadDraft(lesson, step) {
  // A room's projector loads no draft: it shares its storage with the tab in which the teacher may have
  // rehearsed.
  if (isOnWall) return null;
  try {
    const draft = recall("sessionStorage", draftKey(lesson, step));
    const unchanged = JSON.stringify(draft.attempt.step) === JSON.stringify(step);
    return draft.version === VERSION && unchanged && !isForgotten(draft.attempt) ? draft : null;
  } catch {
    return null;
  }
}
