// The side bar's second part: C, the kernel and its settings.

import { bisector } from "../../vendor/d3.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { num } from "../core/format.js";
import { t } from "../core/i18n.js";
import { KERNELS } from "../core/kernels.js";
import { gamma } from "../core/request.js";
import { settingParsers } from "../core/schema.js";
import { setSettings, settings } from "../core/state.js";
import { isVisible } from "../core/visible.js";
import { chooseKernel } from "../editing/machine.js";
import { numberField } from "./number-field.js";
import { extraControls, section } from "./section.js";
import { segmented, slider } from "./widgets.js";

/** @import { Kernel } from "../core/types.js" */

/**
 * Round values, about evenly spread on a log scale, from 10^low to 10^high.
 * @param {number} low
 * @param {number} high
 */
function decades(low, high) {
  const values = [];
  for (let power = low; power < high; power++) {
    values.push(...[1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8].map((digits) => Number(`${digits}e${power}`)));
  }
  return [...values, 10 ** high];
}

const SLIDERS = {
  C: { name: t("Penalty C"), stops: [...decades(-3, 4), Infinity] },
  gamma: { name: t("Kernel γ"), stops: decades(-2, 2) },
  degree: { name: t("Degree"), stops: [1, 2, 3, 4, 5] },
  coef0: { name: t("Constant"), stops: [0, 0.5, 1, 2, 3, 5, 10] },
};

const nearestStop = bisector((/** @type {number} */ stop) => stop).center;

/** @param {keyof typeof SLIDERS} key */
function settingSlider(key) {
  const { name, stops } = SLIDERS[key];
  const value = key === "gamma" ? gamma.value : settings.value[key];
  const text = num(value, 4);
  return slider({
    id: key,
    label: name,
    min: 0,
    max: stops.length - 1,
    step: 1,
    value: value === "inf" ? stops.length - 1 : nearestStop(stops, value),
    text,
    readout: numberField({
      id: `${key}-value`,
      name,
      text,
      parser: /** @type {import("../core/parse.js").Parser<unknown>} */ (settingParsers[key]),
      onChange: (typed) => setSettings({ [key]: typed }),
    }),
    onInput: (index) =>
      setSettings({ [key]: stops[index] === Infinity ? "inf" : stops[index] }, { merge: key }),
  });
}

function kernelPicker() {
  const kernels = /** @type {Kernel[]} */ (Object.keys(KERNELS));
  return html`<div id="kernel">
    ${segmented({
      label: t("Kernel"),
      options: kernels.map((value) => ({ value, label: KERNELS[value].title })),
      value: settings.value.kernel,
      onChange: chooseKernel,
    })}
  </div>`;
}

function penalty() {
  return html`<div>
    ${settingSlider("C")}
    <p class="note slider-ends"><span>${t("soft margin")}</span><span>${t("hard")}</span></p>
  </div>`;
}

export function modelSection() {
  const sliders = KERNELS[settings.value.kernel].parameters.map(({ name }) => name);
  return section(t("Model"), [
    isVisible("controls", "C") ? penalty() : nothing,
    isVisible("controls", "kernel") ? kernelPicker() : nothing,
    isVisible("controls", "kernel-settings") && sliders.length
      ? html`<div class="kernel-settings">${sliders.map(settingSlider)}</div>`
      : nothing,
    ...extraControls("model"),
  ]);
}
