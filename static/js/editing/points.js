// Every edit of the points. Each is one undo step.

import { batch } from "../../vendor/signals.js";
import { selected } from "../core/focus.js";
import { num } from "../core/format.js";
import { t } from "../core/i18n.js";
import { scene } from "../core/scene.js";
import { emptyState, MAX_POINTS, slotFormats } from "../core/schema.js";
import { edit, names, points, settings } from "../core/state.js";
import { viewAround } from "../plot/frame.js";
import { notify } from "../ui/notices.js";

/** @import { EditOptions } from "../core/state.js" */
/** @import { Data, Label, Point } from "../core/types.js" */

/** @param {Label} label */
export const opposite = (label) => (label > 0 ? -1 : 1);

/** Whether the points may be edited. If not, the user is told why. */
export function mayEdit() {
  const { locked } = scene.peek();
  if (locked) notify(locked);
  return !locked;
}

/**
 * @param {Point[]} added
 * @param {EditOptions} [options]
 */
export function addPoints(added, options) {
  if (!mayEdit()) return;
  if (points.peek().length + added.length > MAX_POINTS) {
    notify(t("The playground holds at most {n} points.", { n: num(MAX_POINTS) }));
    return;
  }
  edit({ points: points.peek().concat(added) }, options);
}

/**
 * @param {number} index
 * @param {Partial<Point>} changes
 * @param {EditOptions} [options]
 */
export function updatePoint(index, changes, options) {
  const before = points.peek()[index];
  if (!before || Object.entries(changes).every(([key, value]) => Reflect.get(before, key) === value)) return;
  if (mayEdit()) edit({ points: points.peek().with(index, { ...before, ...changes }) }, options);
}

/** @param {number} index */
export const flipPoint = (index) => updatePoint(index, { label: opposite(points.peek()[index].label) });

/**
 * @param {number} index
 * @param {EditOptions} [options]
 */
export function removePoint(index, options) {
  if (mayEdit()) edit({ points: points.peek().toSpliced(index, 1) }, options);
}

/** A named class keeps its name and changes its sign. */
export function swapClasses() {
  const { positive, negative } = names.peek();
  edit({
    points: points.peek().map((point) => ({ ...point, label: opposite(point.label) })),
    names: { ...names.peek(), positive: negative, negative: positive },
  });
}

/** @param {(point: Point) => number} weightOf */
function reweigh(weightOf) {
  edit({ points: points.peek().map((point) => ({ ...point, weight: weightOf(point) })) });
}

/** Gives both classes the same total weight, as scikit-learn's class_weight="balanced" does. */
export function balanceClasses() {
  const counted = points.peek().filter(({ weight }) => weight > 0);
  const positives = counted.filter(({ label }) => label > 0).length;
  reweigh(({ label, weight }) =>
    weight > 0 ? counted.length / (2 * (label > 0 ? positives : counted.length - positives)) : 0,
  );
}

export const resetWeights = () => reweigh(() => 1);

/** The patch of slots that forgets whatever was placed among the present points. */
export const clearedDataSlots = () =>
  Object.fromEntries([...slotFormats].filter(([, format]) => format.ofData).map(([id]) => [id, null]));

/**
 * Swaps the data set for another.
 * @param {Data} data
 * @param {EditOptions} [options]
 */
export function loadPoints(data, options) {
  const patch = {
    points: data.points,
    names: { ...emptyState().names, ...data.names },
    settings: { ...settings.peek(), ...data.settings },
    view: data.view ?? viewAround(data.points),
    slots: { ...clearedDataSlots(), ...data.slots },
  };
  batch(() => {
    selected.value = null;
    edit(patch, options);
  });
}

export const clearPoints = () => loadPoints({ points: [], view: emptyState().view });
