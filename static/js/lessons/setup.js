// Puts the playground into the state that a step asks for, and hides what the step does not need.

import { batch } from "../../vendor/signals.js";
import { selected } from "../core/attention.js";
import { lang, t } from "../core/i18n.js";
import { sameJson } from "../core/json.js";
import { oneOf } from "../core/parse.js";
import { derive } from "../core/points.js";
import { allLayers, allPanels, allTools } from "../core/registry.js";
import { parseState, settingParsers } from "../core/schema.js";
import { withTestRows } from "../core/split.js";
import { patched, points, resetState } from "../core/state.js";
import { traitsOf } from "../core/tasks/index.js";
import { visible } from "../core/visible.js";
import { USUAL_SHARE } from "../data/split.js";
import { LONGEST_MESSAGE } from "../depictions/sentences/message.js";
import { wipeCount } from "../depictions/trial.js";
import { dataFields } from "../editing/data.js";
import { viewFor } from "../editing/framing.js";
import { rewind } from "../explain/stepping/playhead.js";
import { viewAround } from "../plot/frame.js";
import { attempt, isFinished, setup } from "./attempt.js";
import { presetData } from "./preset-data.js";

/** @import { Hook, Row, State } from "../core/types.js" */
/** @import { Attempt, Setup } from "./types.js" */

const CONTROLS = [
  ...["C", "kernel", "kernel-settings", "presets", "edit", "result", "history", "view", "snap", "inspector"],
  ...["legend", "point-values", "my-line-scale", "my-line-score", "my-line-reveal"],
  ...["my-alpha-balance", "my-alpha-bounds", "my-alpha-shares", "my-alpha-best", "my-alpha-line"],
  ...[
    "task",
    "add-class",
    "multiclass",
    "machine",
    "epsilon",
    "nu",
    "nu-switch",
    "loss",
    "more-kernels",
    "own-kernels",
    "formula",
    "formula-examples",
    "table",
  ],
  ...["features", "original-units", "scores", "tuning", "predict"],
];

/** Parts of the page, which show unless a setup hides them. */
const PARTS = ["validation-map", "test-score", "split", "remarks", "panel"];

/** Layers with no title belong to a tool or a panel, and come and go with it. */
const switchable = () => allLayers.value.filter(({ title }) => title);

/**
 * Checks the names of layers, tools, panels and controls, which the server does not know.
 * @param {Setup} wanted
 */
function checkNames(wanted) {
  /** @type {(items: {id: string}[]) => string[]} */
  const ids = (items) => items.map(({ id }) => id);
  const known = {
    layers: ids(switchable()),
    switches: ids(switchable()),
    tools: ids(allTools.value),
    panels: ids(allPanels.value),
    controls: CONTROLS,
    hide: PARTS,
    hide_until_finished: PARTS,
  };
  for (const kind of /** @type {(keyof typeof known)[]} */ (Object.keys(known))) {
    for (const name of wanted[kind] ?? []) oneOf(...known[kind])(name, `${kind}: “${name}”`);
  }
}

/**
 * @param {Setup} wanted
 * @returns {Row[]}
 */
export function rowsOf(wanted) {
  if (wanted.preset) return presetData(wanted).rows;
  return wanted.points.map(({ x, y, label, ...rest }) => ({
    values: [x, y],
    class: label < 0 ? 1 : label - 1,
    ...rest,
  }));
}

/**
 * A step that opens on the Cross-validation panel with no test points of its own has some drawn.
 * @param {State} state
 */
function rowsToTest({ rows, panel, slots }) {
  if (panel !== "generalising" || rows.some(({ test }) => test)) return rows;
  const { share, seed } = { share: USUAL_SHARE, seed: 0, ...slots.holdout };
  return withTestRows(rows, share, seed);
}

/** @type {(state: State, wanted: Setup) => State} */
function withPreset(state, wanted) {
  const data = presetData(wanted);
  const own = dataFields({ ...data, task: wanted.task ?? data.task, scaling: wanted.scaling });
  const typed = wanted.message && { message: { text: wanted.message[lang].slice(0, LONGEST_MESSAGE) } };
  const whole = patched(state, { ...own, slots: { ...data.slots, ...typed, ...state.slots } });
  return wanted.view ? whole : { ...whole, view: viewFor(whole) };
}

/**
 * Throws a StateError that names the mistake, if the setup has one.
 * @param {Setup} wanted
 * @returns {State}
 */
export function stateOf(wanted) {
  checkNames(wanted);
  const { task = "classify", classes, features, scaling, view } = wanted;
  // Both axes get one scale, unless they have different units: unscaled named features, or a target.
  const equal = !traitsOf(task).hasTarget && !(features && (scaling ?? "none") === "none");
  const state = parseState({
    version: 2,
    task,
    rows: wanted.preset ? [] : rowsOf(wanted),
    classes,
    columns: { features, translated: Boolean(features) },
    scaling,
    settings: {
      ...Object.fromEntries(Object.keys(settingParsers).map((key) => [key, Reflect.get(wanted, key)])),
      feature_map: wanted.feature_map?.join(", "),
    },
    view: view && { x: view.slice(0, 2), y: view.slice(2), equal },
    layers:
      wanted.layers && Object.fromEntries(switchable().map(({ id }) => [id, wanted.layers?.includes(id)])),
    tool: wanted.tools?.[0],
    panel: wanted.panels?.[0],
    slots: wanted.options,
  });
  if (wanted.preset) return withPreset(state, wanted);
  const whole = { ...state, rows: rowsToTest(state) };
  return view ? whole : { ...whole, view: viewAround(derive(whole).points, { equal }) };
}

/**
 * Shows the controls, tools and panels that an attempt has at this stage.
 * @param {Attempt} now
 */
export function offer(now) {
  const { controls = [], switches = [], tools = [], panels = [] } = now.setup;
  const { hide = [], hide_until_finished: later = [] } = now.setup;
  const hidden = isFinished(now) ? hide : [...hide, ...later];
  const parts = PARTS.filter((part) => !hidden.includes(part));
  // A hidden panel stays open in the state, so what it draws on the plot remains.
  // The lift leads on to the feature space.
  const shownPanels = hidden.includes("panel")
    ? []
    : [...panels, ...(panels.includes("lift") ? ["features"] : [])];
  const offered = {
    controls: ["legend", ...controls, ...parts],
    layers: switches,
    tools,
    panels: shownPanels,
  };
  if (!sameJson(offered, visible.peek())) visible.value = offered;
}

/**
 * @param {Attempt} next
 * @param {State} [state] A saved state to resume, in place of the setup's.
 */
export function enter(next, state = stateOf(next.setup)) {
  const { select } = next.setup;
  batch(() => {
    attempt.value = next;
    offer(next);
    resetState(state);
    wipeCount.value = wipeCount.peek() + 1;
  });
  // Steps with the same points share one run of a method.
  rewind();
  selected.value = select && select <= points.peek().length ? select - 1 : null;
}

/** @type {Hook} */
export const restrictions = {
  id: "lesson",
  scene(scene) {
    const { locked, hide_answer: hide } = setup.value ?? {};
    const hidden = hide && !attempt.value?.solved;
    return {
      ...scene,
      model: hidden ? null : scene.model,
      locked: locked ? t("The points stay where they are in this step.") : scene.locked,
    };
  },
};
