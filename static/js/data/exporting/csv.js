// The points with their α, ξ and role, for a spreadsheet and for importing again.

import { shownName } from "../../core/names.js";
import { derive } from "../../core/points.js";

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
function resultCells({ points, result }, i) {
  return [result.alpha[i], result.slack[i], points[i].test ? "held_out" : result.roles[i]];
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

  const { columns } = state;
  const { features, used, points } = derive(state);
  const names = state.classes.map((name) => shownName(columns, name));
  const isNamed = names.some(Boolean);
  const header = [
    ...features.map((k) => shownName(columns, columns.features[k] || `x${k + 1}`)),
    shownName(columns, columns.label || "label"),
    ...(isNamed ? ["sign"] : []),
    ...["weight", "α", "ξ", "role"],
  ];
  const rows = used.map(({ values, weight, class: index }, i) => [
    ...features.map((k) => Number(values[k])),
    ...(isNamed ? [names[index] || points[i].label] : []),
    points[i].label,
    weight,
    ...(answer ? resultCells(answer, i) : ["", "", ""]),
  ]);
  return BYTE_ORDER_MARK + [header, ...rows].map((row) => `${row.map(write).join(separator)}\r\n`).join("");
}
