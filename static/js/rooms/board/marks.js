// The board on which a class's answers meet. It is SVG, so that the style sheet can move its marks.

import { html, svg } from "../../../vendor/lit-html.js";
import { along, SIZE, scaleOf, toBoard, toData } from "./geometry.js";

/** @import { Bounds, Pair } from "../../core/types.js" */
/** @import { Dot, Ends } from "../types.js" */

const CELLS = 10;
const GRID = Array.from({ length: CELLS - 1 }, (_, k) => ((k + 1) * SIZE) / CELLS)
  .map((at) => `M${at} 0V${SIZE}M0 ${at}H${SIZE}`)
  .join("");

/** @param {number} count */
export const radiusFor = (count) => Math.max(4.5, Math.min(11, 75 / Math.sqrt(count)));

/**
 * @param {{label: string, classes?: string, under?: unknown, press?: (event: PointerEvent) => void}} options
 * @param {unknown} marks
 */
export const board = ({ label, classes = "", under, press }, marks) =>
  html`<div class="board-box"><div class="board ${classes} ${press ? "takes-input" : ""}">
    ${under}
    <svg viewBox="0 0 ${SIZE} ${SIZE}" role=${press ? "group" : "img"} aria-label=${label} @pointerdown=${press}>
      <path class="board-grid" d=${GRID} />${marks}
    </svg>
  </div></div>`;

/**
 * A class's marker, as on the playground's plot.
 * @type {(view: Bounds, point: Dot, radius: number) => unknown}
 */
export function marker(view, point, radius) {
  const place = `translate(${toBoard(view, point)}) scale(${radius / 10})`;
  return point[2] > 0
    ? svg`<g class="marker positive" transform=${place}><circle r="10" /><path d="M-5 0H5M0 -5V5" /></g>`
    : svg`<g class="marker negative" transform=${place}><rect x="-9" y="-9" width="18" height="18" rx="1.5" /><path d="M-5 0H5" /></g>`;
}

/** @type {(view: Bounds, points: Dot[], radius: number, classes?: string) => unknown} */
export const rings = (view, points, radius, classes = "") =>
  points.map(
    (point) =>
      svg`<g transform="translate(${toBoard(view, point)})"><circle class="ring ${classes}" r=${1.65 * radius} /></g>`,
  );

/** @type {(view: Bounds, line: Ends, classes: string, style?: string) => unknown} */
export const stroke = (view, line, classes, style = "") =>
  svg`<g transform=${along(view, line)}><path class="stroke ${classes}" d="M${-SIZE} 0H${SIZE}" .style=${style} /></g>`;

/** @type {(view: Bounds, line: Ends, margin: number, classes: string, style?: string) => unknown} */
export function band(view, line, margin, classes, style = "") {
  const half = margin * scaleOf(view);
  return svg`<g transform=${along(view, line)}>
    <rect class="band ${classes}" x=${-SIZE} y=${-half} width=${2 * SIZE} height=${2 * half} .style=${style} />
  </g>`;
}

/**
 * Follows a press on the board, in data units, until it ends.
 * @param {PointerEvent} press
 * @param {Bounds} view
 * @param {(from: Pair) => {move: (to: Pair) => void, release: () => void}} begin
 */
export function drag(press, view, begin) {
  if (!press.isPrimary || press.button) return;
  const surface = /** @type {SVGSVGElement} */ (press.currentTarget);
  /** @param {PointerEvent} event */
  function at({ clientX, clientY }) {
    const { left, top, width } = surface.getBoundingClientRect();
    const inside = (/** @type {number} */ offset) => SIZE * Math.max(0.02, Math.min(0.98, offset / width));
    return toData(view, [inside(clientX - left), inside(clientY - top)]);
  }
  const { move, release } = begin(at(press));
  const over = new AbortController();
  const options = { signal: over.signal };
  /** @param {PointerEvent} event */
  function end({ pointerId }) {
    if (pointerId !== press.pointerId) return;
    over.abort();
    release();
  }
  surface.setPointerCapture(press.pointerId);
  surface.addEventListener("pointermove", (event) => event.isPrimary && move(at(event)), options);
  // On the window, since the teacher may take the board away in the middle of a drag.
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
}
