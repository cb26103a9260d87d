// Changing the kernel or the task. Each remembers the settings that it was left with.

import { kernelIs, kernelParameters, parameterOf } from "../core/kernels.js";
import { coherent, OPENING_NU, SOFT_C } from "../core/machines.js";
import { mapOf } from "../core/parse.js";
import { emptyState, parseSettings } from "../core/schema.js";
import { columns, defineSlot, edit, settings, task } from "../core/state.js";

/** @import { Kernel, Patch, Settings, Task } from "../core/types.js" */
/** @typedef {Record<string, Settings>} Remembered */

const remembered = defineSlot(
  "remembered",
  { tasks: /** @type {Remembered} */ ({}), kernels: /** @type {Remembered} */ ({}) },
  { tasks: mapOf(parseSettings), kernels: mapOf(parseSettings) },
  { undoable: true },
);

/** @type {Record<Task, Partial<Settings>>} */
const TASK_OPENINGS = {
  classify: {},
  regress: { C: SOFT_C },
  novelty: { kernel: "rbf", gamma: 0.2, nu: OPENING_NU },
};

/**
 * Values that suit points about ten units across.
 * @param {Kernel} kernel
 * @returns {Partial<Settings>}
 */
function openingParameters(kernel) {
  if (!parameterOf(kernel, "gamma")) return {};
  if (!kernelIs(kernel, "definite")) return { gamma: 0.1, coef0: -1 };
  return kernelIs(kernel, "shift_invariant") ? { gamma: 0.5 } : { gamma: 1, coef0: 1 };
}

/**
 * @param {Kernel} kernel
 * @param {Partial<Settings>} [changes]
 * @returns {Patch}
 */
export function kernelPatch(kernel, changes) {
  const before = settings.peek();
  const { kernels } = remembered.value;
  const last = kernel === before.kernel ? before : kernels[kernel];
  const parameters = last ? kernelParameters({ ...last, kernel }) : openingParameters(kernel);
  // "scale" suits the data, whatever the kernel.
  const gamma = !last && before.gamma === "scale" ? { gamma: before.gamma } : {};
  return {
    settings: coherent(task.peek(), { ...before, kernel, ...parameters, ...gamma, ...changes }),
    ...remembered.patch({ kernels: { ...kernels, [before.kernel]: before } }),
  };
}

/** @param {Kernel} kernel */
export const chooseKernel = (kernel) => edit(kernelPatch(kernel));

/**
 * The settings to go on with in a task, and the slot that remembers those left behind.
 * @param {Task} next
 * @param {Partial<Settings>} [changes]
 */
export function settingsForTask(next, changes) {
  const [now, before] = [task.peek(), settings.peek()];
  if (next === now) return { settings: coherent(next, { ...before, ...changes }), slots: {} };
  const { tasks } = remembered.value;
  const last = tasks[next] ?? { ...emptyState().settings, ...TASK_OPENINGS[next] };
  return {
    settings: coherent(next, { ...last, ...changes }),
    ...remembered.patch({ tasks: { ...tasks, [now]: before }, kernels: {} }),
  };
}

/**
 * The same for a new data set. A γ that suited a file's units says nothing of other data, nor the other way round.
 * @param {Task} next
 * @param {Partial<Settings>} [changes]
 */
export function settingsForData(next, changes) {
  const chosen = settingsForTask(next, changes);
  const leavesFile = columns.peek().features.length > 0;
  if (!leavesFile && changes?.gamma !== "scale") return chosen;
  const { kernel } = chosen.settings;
  const { gamma, epsilon } = {
    ...emptyState().settings,
    ...openingParameters(kernel),
    ...TASK_OPENINGS[next],
  };
  return {
    settings: coherent(next, { ...chosen.settings, gamma, epsilon, ...changes }),
    slots: { remembered: null },
  };
}
