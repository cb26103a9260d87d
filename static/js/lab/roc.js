// The ROC curve. Dragging along it, or the slider, moves the threshold.

import { extent } from "../../vendor/d3.js";
import { html, nothing, svg } from "../../vendor/lit-html.js";
import { num, percent } from "../core/format.js";
import { t } from "../core/i18n.js";
import { number } from "../core/parse.js";
import { pathData } from "../explain/figure-parts.js";
import { chart } from "../ui/chart.js";
import { numberField } from "../ui/number-field.js";
import { slider } from "../ui/widgets.js";
import { judged, roc } from "./scores.js";
import { thresholdFor } from "./scoring.js";
import { thresholdSlot } from "./slots.js";
import { moveThreshold } from "./threshold.js";

/** @import { Pair } from "../core/types.js" */
/** @import { RocPoint } from "./scoring.js" */

/** @type {(points: RocPoint[], at: Pair) => number} */
function nearest(points, [x, y]) {
  const gaps = points.map(({ alarms, hits }) => Math.hypot(alarms - x, hits - y));
  return gaps.reduce((best, gap, k) => (gap < gaps[best] ? k : best), 0);
}

function thresholdSlider() {
  const { at } = thresholdSlot.value;
  const [low = -1, high = 1] = extent([-1, 1, ...(judged.value?.outcomes.map(({ f }) => f) ?? [])]);
  const step = 10 ** Math.floor(Math.log10((high - low) / 100));
  const name = t("Threshold on f");
  return html`<div class="holdout-split">
    ${slider({
      id: "threshold",
      label: name,
      min: step * Math.floor(low / step),
      max: step * Math.ceil(high / step + 1),
      step,
      value: at,
      text: num(at),
      readout: numberField({
        id: "threshold-value",
        name,
        text: num(at),
        parser: number(),
        onChange: moveThreshold,
      }),
      onInput: moveThreshold,
    })}
    <button type="button" class="button small" id="reset-threshold" ?disabled=${at === 0} @click=${() => moveThreshold(0)}>
      ${t("Back to 0")}
    </button>
  </div>`;
}

export function rocView() {
  if (!roc.value) return nothing;
  const { points, area } = roc.value;
  const here = points.findLast(({ threshold }) => threshold >= thresholdSlot.value.at) ?? points[0];
  const axis = { domain: [0, 1], ticks: [0, 0.5, 1], format: percent };
  const picture = chart(
    {
      id: "roc",
      title: t("ROC curve"),
      label: t("ROC curve, with an area of {area}", { area: num(area) }),
      height: 170,
      x: { ...axis, label: t("Negatives called positive") },
      y: { ...axis, label: t("Positives found (recall)") },
      onPointer(at, event) {
        if (at && (event.buttons || event.type === "pointerup"))
          moveThreshold(thresholdFor(points, nearest(points, at)));
      },
    },
    ({ x, y }) => {
      const line = pathData([points.map(({ alarms, hits }) => [x(alarms), y(hits)])]);
      return svg`<path class="roc-area" d="${line}V${y(0)}z" />
        <path class="roc-chance" d="M${x(0)} ${y(0)}L${x(1)} ${y(1)}" />
        <path class="roc-curve" d=${line} />
        <circle class="roc-here" cx=${x(here.alarms)} cy=${y(here.hits)} r="5.5" />
        <text class="roc-label" id="roc-area" x=${x(0.98)} y=${y(0.08)} text-anchor="end">${t("Area {area}", { area: num(area) })}</text>`;
    },
  );
  return html`<div id="roc">${picture}</div>${thresholdSlider()}`;
}
