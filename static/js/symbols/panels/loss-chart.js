// The three losses against y·f(x), with every point on one of the curves.

import { html, nothing, svg } from "../../../vendor/lit-html.js";
import { hovered } from "../../core/focus.js";
import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { classColor } from "../../plot/shapes.js";
import { chart } from "../../ui/chart.js";
import { attended, toggleSelected, walkWithKeys } from "./shared.js";

/** @import { Label, Pair } from "../../core/types.js" */
/** @import { Row } from "../answer.js" */
/** @typedef {{id: string, title: string, formula: string, of: (margin: number) => number}} Loss */

/** @type {Loss[]} */
export const LOSSES = [
  { id: "hinge", title: t("Hinge"), formula: "[1 - yf]_+", of: (margin) => Math.max(0, 1 - margin) },
  {
    id: "zero-one",
    title: t("0-1"),
    formula: String.raw`I(yf \le 0)`,
    of: (margin) => (margin <= 0 ? 1 : 0),
  },
  { id: "perceptron", title: t("Perceptron"), formula: "[-yf]_+", of: (margin) => Math.max(0, -margin) },
];

/** In the chart's own pixels. */
const [HEIGHT, REACH] = [215, 22];
const MANY_POINTS = 60;

/**
 * The axis grows by doubling, so that it rarely moves in a drag. All losses are 0 to the right, where
 * the farthest points share the last mark.
 * @param {Row[]} rows
 * @returns {Pair}
 */
function marginRange(rows) {
  const worst = rows.reduce((least, { functional }) => Math.min(least, functional), -2);
  const reach = 2 ** Math.ceil(Math.log2(-worst));
  return [-reach, Math.max(3, reach / 2)];
}

/**
 * All of a class's markers as one path, with one marker to a pixel.
 * @param {Pair[]} pixels
 * @param {Label} label
 * @param {number} r
 */
function markers(pixels, label, r) {
  const shape =
    label > 0
      ? `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`
      : `m${-0.87 * r} ${-0.87 * r}h${1.74 * r}v${1.74 * r}h${-1.74 * r}z`;
  const places = new Set(pixels.map(([x, y]) => `M${Math.round(x)} ${Math.round(y)}`));
  return svg`<path class="loss-points fill-${classColor(label)}" opacity="0.8" d=${[...places].map((place) => place + shape).join("")} />`;
}

/**
 * @param {Row[]} rows The points that have a say.
 * @param {Loss} carrier The curve that the points sit on.
 */
export function lossChart(rows, carrier) {
  const [low, high] = marginRange(rows);
  const ticks =
    low >= -4 ? Array.from({ length: high - low + 1 }, (_, k) => low + k) : [low, low / 2, 0, high];
  const isClipped = rows.some(({ functional }) => functional > high);
  /** @type {(at: Pair) => Pair} */
  let toPixel = (at) => at;
  /** @type {(row: Row, loss?: Loss) => Pair} */
  const pixelOf = ({ functional }, loss = carrier) =>
    toPixel([Math.min(high, functional), loss.of(functional)]);

  /** @param {Pair} at */
  function nearestTo(at) {
    const [x, y] = toPixel(at);
    let [nearest, least] = [/** @type {number | null} */ (null), REACH];
    for (const row of rows) {
      const [px, py] = pixelOf(row);
      const gap = Math.hypot(px - x, py - y);
      if (gap < least) [nearest, least] = [row.index, gap];
    }
    return nearest;
  }

  /** @type {(at: Pair | null, event: PointerEvent) => void} */
  function onPointer(at, event) {
    const index = at && nearestTo(at);
    hovered.value = index;
    if (event.type === "pointerup" && index !== null) toggleSelected(index);
  }

  /** @param {Loss} loss */
  function curve(loss) {
    // The two places beside 0 draw the 0-1 loss's step.
    const bends = [low, 0, Number.MIN_VALUE, 1, high].map((margin) => toPixel([margin, loss.of(margin)]));
    return svg`<path class="loss-curve ${loss.id}" d="M${bends.join("L")}" />`;
  }

  /** @param {Row} row */
  function onAllCurves(row) {
    const [x, top] = pixelOf(row, LOSSES[0]);
    return svg`<g id="loss-attended" class="stroke-accent">
      <path d="M${x} ${top}V${toPixel([0, 0])[1]}" />
      ${LOSSES.map((loss) => svg`<circle cx=${x} cy=${pixelOf(row, loss)[1]} r=${loss === carrier ? 9 : 4} />`)}
    </g>`;
  }

  const picture = chart(
    {
      label: t("Hinge, 0-1 and perceptron loss against y·f(x), with every point on the chosen curve"),
      height: HEIGHT,
      x: {
        domain: [low, high],
        ticks,
        label: t("Functional margin y·f(x)"),
        format: (margin) => `${isClipped && margin === high ? "≥" : ""}${num(margin)}`,
      },
      y: { domain: [0.06 * low, 1 - low], ticks: 3, label: t("Loss") },
      onPointer,
    },
    ({ x, y }) => {
      toPixel = ([margin, loss]) => [x(margin), y(loss)];
      const radius = rows.length > MANY_POINTS ? 3.5 : 5;
      const classes = /** @type {const} */ ([-1, 1]).map((label) =>
        markers(
          rows.filter((row) => row.label === label).map((row) => pixelOf(row)),
          label,
          radius,
        ),
      );
      return svg`${LOSSES.toReversed().map(curve)}${classes}${attended.value?.weight ? onAllCurves(attended.value) : nothing}`;
    },
  );
  /** @param {KeyboardEvent} event */
  const walk = (event) =>
    walkWithKeys(
      rows.toSorted((a, b) => a.functional - b.functional),
      { ArrowLeft: -1, ArrowRight: 1 },
    )(event);
  return html`<div id="loss-chart" role="application" tabindex="0" @keydown=${walk}
    aria-label=${t("Loss chart. The left and right arrows step through the points.")}>${picture}</div>`;
}
