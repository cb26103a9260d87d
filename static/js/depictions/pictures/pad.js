// The square that the student draws on, with a finger, a pen or the mouse.

import { html, nothing, svg } from "../../../vendor/lit-html.js";
import { batch, effect, signal } from "../../../vendor/signals.js";
import { clamp } from "../../core/clamp.js";
import { t } from "../../core/i18n.js";
import { wipeCount } from "../trial.js";

/** @import { Pair } from "../../core/types.js" */

const SIDE = 100;

/** The finished strokes, in a square of 100 with y down. */
export const strokes = signal(/** @type {Pair[][]} */ ([]));
const underWay = signal(/** @type {{pointerId: number, stroke: Pair[]} | null} */ (null));

export function clearPad() {
  strokes.value = [];
}

effect(() => {
  wipeCount.value;
  clearPad();
});

/** @type {(event: PointerEvent) => Pair} */
function placeOf({ currentTarget, clientX, clientY }) {
  const { left, top, width, height } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
  return [SIDE * clamp((clientX - left) / width, 0, 1), SIDE * clamp((clientY - top) / height, 0, 1)];
}

/** @param {PointerEvent} event */
function begin(event) {
  if (event.button !== 0 || !event.isPrimary) return;
  /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  underWay.value = { pointerId: event.pointerId, stroke: [placeOf(event)] };
}

/** @param {PointerEvent} event */
function extend(event) {
  const now = underWay.peek();
  if (now?.pointerId === event.pointerId)
    underWay.value = { ...now, stroke: [...now.stroke, placeOf(event)] };
}

/** @param {PointerEvent} event */
function finish({ pointerId }) {
  const now = underWay.peek();
  if (now?.pointerId !== pointerId) return;
  batch(() => {
    strokes.value = [...strokes.peek(), now.stroke];
    underWay.value = null;
  });
}

/** @param {string} invitation Shown while it is blank. */
export function pad(invitation) {
  const shown = underWay.value ? [...strokes.value, underWay.value.stroke] : strokes.value;
  // Its first point is written twice, so that a tap leaves a dot.
  const lines = shown.map((stroke) => svg`<polyline points=${[stroke[0], ...stroke].join(" ")} />`);
  return html`<div class="pad" id="pad" role="img" aria-label=${t("A square to draw in")}
    @pointerdown=${begin} @pointermove=${extend} @lostpointercapture=${finish}>
    <svg viewBox="0 0 ${SIDE} ${SIDE}">${lines}</svg>
    ${shown.length ? nothing : html`<span>${invitation}</span>`}
  </div>`;
}
