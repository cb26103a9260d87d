// Puts the playground into an element. Each region is a function of the signals that it reads.

import { html, nothing, render } from "../vendor/lit-html.js";
import { computed } from "../vendor/signals.js";
import { dataBar, dataSection } from "./controls/data-section.js";
import { headerButtons } from "./controls/header.js";
import { inspector, isInspecting } from "./controls/inspector.js";
import { listenToKeys } from "./controls/keyboard.js";
import { layerMenu, layerSwitches } from "./controls/layer-switches.js";
import { legend } from "./controls/legend.js";
import { formulaBox } from "./controls/model/formula-box.js";
import { modelSection } from "./controls/model-section.js";
import { hasOpenPanel, panelBody, panelTabs } from "./controls/panels.js";
import { paintRegion } from "./controls/regions.js";
import { resultCard } from "./controls/result.js";
import { rowCard, showsRow } from "./controls/row-card.js";
import { showPlot } from "./controls/screen.js";
import { speakResults } from "./controls/speech.js";
import { statusLine } from "./controls/status.js";
import { toolbar, viewButtons } from "./controls/toolbar.js";
import { startFitting } from "./core/fit.js";
import { t } from "./core/i18n.js";
import { paint } from "./core/paint.js";
import { installed } from "./core/registry.js";
import { scene } from "./core/scene.js";
import { resetState } from "./core/state.js";
import { usableTool } from "./editing/gestures.js";
import { listenToPointer } from "./editing/pointer-input.js";
import { features } from "./features.js";
import { firstVisit } from "./presets/index.js";
import { startPersistence } from "./storage/persistence.js";
import { showEnlargedView } from "./ui/enlargeable.js";

/** @import { Feature, Markup, State } from "./core/types.js" */

const caption = computed(() => scene.value.caption);

/** @type {Record<string, () => Markup>} */
export const REGIONS = {
  toolbar,
  formula: formulaBox,
  status: statusLine,
  caption: () => (caption.value ? html`<p id="caption">${caption.value}</p>` : nothing),
  view: viewButtons,
  inspector: () => (showsRow.value ? rowCard() : isInspecting.value ? inspector() : nothing),
  legend: () => (showsRow.value || isInspecting.value ? nothing : legend()),
  "layer-menu": layerMenu,
  tool: () => usableTool.value?.render?.() ?? nothing,
  "data-bar": dataBar,
  result: resultCard,
  tabs: panelTabs,
  panel: panelBody,
  data: dataSection,
  model: modelSection,
  layers: layerSwitches,
};

/** @param {boolean} isWhole False in a lesson or an embed, whose side bars may be empty. */
const skeleton = (isWhole) => html`<div class="playground">
  <div class="stage">
    <div data-region="toolbar"></div>
    <div data-region="formula"></div>
    <div class="stage-line">
      <div data-region="caption"></div>
      <div data-region="status"></div>
    </div>
    <div class="plot-box">
      <div id="plot" tabindex="0" role="application"
        aria-label=${t("Plot. Arrow keys move the cursor, Enter adds a point, N selects the next point, and ? lists the keys.")}></div>
    </div>
    <div data-region="tool" id="tool-strip"></div>
    <div class="stage-foot" data-holds-regions>
      <div data-region="inspector"></div>
      <div data-region="legend"></div>
      <div data-region="view"></div>
      <div data-region="layer-menu"></div>
    </div>
    <div data-region="data-bar"></div>
  </div>
  <div class="sides" data-holds-regions>
    <div class="side answers" data-holds-regions>
      <div data-region="result"></div>
      <div data-region="tabs"></div>
      <div data-region="panel"></div>
      <div ?data-notices=${isWhole}></div>
    </div>
    <div class="side controls" data-holds-regions>
      <div data-region="data"></div>
      <div data-region="model"></div>
      <div data-region="layers"></div>
    </div>
  </div>
  <p id="spoken-result" class="sr-only" role="status"></p>
</div>`;

/**
 * Mounts the playground. With `persist: false` nothing is awaited, so it is on the page when this returns.
 * @param {HTMLElement} root
 * @param {object} [options]
 * @param {State} [options.state] What it opens on, when nothing is saved.
 * @param {boolean} [options.persist] False leaves the user's saved work alone, as a lesson must.
 * @param {boolean} [options.isWhole] It has Import, Export and Share, and a place for notices.
 * @param {Feature[]} [options.features] Added to the usual ones.
 */
export async function mountPlayground(
  root,
  { state = firstVisit(), persist = true, isWhole = persist, features: extra = [] } = {},
) {
  /** @type {(selector: string, within?: ParentNode) => HTMLElement} */
  const find = (selector, within = root) => /** @type {HTMLElement} */ (within.querySelector(selector));

  installed.value = [...features, ...extra];
  if (persist) await startPersistence(state);
  else resetState(state);

  root.classList.add("playground-root");
  render(skeleton(isWhole), root);
  for (const [name, markup] of Object.entries(REGIONS)) paintRegion(find(`[data-region=${name}]`), markup);
  paint(() => render(headerButtons(isWhole), find("#header-buttons", document)));

  paint(() => root.classList.toggle("has-panel", isWhole && hasOpenPanel.value));

  const plot = find("#plot");
  showPlot(plot);
  showEnlargedView(find(".plot-box"));
  listenToPointer(plot);
  listenToKeys(plot);
  speakResults(find("#spoken-result"));
  startFitting();
  for (const feature of installed.value) feature.start?.({ persist });
}
