// Puts an accepted draft on the plot.

import { computed, effect } from "../../../vendor/signals.js";
import { t } from "../../core/i18n.js";
import { sameJson } from "../../core/json.js";
import { trains } from "../../core/rows.js";
import { columns, replaceState, rows, scaling, settings, state, stepCount } from "../../core/state.js";
import { loadData, rearrange } from "../../editing/data.js";
import { dismiss, notify } from "../../ui/notices.js";
import { heldShare, holdoutSlot, testCount, withDrawnRows } from "../split.js";
import { dataOf, lastImport } from "./draft.js";

/** @import { Data, Settings, State } from "../../core/types.js" */
/** @import { Draft } from "./draft.js" */

/** More rows than a textbook has are seldom separable, and the hard margin would only be refused. */
const MOST_FOR_HARD_MARGIN = 100;

/** The last import as it now stands on the page, if its rows are still there. */
export const standing = computed(() => {
  const last = lastImport.value;
  if (last?.columns.features !== columns.value.features) return null;
  const share = testCount.value ? heldShare.value || last.share : null;
  const isOwn = !last.share && rows.value === last.rows;
  return { ...last, columns: columns.value, scaling: scaling.value, share: isOwn ? last.share : share };
});

/**
 * Whether the draft has the rows of the import that stands, so that the edits made since can stay.
 * @param {Draft} draft
 */
export function keepsRows(draft) {
  const now = standing.value;
  if (now?.file !== draft.file || now.second?.file !== draft.second?.file) return false;
  /** @param {Draft} own */
  const essence = ({ task, table, positive, negative, share }) => [
    [task, positive, negative, share],
    [table.feature_names, table.label_name, table.X, table.y],
  ];
  return sameJson(essence(now), essence(draft));
}

/** @param {Draft} draft */
export function dropsEdits(draft) {
  const now = standing.value;
  /** @param {import("../../core/types.js").Row} row */
  const unmarked = ({ test: _, ...row }) => row;
  return (
    now?.file === draft.file &&
    !keepsRows(draft) &&
    !sameJson(rows.value.map(unmarked), now.rows.map(unmarked))
  );
}

/**
 * Settings that suit the data's own units.
 * @param {Data} data
 * @returns {Partial<Settings>}
 */
function openingSettings({ task, rows: own }) {
  if (task !== "regress") {
    const isTooHard = settings.peek().C === "inf" && own.length > MOST_FOR_HARD_MARGIN;
    return { gamma: "scale", ...(isTooHard && { C: 1 }) };
  }
  const targets = own.filter(trains).map(({ target = 0 }) => target);
  const mean = targets.reduce((sum, target) => sum + target, 0) / targets.length;
  const deviation = Math.sqrt(
    targets.reduce((sum, target) => sum + (target - mean) ** 2, 0) / targets.length,
  );
  const unit = Number((deviation || 1).toPrecision(1));
  return { gamma: "scale", C: unit, epsilon: Number((unit / 10).toPrecision(1)), nu: null };
}

/**
 * The offer ends with the next edit, which it would take back too.
 * @param {string} text
 * @param {State} before
 */
function offerUndo(text, before) {
  notify(text, { action: { label: t("Undo"), run: () => replaceState(before) } });
  const step = stepCount.peek();
  const stop = effect(() => {
    if (stepCount.value === step) return;
    dismiss(text);
    stop();
  });
}

/**
 * @param {Draft} draft
 * @param {AbortSignal} signal
 */
export async function accept(draft, signal) {
  if (keepsRows(draft)) {
    const { features } = columns.peek();
    const patch = { columns: { ...draft.columns, features }, scaling: draft.scaling };
    if (!sameJson(patch, { columns: columns.peek(), scaling: scaling.peek() })) rearrange(patch);
    return;
  }
  const data = dataOf(draft);
  if (draft.share) {
    const draw = { ...holdoutSlot.value, share: draft.share };
    data.rows = await withDrawnRows(data.rows, draft.task, draw, signal);
  }
  const before = state.peek();
  const isSameProblem = standing.peek()?.file === draft.file && before.task === draft.task;
  lastImport.value = { ...draft, rows: data.rows };
  loadData({ ...data, settings: isSameProblem && draft.task !== "regress" ? {} : openingSettings(data) });
  offerUndo(t("Imported {n} points from {file}.", { n: data.rows.length, file: draft.file.name }), before);
}
