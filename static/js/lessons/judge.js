// Ticks off a step's goals, from the real fit.

import { effect, signal } from "../../vendor/signals.js";
import { isCurrent } from "../core/fit.js";
import { amend, attempt, hasPredicted } from "./attempt.js";
import { evaluate } from "./evaluate.js";
import { quantity } from "./quantities.js";

/** Whether a mouse button or a finger is down. */
export const pressing = signal(false);

/**
 * An ordinary goal stays ticked once it is reached. A challenge's goals must all hold together when the
 * student lets go, so that sweeping a point or a slider past the answer does not count.
 */
function judge() {
  const now = attempt.value;
  if (!now || !hasPredicted(now) || !isCurrent.value) return;
  const { checks, challenge } = now.step;
  const reached = checks.map(
    (check, index) => (!challenge && now.reached[index]) || Boolean(evaluate(check, quantity)),
  );
  const solved = now.solved || (reached.every(Boolean) && !(challenge && pressing.value));
  const changed = solved !== now.solved || reached.some((met, index) => met !== now.reached[index]);
  if (changed) amend({ reached, solved });
}

export function startJudging() {
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    addEventListener(type, () => (pressing.value = type === "pointerdown"), { capture: true });
  }
  effect(judge);
}
