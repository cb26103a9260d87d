// The import dialog: choose a file, see what was understood, and only then replace the points.

import { html, nothing } from "../../../vendor/lit-html.js";
import { batch, computed, signal } from "../../../vendor/signals.js";
import { t } from "../../core/i18n.js";
import { Refusal } from "../../core/server.js";
import { columns, replaceState, scaling, state } from "../../core/state.js";
import { loadData } from "../../editing/data.js";
import { openDialog } from "../../ui/dialog.js";
import { notify } from "../../ui/notices.js";
import { icon, inputOf } from "../../ui/widgets.js";
import { DATA_ICONS } from "../icons.js";
import { isStateFile, openStateFile } from "../sharing/opening.js";
import { previewOf } from "./preview.js";
import { chosenRows, dataOf, readFile } from "./table.js";

/** @import { Draft, Options } from "./table.js" */
/** @typedef {{refusal: Refusal, file: File, options: Options}} Failure */

const draft = signal(/** @type {Draft | null} */ (null));
const failure = signal(/** @type {Failure | null} */ (null));
const reading = signal(/** @type {{abort: AbortController, options: Options} | null} */ (null));
const rows = computed(() => (draft.value ? chosenRows(draft.value) : []));
/** @type {(() => void) | null} */
let close = null;

/** The file behind the points stays at hand until the page is left, so that other classes can be chosen. */
export const lastImport = signal(/** @type {Draft | null} */ (null));
export const revisable = computed(() => lastImport.value?.columns.features === columns.value.features);

/**
 * @param {File} file
 * @param {Options} options
 */
async function read(file, options) {
  reading.value?.abort.abort();
  const own = { abort: new AbortController(), options };
  const before = draft.value?.file === file ? draft.value : null;
  batch(() => {
    reading.value = own;
    draft.value = before;
    failure.value = null;
  });
  try {
    draft.value = await readFile(file, options, { before, signal: own.abort.signal });
  } catch (error) {
    if (own.abort.signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    failure.value = { refusal: error, file, options };
  } finally {
    if (reading.value === own) reading.value = null;
  }
}

/** @param {File} file A data file, or a saved state. */
export async function importFile(file) {
  if (await isStateFile(file)) {
    close?.();
    await openStateFile(file);
  } else {
    showImport();
    await read(file, {});
  }
}

export function reviseImport() {
  draft.value = lastImport.value && { ...lastImport.value, columns: columns.value, scaling: scaling.value };
  showImport();
}

function accept() {
  if (!draft.value) return;
  const data = dataOf(draft.value);
  const text = t("Imported {n} points from {file}.", { n: data.rows.length, file: draft.value.file.name });
  const before = state.peek();
  lastImport.value = draft.value;
  close?.();
  loadData(data);
  notify(text, { action: { label: t("Undo"), run: () => replaceState(before) } });
}

/** @param {string} label */
function filePicker(label, size = "") {
  /** @param {Event} event */
  const picked = (event) => {
    const [file] = inputOf(event).files ?? [];
    // Or the same file, corrected, could not be picked again.
    inputOf(event).value = "";
    if (file) importFile(file);
  };
  return html`<label class="button file-picker ${size}">${label}<input type="file" @change=${picked} /></label>`;
}

function invitation() {
  return html`<div class="drop-zone">
      ${icon(DATA_ICONS.import)}
      <p class="lead">${t("Drop a file here")}</p>
      ${filePicker(t("Choose a file"), "primary")}
      <p class="note">${t("CSV and other text, Excel, LIBSVM, MATLAB .mat, or a saved playground")}</p>
    </div>
    <textarea id="paste-cells" rows="2" aria-label=${t("Or paste cells from a spreadsheet here")}
      placeholder=${t("Or paste cells from a spreadsheet here")} @change=${typed}></textarea>
    <p class="note">${t("One row for each point: its features, and its label in any column. Nothing is stored on the server.")}</p>`;
}

/** @param {string} text */
export const importText = (text) => importFile(new File([text], t("pasted cells")));

/** @param {Event} event */
function typed(event) {
  if (inputOf(event).value.trim()) importText(inputOf(event).value);
}

/** @type {Record<string, (choice: string) => string>} */
const OFFERS = {
  decimal: (mark) =>
    mark === "comma" ? t("A comma: 1,5 is one and a half") : t("A point: 1.5 is one and a half"),
  ignore: () => t("Leave out this column"),
  label: (name) => name,
};

/** @param {Failure} failure */
function complaint({ refusal, file, options }) {
  const option = String(refusal.ctx.option);
  const choices = /** @type {string[]} */ (option in OFFERS && !draft.value ? refusal.ctx.choices : []);
  /** @param {string} choice */
  const retry = (choice) =>
    read(file, {
      ...options,
      [option]: option === "ignore" ? [options.ignore ?? [], choice].flat() : choice,
    });
  const message =
    refusal.type === "offline" ? t("The server cannot be reached. Try again in a moment.") : refusal.message;
  return html`<div class="callout warn complaint" role="alert">
    <strong>${t("{file} could not be read. Your points are unchanged.", { file: file.name })}</strong>
    <p id="import-error">${message}</p>
    <div class="row">
      ${choices.map(
        (choice) => html`<button type="button" class="button small" @click=${() => retry(choice)}>
          ${OFFERS[option](choice)}
        </button>`,
      )}
    </div>
  </div>`;
}

/** @param {Draft} shown */
function review(shown) {
  const { file, table } = shown;
  return html`<div class="file-line">
      <p><strong>${file.name}</strong>
        <span class="note">${t("{rows} rows, {columns} columns", { rows: table.y.length, columns: table.columns.length })}</span>
      </p>
      ${filePicker(t("Another file"), "small")}
    </div>
    ${previewOf({
      draft: shown,
      options: reading.value?.options ?? shown.options,
      rows: rows.value,
      reread: (options) => read(file, options),
      revise(changes) {
        draft.value = { ...shown, ...changes };
      },
    })}
    <div class="dialog-actions">
      <button type="button" class="button" @click=${() => close?.()}>${t("Cancel")}</button>
      <button type="button" class="button primary" id="accept-import" ?disabled=${reading.value !== null}
        @click=${accept}>${t("Import {n} points", { n: rows.value.length })}</button>
    </div>`;
}

export function showImport() {
  close ??= openDialog({
    title: t("Import data"),
    wide: true,
    render: () => html`<div class="stack import" aria-busy=${reading.value !== null}>
      <div class="progress-slot">${reading.value ? html`<div class="progress"></div>` : nothing}</div>
      ${failure.value ? complaint(failure.value) : nothing}
      ${draft.value ? review(draft.value) : invitation()}
    </div>`,
    onClose() {
      close = null;
      reading.value?.abort.abort();
      draft.value = null;
      failure.value = null;
    },
  });
}
