// An import as the preview shows it, and the data set that it comes to.

import { signal } from "../../../vendor/signals.js";
import { MAX_CLASSES } from "../../core/fields.js";
import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { holdoutSlot } from "../split.js";
import { readTable, upload } from "./reading.js";

/** @import { Refusal } from "../../core/server.js" */
/** @import { Columns, Data, Row, Scaling, Task } from "../../core/types.js" */
/** @import { ClassName, Matched, Options, Table } from "./reading.js" */
/** @typedef {{file: File, options: Options, matched: Matched}} SecondFile */
/**
 * @typedef {object} Draft
 * @property {File} file
 * @property {Options} options
 * @property {Task} task
 * @property {Table} table
 * @property {Refusal | null} question
 * @property {[ClassName, number][]} classes Each with its count, sorted.
 * @property {ClassName | null} positive Null keeps every class.
 * @property {ClassName | null} negative Null is all the rest.
 * @property {Columns} columns
 * @property {Scaling} scaling
 * @property {SecondFile | null} second It holds the test rows.
 * @property {number | null} share Or else this share is drawn. Null takes the file's own, if it has any.
 */

const LONGEST_NAME = 900;
/** With more features than this, two of them say little. */
const MOST_TO_PICK_FROM = 4;
const POSITIVE_NAME = /^[+＋正]/;

/** The file behind the points stays at hand until the page is left, so that it can be read another way. */
export const lastImport = signal(/** @type {(Draft & {rows: Row[]}) | null} */ (null));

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
  const distinct = new Map(columns.map((name, k) => [name, preview[k].distinct]));
  const varied = feature_names.flatMap((name, k) => ((distinct.get(name) ?? 2) > 2 ? [k] : []));
  return varied.length > 1 ? [varied[0], varied[1]] : [0, 1];
}

/**
 * As in /fit the second of two classes is +1, unless the first is called so.
 * @param {Table} table
 * @param {ClassName[]} names
 */
function openingClasses(table, names) {
  if (names.length > 2) return { positive: null, negative: null };
  const called = names.find((name) => POSITIVE_NAME.test(String(name)));
  const positive = table.positive ?? called ?? names.at(-1) ?? null;
  return { positive, negative: names.find((name) => name !== positive) ?? null };
}

/**
 * @param {Pick<Draft, "table" | "task">} first
 * @param {File} file
 * @param {Options} options
 * @param {AbortSignal} [signal]
 * @returns {Promise<SecondFile>}
 */
export async function readSecond({ table, task }, file, options, signal) {
  const [label, threshold] = [table.label_name ?? "", String(table.threshold ?? "")];
  const form = { ...options, task, features: table.feature_names, label, threshold };
  return { file, options, matched: await upload("import/match", file, form, signal) };
}

/**
 * Has the server read the file. The choices made in `before` stay, where they still apply.
 * @param {File} file
 * @param {Options} options
 * @param {{before?: Draft | null, signal?: AbortSignal}} [context]
 * @returns {Promise<Draft>}
 */
export async function readFile(file, options, { before, signal } = {}) {
  const { table, question } = await readTable(file, options, signal);
  const task = /** @type {Task} */ (options.task || "classify");
  const classes = task === "classify" ? classesOf(table.y ?? []) : [];
  const names = classes.map(([name]) => name);
  const keepsClasses =
    before?.table.label_name === table.label_name &&
    before.classes.length === classes.length &&
    [before.positive, before.negative].every((name) => name === null || names.includes(name));
  const width = table.feature_names.length;
  // A lone feature lies along the first axis.
  const features = width > 1 ? table.feature_names : [...table.feature_names, ""];
  const label = cut(table.label_name ?? "");
  const fitsAll = width > MOST_TO_PICK_FROM || task === "regress" || table.X_test !== null;
  const second = before?.second;
  return {
    file,
    options,
    task,
    table,
    question,
    classes,
    ...(keepsClasses
      ? { positive: before.positive, negative: before.negative }
      : openingClasses(table, names)),
    columns: {
      features: features.map(cut),
      label: task === "classify" ? label : "",
      target: task === "regress" ? label : null,
      shown: openingPair(table),
      all: before?.task === task ? before.columns.all : fitsAll,
      translated: before?.columns.translated ?? false,
    },
    scaling: before?.scaling ?? "none",
    second: second ? await readSecond({ table, task }, second.file, second.options, signal) : null,
    share: before?.share ?? null,
  };
}

/**
 * Finds a label's class, or −1 if its rows are left out. Labels go by their text, as 1 may meet "1".
 * @param {Draft} draft
 * @returns {(name: ClassName) => number}
 */
function classFinder({ task, classes, positive, negative }) {
  if (task !== "classify") return () => 0;
  // A file of one class is −1 only if it says so.
  if (classes.length === 1)
    return (name) => Number((String(name) === String(positive)) === (positive === -1));
  const kept = positive === null ? classes.map(([name]) => name) : [positive, negative];
  const places = new Map(kept.map((name, index) => [String(name), index]));
  const otherwise = positive !== null && negative === null ? 1 : -1;
  return (name) => places.get(String(name)) ?? otherwise;
}

/**
 * The test rows that stand apart from the others: in a second file, or in a .mat file's own variables.
 * @param {Draft} draft
 */
function separateTestRows({ file, table, second, share }) {
  if (second) return { ...second.matched, name: second.file.name };
  return table.X_test && share === null ? { X: table.X_test, y: table.y_test, name: file.name } : null;
}

/**
 * @param {Draft} draft
 * @returns {Row[]}
 */
export function chosenRows(draft) {
  const { table, task, second, share } = draft;
  const classOf = classFinder(draft);
  /** @type {(part: Pick<Table, "X" | "y">, extras: (i: number) => Partial<Row>) => Row[]} */
  const rowsOf = ({ X, y }, extras) =>
    X.map((row, i) => ({
      values: row.length > 1 ? row : [...row, 0],
      class: classOf(y?.[i] ?? 0),
      weight: 1,
      ...(task === "regress" && { target: Number(y?.[i]) }),
      ...extras(i),
    })).filter((row) => row.class >= 0);
  const held = new Set(share === null && !second ? table.held_out : []);
  const own = rowsOf(table, (i) => ({
    weight: table.sample_weight?.[i] ?? 1,
    ...(held.has(i) && { test: true }),
  }));
  const apart = separateTestRows(draft);
  return apart ? own.concat(rowsOf(apart, () => ({ test: true }))) : own;
}

/**
 * What a class is called. The two sides of a split label are named by the threshold.
 * @param {Pick<Draft, "table">} draft
 * @param {ClassName} name
 */
export function titleOf({ table: { threshold, label_name } }, name) {
  return cut(threshold === null ? name : `${label_name} ${name ? ">" : "≤"} ${num(threshold, 6)}`);
}

/** @param {Draft} draft */
export function classNames(draft) {
  const { task, positive, negative, classes, table } = draft;
  if (task !== "classify") return ["", ""];
  if (positive === null) return classes.map(([name]) => titleOf(draft, name));
  const isSign = table.threshold === null && Math.abs(Number(positive)) === 1;
  if (classes.length === 1) return [isSign ? "" : titleOf(draft, positive), ""];
  if (positive === 1 && negative === -1) return ["", ""];
  const own = titleOf(draft, positive);
  return [own, negative === null ? cut(t("not {name}", { name: own })) : titleOf(draft, negative)];
}

/**
 * Why the draft cannot be imported as it is, if so.
 * @param {Draft} draft
 */
export function obstacleOf(draft) {
  const { classes, positive, task } = draft;
  if (positive === null && classes.length > MAX_CLASSES) {
    const counts = { n: classes.length, most: MAX_CLASSES };
    return t(
      "The label has {n} values, and at most {most} classes can be fitted. Choose two, or another label.",
      counts,
    );
  }
  const known = new Set(classes.map(([name]) => String(name)));
  const stranger =
    task === "classify" && separateTestRows(draft)?.y?.find((name) => !known.has(String(name)));
  if (stranger === false || stranger === undefined) return null;
  return t(
    "The test rows have the class “{name}”, which the training rows lack. Correct it, or use other test rows.",
    {
      name: titleOf(draft, stranger).slice(0, 60),
    },
  );
}

/**
 * A share to be drawn at random is not drawn yet.
 * @param {Draft} draft
 * @returns {Data}
 */
export function dataOf(draft) {
  const { task, columns, scaling, share } = draft;
  const file = cut(separateTestRows(draft)?.name ?? "");
  const { slots } = holdoutSlot.patch({ file, ...(share && { share }) });
  return {
    task,
    rows: chosenRows(draft),
    classes: classNames(draft),
    columns,
    scaling,
    slots: file || share ? slots : { holdout: null },
  };
}
