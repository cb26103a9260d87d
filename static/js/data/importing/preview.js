// What was understood of a file, and the choices that can be changed.

import { html, live, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../core/i18n.js";
import { featureName } from "../../core/names.js";
import { makeFrame, viewAround } from "../../plot/frame.js";
import { drawMarkers, visiblePixels } from "../../plot/shapes.js";
import { sketch } from "../../ui/sketch.js";
import { classMark, inputOf, toggle } from "../../ui/widgets.js";
import { featureChoice, menu, needsScaling } from "../feature-choice.js";

/** @import { Row } from "../../core/types.js" */
/** @import { Draft, Options } from "./table.js" */
/**
 * @typedef {object} Preview
 * @property {Draft} draft
 * @property {Options} options The newest choices, which the server may still be reading by.
 * @property {Row[]} rows
 * @property {(options: Options) => void} reread Asks the server again.
 * @property {(changes: Partial<Draft>) => void} revise
 */

const MOST_COLUMNS = 60;
const MOST_CLASSES = 200;
const SCATTER = { width: 300, height: 170 };

/**
 * @param {Preview} preview
 * @param {number} k
 */
function columnRole({ draft: { table }, options, reread }, k) {
  const name = table.columns[k];
  if (name === table.label_name) return html`<span class="role">${t("Label")}</span>`;
  if (table.preview[k].kind !== "number") return html`<span class="role">${t("Not used")}</span>`;
  const used = options.features?.length ? options.features : table.feature_names;
  const isUsed = used.includes(name);
  /** @param {Event} event */
  const choose = (event) => {
    const { checked } = inputOf(event);
    const features = table.columns.filter((own) => (own === name ? checked : used.includes(own)));
    reread({ ...options, features });
  };
  return html`<label class="role">
    <input type="checkbox" .checked=${live(isUsed)} ?disabled=${isUsed && used.length === 1}
      aria-label=${t("Use {name} as a feature", { name })} @change=${choose} />${t("Feature")}
  </label>`;
}

/** @param {Preview} preview */
function firstRows(preview) {
  const { table } = preview.draft;
  const columns = table.columns.slice(0, MOST_COLUMNS);
  const uses = columns.map((name) =>
    name === table.label_name ? "label" : table.feature_names.includes(name) ? "feature" : "unused",
  );
  const more = table.columns.length - columns.length;
  return html`<div class="scroll-x first-rows" tabindex="0" role="group" aria-label=${t("The first rows")}>
      <table class="table">
        <thead><tr>
          ${columns.map(
            (name, k) => html`<th scope="col" class=${uses[k]}>
              <span class="name" title=${name}>${name}</span>${columnRole(preview, k)}
            </th>`,
          )}
        </tr></thead>
        <tbody>
          ${table.preview[0].cells.map(
            (_, row) =>
              html`<tr>${uses.map((use, k) => html`<td class=${use}>${table.preview[k].cells[row]}</td>`)}</tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${more ? html`<p class="note">${t("Columns that are read but not shown here: {n}.", { n: more })}</p>` : nothing}`;
}

/** @param {Preview} preview */
function classMenus({ draft: { classes, positive, negative }, revise }) {
  const offered = classes.slice(0, MOST_CLASSES);
  const names = offered.map(([name]) => name);
  const options = offered.map(([name, count]) => `${name} (${count})`);
  const chosenNegative = negative === null ? names.length : names.indexOf(negative);
  if (classes.length === 1) {
    return html`<p class="note advice">${t("Every row has the same label. A boundary needs two classes.")}</p>`;
  }
  // Choosing the other side's class swaps the two.
  return html`${menu({
    name: "positive",
    label: html`${classMark(1)} ${t("Class +1")}`,
    options,
    index: names.indexOf(positive),
    onChange: (k) => revise({ positive: names[k], negative: names[k] === negative ? positive : negative }),
  })}
  ${menu({
    name: "negative",
    label: html`${classMark(-1)} ${t("Class −1")}`,
    options: classes.length > 2 ? [...options, t("All the other classes")] : options,
    index: chosenNegative,
    onChange: (k) =>
      revise({
        negative: names[k] ?? null,
        positive: names[k] === positive ? (negative ?? names[k ? 0 : 1]) : positive,
      }),
  })}`;
}

/** @param {Preview} preview */
function scatter({ draft, rows }) {
  const [across, up] = draft.columns.shown;
  const picture = sketch(draft, SCATTER, (painter) => {
    const points = rows.map(({ values, ...row }) => ({
      ...row,
      x: Number(values[across]),
      y: Number(values[up]),
    }));
    const frame = makeFrame(viewAround(points, { equal: false }), SCATTER.width, SCATTER.height);
    for (const label of /** @type {const} */ ([-1, 1])) {
      const own = points.filter((point) => point.class === (label > 0 ? 0 : 1));
      drawMarkers(painter, visiblePixels(frame, own), label, { radius: rows.length > 500 ? 1.25 : 2.5 });
    }
  });
  const axes = t("{up} against {across}", {
    across: featureName(draft.columns, across),
    up: featureName(draft.columns, up),
  });
  const caption =
    draft.columns.all && draft.columns.features.length > 2
      ? t("Shown: {axes}. The plot will show each point's distance to the hyperplane.", { axes })
      : axes;
  return html`<figure class="scatter">${picture}<figcaption class="note">${caption}</figcaption></figure>`;
}

/** @param {Preview} preview */
function fileOptions({ draft: { table }, options, reread }) {
  const { decimal = "", sheet = "" } = options;
  const sheets = menu({
    name: "sheet",
    label: t("Sheet"),
    options: table.sheets,
    index: table.sheets.indexOf(String(sheet || table.sheet)),
    onChange: (k) => reread({ decimal, sheet: table.sheets[k] }),
  });
  const header = toggle({
    id: "has-header",
    label: t("A header row names the columns"),
    checked: String(options.header ?? table.header) === "true",
    onChange: (on) => reread({ decimal, sheet, header: String(on) }),
  });
  // Names that are words cannot be a point, so only a doubtful header can be switched off.
  const isDoubtful = table.header === false || table.columns.every((name) => /^[-\d.,()]+$/.test(name));
  return html`${table.sheets.length > 1 ? sheets : nothing}${isDoubtful || options.header ? header : nothing}`;
}

/** @param {Preview} preview */
export function previewOf(preview) {
  const { draft, options, rows, reread, revise } = preview;
  const { table, columns, scaling } = draft;
  const choice = { task: /** @type {const} */ ("classify"), columns, scaling };
  const others = table.y.length - rows.length;
  const leftOut = html`<ul id="import-notes" class="note" tabindex="0" aria-label=${t("What was left out")}>
    ${table.notes.map((note) => html`<li>${note}</li>`)}
  </ul>`;
  return html`${firstRows(preview)}${table.notes.length ? leftOut : nothing}
    <div class="choices">
      <div class="choice">
        <h3>${t("Classes")}</h3>
        ${menu({
          name: "label",
          label: t("Label"),
          options: table.columns,
          index: table.columns.indexOf(String(options.label ?? table.label_name)),
          onChange: (k) => reread({ ...options, label: table.columns[k], features: [] }),
        })}
        ${classMenus(preview)}
        ${others ? html`<p class="note">${t("Rows of the other classes are left out: {n}.", { n: others })}</p>` : nothing}
        ${fileOptions(preview)}
      </div>
      <div class="choice">
        <h3>${t("Features")}</h3>
        ${featureChoice({ choice, uneven: needsScaling(rows, choice), change: revise })}
      </div>
      ${scatter(preview)}
    </div>`;
}
