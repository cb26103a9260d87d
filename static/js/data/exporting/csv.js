// The points with their α, ξ and role, for a spreadsheet and for importing again.

import { datasetOf, fitted, rowsOf } from "../dataset.js";

/** @import { Fit, State } from "../../core/types.js" */

/** Excel reads a CSV file as UTF-8 only after this mark. */
const BYTE_ORDER_MARK = "\ufeff";
const NUMBER = /^[-+]?\d+(\.\d+)?$/;
/** Where a spreadsheet may see a formula start, whichever separator it expects. The importer undoes this. */
const FORMULA = /(^|[,;\t\r\n])(?='*[-+=@])/g;

/** @param {string} text */
function textCell(text) {
  if (NUMBER.test(text)) return text;
  const guarded = text.trim().replace(FORMULA, "$1'");
  return /[",;\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/**
 * A test point keeps its weight, so its role must say why its α is 0 whatever its ξ.
 * @param {Fit} answer
 * @param {number} i
 */
function resultCells({ points, request, result }, i) {
  const isHeldOut = points[i].weight > 0 && request.sample_weight?.[i] === 0;
  return [result.alpha[i], result.slack[i], isHeldOut ? "held_out" : result.roles[i]];
}

/**
 * The fitted features, in the file's own units.
 * @param {State} state
 * @param {Fit | null} answer
 */
export function csvOf(state, answer) {
  // Where numbers have a decimal comma, Excel expects semicolons.
  const [separator, mark] = (1.5).toLocaleString(navigator.language).includes(",") ? [";", ","] : [",", "."];
  /** @type {(cell: string | number) => string} */
  const write = (cell) => (typeof cell === "number" ? String(cell).replace(".", mark) : textCell(cell));

  const data = datasetOf(state);
  const features = fitted(data);
  const { x, y, positive, negative } = state.names;
  const isNamed = Boolean(positive || negative);
  const header = [
    ...features.map((k) => (data.features.length ? data.features[k] : [x, y][k]) || `x${k + 1}`),
    data.label || "label",
    ...(isNamed ? ["sign"] : []),
    ...["weight", "α", "ξ", "role"],
  ];
  const rows = rowsOf(state.points, data).map(({ features: values, label, weight }, i) => [
    ...features.map((k) => values[k]),
    ...(isNamed ? [(label > 0 ? positive : negative) || label] : []),
    label,
    weight,
    ...(answer ? resultCells(answer, i) : ["", "", ""]),
  ]);
  return BYTE_ORDER_MARK + [header, ...rows].map((row) => `${row.map(write).join(separator)}\r\n`).join("");
}
