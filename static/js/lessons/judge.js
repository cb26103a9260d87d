// Ticks off a step's goals, from the real fit.

import { effect, signal } from "../../vendor/signals.js";
import { isCurrent } from "../core/fit.js";
import { amend, attempt, hasPredicted } from "./attempt.js";
import { evaluate } from "./evaluate.js";
import { quantity } from "./quantities.js";

/** Whether a mouse button, a finger or an arrow key is down. */
export const pressing = signal(false);

/**
 * A goal judges the student's choice of C, also where the plot has had to fall back on a lower one.
 * @param {string} name
 */
const judged = (name) => quantity(name === "C" ? "C_chosen" : name);

/**
 * An ordinary goal stays ticked once it is reached. A challenge's goals must all hold together when the
 * student lets go, so that sweeping a point or a slider past the answer does not count.
 */
function judge() {
  const now = attempt.value;
  if (!now || !hasPredicted(now) || !isCurrent.value) return;
  const { checks, challenge } = now.step;
  const reached = checks.map(
    (check, index) => (!challenge && now.reached[index]) || Boolean(evaluate(check, judged)),
  );
  const solved = now.solved || (reached.every(Boolean) && !(challenge && pressing.value));
  const changed = solved !== now.solved || reached.some((met, index) => met !== now.reached[index]);
  if (changed) amend({ reached, solved });
}

export function startJudging() {
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    addEventListener(type, () => (pressing.value = type === "pointerdown"), { capture: true });
  }
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    /** @param {KeyboardEvent} event */
    const follow = ({ key }) => {
      if (key?.startsWith("Arrow")) pressing.value = type === "keydown";
    };
    addEventListener(type, follow, { capture: true });
  }
  effect(judge);
}
