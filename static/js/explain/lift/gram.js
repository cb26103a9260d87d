// The Gram matrix as a heat map, linked to the points.

import { range } from "../../../vendor/d3.js";
import { html, nothing } from "../../../vendor/lit-html.js";
import { computed, signal } from "../../../vendor/signals.js";
import { clamp } from "../../core/clamp.js";
import { problem } from "../../core/fit.js";
import { hovered, selected } from "../../core/focus.js";
import { num, subscript } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { remote } from "../../core/remote.js";
import { panelId } from "../../core/state.js";
import { channels, palette } from "../../plot/palette.js";
import { classColor, corners, markerRadius } from "../../plot/shapes.js";
import { answered, current, withoutC } from "../asking.js";
import { ARROW_KEYS, canvasFigure } from "../marks.js";
import { liftSlot } from "./lifted.js";

/** @import { Remote } from "../../core/remote.js" */
/** @import { Layer, Painter, Pair, Spot } from "../../core/types.js" */
/** @typedef {{matrix: number[][], eigenvalues: number[]}} Gram */

const [INSET, SIDE] = [26, 254];
const MOST_WITH_VALUES = 10;
const MOST_WITH_NUMBERS = 16;
const DEEPEST = 0.9;

/** @type {{value: Remote<Gram, {X: number[][], y: number[]}>}} */
const gram = remote(() =>
  panelId.value === "lift" && liftSlot.value.view === "gram" && problem.value
    ? { path: "gram", body: withoutC(problem.value) }
    : null,
);

/** The points in the order of the rows: by class, so that a kernel that suits them shows two blocks. */
const order = computed(() => {
  const y = gram.value.body?.y ?? [];
  return range(y.length).sort((i, j) => y[j] - y[i]);
});
/** No entry of a Gram matrix is larger than the largest on its diagonal. */
const largest = computed(() => Math.max(...(gram.value.data?.matrix.map((row, i) => row[i]) ?? [])) || 1);

const hasNegatives = computed(() => gram.value.data?.matrix.some((row) => row.some((value) => value < 0)));

/** The column and row under the pointer or the keyboard. */
const cell = signal(/** @type {Pair | null} */ (null));

export const gramPair = computed(() => {
  const pair = cell.value?.toReversed().map((place) => order.value[place]);
  return pair && current(gram.value) && !pair.some((i) => i === undefined) ? pair : [];
});

/** The point whose row is shown on the plot. */
const watched = computed(() => gramPair.value[0] ?? hovered.value ?? selected.value);

const heat = computed(() => {
  const [matrix, points] = [gram.value.data?.matrix ?? [], order.value];
  const [above, below] = [palette.value.accent, palette.value.slack].map(channels);
  const pixels = new ImageData(points.length, points.length);
  points.forEach((i, row) => {
    points.forEach((j, column) => {
      const offset = 4 * (row * points.length + column);
      pixels.data.set(matrix[i][j] > 0 ? above : below, offset);
      pixels.data[offset + 3] = (255 * DEEPEST * Math.abs(matrix[i][j])) / largest.value;
    });
  });
  const small = Object.assign(document.createElement("canvas"), {
    width: points.length,
    height: points.length,
  });
  small.getContext("2d")?.putImageData(pixels, 0, 0);
  // The painter smooths what it enlarges, which would blur the cells.
  const image = Object.assign(document.createElement("canvas"), { width: 3 * SIDE, height: 3 * SIDE });
  const context = /** @type {CanvasRenderingContext2D} */ (image.getContext("2d"));
  context.imageSmoothingEnabled = false;
  context.drawImage(small, 0, 0, image.width, image.height);
  return image;
});

const figure = canvasFigure(INSET + SIDE + 2, INSET + SIDE + 2, "gram-map");
figure.canvas.setAttribute(
  "aria-label",
  t("The Gram matrix as a heat map. The arrow keys move between its cells."),
);

/** @param {number[]} place */
function pointAt(place) {
  const [column, row] = place.map((index) => clamp(Math.floor(index), 0, order.value.length - 1));
  cell.value = [column, row];
}

figure.canvas.onpointerdown = figure.canvas.onpointermove = (event) =>
  pointAt(figure.placeOf(event).map((pixel) => ((pixel - INSET) / SIDE) * order.value.length));
figure.canvas.onblur = () => (cell.value = null);
figure.canvas.onpointerleave = ({ pointerType }) => {
  // A finger has to leave before the reading can be seen.
  if (pointerType !== "touch") cell.value = null;
};
figure.canvas.onkeydown = (event) => {
  const step = ARROW_KEYS[event.key];
  if (!step) return;
  event.preventDefault();
  pointAt(cell.value?.map((index, axis) => index + step[axis]) ?? [0, 0]);
};

/**
 * @param {Painter} painter
 * @param {number[][]} matrix
 * @param {number[]} y
 */
function drawMap(painter, matrix, y) {
  const points = order.value;
  /** @param {number} place */
  const edge = (place) => INSET + (SIDE * place) / points.length;
  /** @type {(x: Pair, y: Pair) => Pair[]} */
  const block = (x, y) => corners({ x, y });
  /** @type {(from: number, to?: number) => Pair} */
  const between = (from, to = from + 1) => [edge(from), edge(to)];
  const whole = between(0, points.length);
  painter.image(heat.value, [INSET, INSET, SIDE, SIDE]);

  const positives = y.filter((label) => label > 0).length;
  for (const label of /** @type {const} */ ([1, -1])) {
    const own = label > 0 ? between(0, positives) : between(positives, points.length);
    /** @type {Pair} */
    const bar = [INSET - 7, INSET - 2];
    painter.path([block(own, bar), block(bar, own)], { fill: classColor(label) });
    painter.path([block(own, own)], { stroke: "muted", closed: true });
    if (points.length > MOST_WITH_NUMBERS) name(label > 0 ? "+" : "−", (own[0] + own[1]) / 2, 15);
  }
  /** @type {(text: string, at: number, size: number) => void} */
  function name(text, at, size) {
    painter.text(text, [at, 9], { size, align: "middle" });
    painter.text(text, [9, at], { size, align: "middle" });
  }
  for (const [row, i] of points.length <= MOST_WITH_NUMBERS ? points.entries() : []) {
    name(String(i + 1), edge(row + 0.5), 11);
    for (const [column, j] of points.length <= MOST_WITH_VALUES ? points.entries() : []) {
      const share = Math.abs(matrix[i][j]) / largest.value;
      const text = share < 0.005 && matrix[i][j] ? "≈0" : num(matrix[i][j], 2);
      const size = Math.min(15, (13 * (edge(1) - INSET - 3)) / painter.measure(text), 92 / points.length);
      painter.text(text, [edge(column + 0.5), edge(row + 0.5)], {
        size,
        align: "middle",
        color: share > 0.7 ? "surface" : "ink",
      });
    }
  }

  const row = points.indexOf(watched.value ?? -1);
  if (row >= 0) painter.path([block(whole, between(row))], { stroke: "ink", closed: true });
  if (cell.value && row >= 0)
    painter.path([block(between(cell.value[0]), whole)], { stroke: "ink", closed: true });
}

/** @param {Gram} data */
function reading({ matrix }) {
  const [i, j] = gramPair.value;
  if (j === undefined) return t("Point at a cell, or at a point on the plot.");
  return `K(x${subscript(i + 1)}, x${subscript(j + 1)}) = ${num(matrix[i][j], 4)}`;
}

export const gramView = () =>
  answered(gram.value, (data, { y }) => {
    drawMap(figure.painter(), data.matrix, y);
    const rank = data.eigenvalues.filter((value) => value > 0).length;
    const facts = { least: num(data.eigenvalues[y.length - 1]), rank, n: y.length };
    return html`<div>
        ${figure.canvas}
        <p class="gram-scale note num">
          ${hasNegatives.value ? html`${num(-largest.value)}<span class="below"></span>` : nothing}
          0<span></span>${num(largest.value)}
        </p>
        <p class="num gram-reading" id="gram-reading" aria-live="polite">${reading(data)}</p>
      </div>
      <p class="note" id="gram-facts">
        ${t("These inner products are all that the dual knows of the points. The smallest eigenvalue is {least}: a kernel never has a negative one. To double precision, the {n} points span {rank} dimensions of the feature space.", facts)}
      </p>`;
  });

/** @type {Layer} The watched point's row, as a disc around every point. */
export const similarityLayer = {
  id: "similarity",
  order: 54,
  applies: () => current(gram.value) !== null && watched.value !== null,
  draw(painter, { points }, frame) {
    const row = gram.value.data?.matrix[watched.value ?? 0] ?? [];
    const [least, most] = [markerRadius(points.length), Math.max(...row.map(Math.abs)) || 1];
    for (const sign of [1, -1]) {
      const discs = points.flatMap(({ x, y }, j) => {
        const radius = least * Math.sqrt(1 + (12 * Math.abs(row[j])) / most);
        return sign * row[j] > 0 ? [/** @type {Spot} */ ([...frame.toPixel([x, y]), radius])] : [];
      });
      painter.circles(discs, { fill: sign > 0 ? "accent" : "slack", opacity: 0.3 });
    }
  },
  legend: () => [
    {
      label: t("Size of K with the marked point"),
      swatch: (painter) => painter.circles([[14, 9, 8]], { fill: "accent", opacity: 0.3 }),
    },
  ],
};
