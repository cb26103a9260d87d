// Records "input-to-paint": from the input event to the end of drawing its answer.

const MEASURE = "input-to-paint";
const KEPT_MEASURES = 20_000;
const INPUTS = ["pointerdown", "pointermove", "pointerup", "click", "keydown", "input", "change", "wheel"];

/** @type {Event | undefined} */
let lastInput;
let recorded = 0;

for (const type of INPUTS) {
  addEventListener(type, (event) => (lastInput = event), { capture: true, passive: true });
}

/** The time of the input event that is being handled, or else the present. */
export function inputTime() {
  return lastInput && lastInput.eventPhase !== Event.NONE ? lastInput.timeStamp : performance.now();
}

/** @param {number} start */
export function recordPaint(start) {
  if (++recorded % KEPT_MEASURES === 0) performance.clearMeasures(MEASURE);
  performance.measure(MEASURE, { start });
}
