// From the server's reading of a file to a data set with two classes.

import { t } from "../../core/i18n.js";
import { MAX_COORDINATE } from "../../core/schema.js";
import { post, Refusal } from "../../core/server.js";

/** @import { Columns, Data, Row, Scaling } from "../../core/types.js" */

/** @typedef {string | number} ClassName */
/** @typedef {Record<string, string | string[]>} Options The form's fields, besides the file. */
/**
 * @typedef {object} Table The answer of POST /import.
 * @property {number[][]} X
 * @property {ClassName[]} y
 * @property {number[] | null} sample_weight
 * @property {ClassName | null} positive
 * @property {string[]} feature_names
 * @property {string} label_name
 * @property {string[]} columns
 * @property {string[]} notes
 * @property {{kind: "number" | "text" | "empty", distinct: number, cells: string[]}[]} preview
 * @property {boolean | null} header
 * @property {string | null} sheet
 * @property {string[]} sheets
 */
/**
 * @typedef {object} Draft An import as the preview shows it.
 * @property {File} file
 * @property {Options} options
 * @property {Table} table
 * @property {[ClassName, number][]} classes Each with its count, sorted.
 * @property {ClassName} positive
 * @property {ClassName | null} negative Null is all the rest.
 * @property {Columns} columns
 * @property {Scaling} scaling
 */

const LONGEST_NAME = 900;

/** @param {ClassName} name */
const cut = (name) => String(name).slice(0, LONGEST_NAME);

/** @param {ClassName[]} y */
function classesOf(y) {
  /** @type {Map<ClassName, number>} */
  const counts = new Map();
  for (const name of y) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort(([a], [b]) => (a < b ? -1 : 1));
}

/**
 * The first two features, passing over those with only two values, which draw as two streaks.
 * @param {Table} table
 * @returns {Columns["shown"]}
 */
function openingPair({ feature_names, columns, preview }) {
  const varied = feature_names.flatMap((name, k) => (preview[columns.indexOf(name)].distinct > 2 ? [k] : []));
  return varied.length > 1 ? [varied[0], varied[1]] : [0, 1];
}

/** @param {Table} table */
function checkDrawable({ X, sample_weight }) {
  if (X.some((row) => row.some((value) => Math.abs(value) > MAX_COORDINATE))) {
    throw new Refusal(
      "too_large",
      t("The file holds numbers beyond 10¹⁰⁰, which cannot be drawn. Rescale them."),
    );
  }
  if (sample_weight?.some((weight) => weight < 0)) {
    throw new Refusal("invalid_input", t("The file holds a negative weight. Weights start at 0."));
  }
}

/**
 * Has the server read the file. The classes are those of `before`, where they still exist.
 * @param {File} file
 * @param {Options} options
 * @param {{before?: Draft | null, signal?: AbortSignal}} [context]
 * @returns {Promise<Draft>}
 */
export async function readFile(file, options, { before, signal } = {}) {
  const form = new FormData();
  form.append("file", file);
  for (const [name, values] of Object.entries(options)) {
    for (const value of [values].flat()) form.append(name, value);
  }
  /** @type {Table} */
  const table = await post("import", form, { signal });
  checkDrawable(table);

  const classes = classesOf(table.y);
  const names = classes.map(([name]) => name);
  // As in /fit, the second class is +1.
  const positive = table.positive ?? names[1] ?? names[0];
  const kept = before?.table.label_name === table.label_name && names.includes(before.positive);
  // A lone feature lies along the first axis.
  const features = table.feature_names.length > 1 ? table.feature_names : [...table.feature_names, ""];
  return {
    file,
    options,
    table,
    classes,
    positive: kept ? before.positive : positive,
    negative: kept ? before.negative : (names.find((name) => name !== positive) ?? null),
    columns: {
      features: features.map(cut),
      label: cut(table.label_name),
      target: null,
      shown: openingPair(table),
      all: before?.columns.all ?? false,
      translated: false,
    },
    scaling: before?.scaling ?? "none",
  };
}

/**
 * @param {Draft} draft
 * @returns {Row[]}
 */
export function chosenRows({ table, positive, negative, classes }) {
  // A file of one class is −1 only if it says so.
  const first = classes.length === 1 && positive === -1 ? 1 : 0;
  return table.X.flatMap((row, i) => {
    const name = table.y[i];
    if (name !== positive && negative !== null && name !== negative) return [];
    const values = row.length > 1 ? row : [...row, 0];
    return [{ values, class: name === positive ? first : 1, weight: table.sample_weight?.[i] ?? 1 }];
  });
}

/** @param {Draft} draft */
function classNames({ positive, negative, classes }) {
  if (classes.length === 1) return [positive === 1 || positive === -1 ? "" : cut(positive), ""];
  if (positive === 1 && negative === -1) return ["", ""];
  return [cut(positive), cut(negative ?? t("not {name}", { name: positive }))];
}

/**
 * @param {Draft} draft
 * @returns {Data}
 */
export function dataOf(draft) {
  const { columns, scaling } = draft;
  return { rows: chosenRows(draft), classes: classNames(draft), columns, scaling };
}
