// Predicts the rows of a file, and hands it back with the predictions beside them.

import { html, nothing } from "../../vendor/lit-html.js";
import { signal } from "../../vendor/signals.js";
import { anyFit, isCurrent } from "../core/fit.js";
import { num } from "../core/format.js";
import { t } from "../core/i18n.js";
import { columnName, shownName, shownNames } from "../core/names.js";
import { derive } from "../core/points.js";
import { candidateFeatures, scaled } from "../core/rows.js";
import { post, Refusal } from "../core/server.js";
import { csvText } from "../data/csv-text.js";
import { filePicker } from "../data/importing/file-picker.js";
import { answers, sentenceOf } from "../data/importing/questions.js";
import { upload } from "../data/importing/reading.js";
import { download } from "../ui/download.js";
import { thresholdSlot } from "./slots.js";

/** @import { AnyFit, State } from "../core/types.js" */
/** @import { Matched, Options } from "../data/importing/reading.js" */
/** @typedef {{file: File, options: Options, refusal?: Refusal, notes?: string[]}} Job Under way until it has either. */

const job = signal(/** @type {Job | null} */ (null));

/**
 * The file's rows in the fitted features. Without a header it is matched by order, and so must have them all.
 * @param {File} file
 * @param {Options} options
 * @param {State} state
 * @param {number[]} fitted
 */
async function readRows(file, options, state, fitted) {
  /** @param {number[]} features */
  async function read(features) {
    const names = features.map((k) => columnName(state.columns, k));
    /** @type {Matched} */
    const matched = await upload("import/match", file, { ...options, features: names, cells: "true" });
    const places = new Map(features.map((k, j) => [k, j]));
    return { ...matched, X: matched.X.map((row) => fitted.map((k) => row[Number(places.get(k))])) };
  }
  // A lone feature's nameless partner holds zeros, and no file has it.
  const isLone = state.columns.features[1] === "";
  if (isLone) {
    const matched = await read([0]);
    return { ...matched, X: matched.X.map(([value]) => fitted.map((k) => (k ? 0 : value))) };
  }
  const every = candidateFeatures(state);
  return read(fitted).catch((error) => {
    if (error.type !== "unreadable_file" || every.length === fitted.length) throw error;
    return read(every);
  });
}

/**
 * The columns to add, and their cells for each predicted row.
 * @param {AnyFit} answer
 * @param {{decision: number[], labels: number[]}} test
 * @returns {[string[], (i: number) => (string | number)[]]}
 */
function predictionsOf({ kind, state }, { decision, labels }) {
  const names = state.classes.map((name) => shownName(state.columns, name));
  if (kind === "regress") return [["prediction"], (i) => [decision[i]]];
  if (kind === "multiclass") return [["prediction"], (i) => [names[labels[i]] || labels[i] + 1]];
  const { positive, negative } = shownNames.peek();
  const named = names.some(Boolean) ? [positive, negative] : [1, -1];
  const [sides, threshold] =
    kind === "novelty" ? [["inlier", "outlier"], 0] : [named, thresholdSlot.value.at];
  return [["prediction", "f"], (i) => [sides[decision[i] >= threshold ? 0 : 1], decision[i]]];
}

/** @type {(file: File, options?: Options) => Promise<void>} */
async function predict(file, options = {}) {
  const answer = anyFit.peek();
  if (!answer) return;
  job.value = { file, options };
  try {
    const { features, scaler } = derive(answer.state);
    const { X, rows, columns, cells, notes } = await readRows(file, options, answer.state, features);
    const { view: _, projection: __, ...model } = answer.sent;
    const X_test = X.map((row) => row.map((value, j) => scaled(scaler, features[j], value)));
    const [added, cellsOf] = predictionsOf(answer, (await post("fit", { ...model, X_test })).test);
    const places = new Map(rows.map((row, i) => [row, i]));
    const body = (cells ?? []).map((own, row) => {
      const i = places.get(row);
      return [...own, ...(i === undefined ? added.map(() => "") : cellsOf(i))];
    });
    const name = `${file.name.replace(/\.\w{1,4}$/, "")}-predicted.csv`;
    download(name, new Blob([csvText([[...columns, ...added], ...body])], { type: "text/csv" }));
    job.value = {
      file,
      options,
      notes: [t("{n} rows were predicted, and saved as {file}.", { n: X.length, file: name }), ...notes],
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    job.value = { file, options, refusal: error };
  }
}

/** @param {Job} job */
function report({ file, options, refusal, notes }) {
  if (notes)
    return html`<div class="callout" role="status" id="predicted">${notes.map((note) => html`<p>${note}</p>`)}</div>`;
  if (!refusal) return html`<div class="progress-slot"><div class="progress"></div></div>`;
  return html`<div class="callout warn complaint" role="alert" id="predicted">
    <p>${sentenceOf(refusal)}</p>
    <div class="row">${answers(refusal, options, (next) => predict(file, next), ["decimal"])}</div>
  </div>`;
}

export function predictView() {
  const { at } = thresholdSlot.value;
  const usesThreshold = at !== 0 && anyFit.value?.kind === "binary";
  const label = usesThreshold
    ? t("Predict a file at f ≥ {value}…", { value: num(at) })
    : t("Predict a file…");
  return html`<div class="row" ?inert=${!isCurrent.value}>${filePicker({ id: "predict-file", label, onPick: predict })}</div>
    ${job.value ? report(job.value) : nothing}`;
}
