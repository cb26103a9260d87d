// The tools that add and remove points.

import { randomNormal } from "../../vendor/d3.js";
import { html } from "../../vendor/lit-html.js";
import { effect, signal } from "../../vendor/signals.js";
import { pointer } from "../core/focus.js";
import { t } from "../core/i18n.js";
import { shownNames } from "../core/scene.js";
import { cancelEdit, toolId } from "../core/state.js";
import { isVisible } from "../core/visible.js";
import { screenFrame } from "../plot/frame.js";
import { classColor } from "../plot/shapes.js";
import { ICONS } from "../ui/icons.js";
import { classMark, segmented } from "../ui/widgets.js";
import { distance, pointerAt } from "./gestures.js";
import { addPoints, mayEdit, otherClass, removePoint } from "./points.js";
import { landing } from "./snap.js";

/** @import { Feature, Label, Layer, Pair, Pointer, Tool } from "../core/types.js" */

const SPRAY_RADIUS = 44;
const FIRST_PUFF = 8;
const PUFF_SPACING = 9;
const ERASER_STEP = 4;

const scatter = randomNormal(0, SPRAY_RADIUS / 2);

/** The spray takes the class that was chosen last. */
const sprayLabel = signal(/** @type {Label} */ (1));
effect(() => {
  if (toolId.value === "positive") sprayLabel.value = 1;
  if (toolId.value === "negative") sprayLabel.value = -1;
});

const sprayClass = () => (sprayLabel.value > 0 ? 0 : 1);

function addingHint() {
  const byTouch = matchMedia("(pointer: coarse)").matches;
  if (!isVisible("controls", "inspector")) {
    return byTouch
      ? t("Tap to add a point. Drag a point to move it.")
      : t("Click to add a point. Drag a point to move it.");
  }
  return byTouch
    ? t("Tap to add a point. Drag a point, or tap it to edit it.")
    : t("Click to add a point. Drag a point to move it, or click it to edit it.");
}

/** @type {(label: Label, key: string, title: string) => Tool} */
const adder = (label, key, title) => ({
  id: classColor(label),
  title,
  icon: ICONS.plus,
  key,
  class: label > 0 ? 0 : 1,
  editsPoints: true,
  get hint() {
    return addingHint();
  },
});

/** @type {Tool} */
const spray = {
  id: "spray",
  title: t("Spray"),
  icon: ICONS.spray,
  key: "s",
  editsPoints: true,
  hint: t("Click or drag to spray a cloud of points."),
  press(start) {
    if (!mayEdit()) return {};
    const index = start.shift ? otherClass(sprayClass()) : sprayClass();
    let last = start.pixel;
    /** @type {(pixel: Pair, count: number) => void} */
    function puff(pixel, count) {
      const place = () => landing(screenFrame.value.toData([pixel[0] + scatter(), pixel[1] + scatter()]));
      const cloud = Array.from({ length: count }, () => ({ ...place(), class: index }));
      addPoints(cloud, { merge: "spray" });
      last = pixel;
    }
    puff(start.pixel, FIRST_PUFF);
    return {
      move({ pixel }) {
        const count = Math.floor(distance(pixel, last) / PUFF_SPACING);
        if (count > 0) puff(pixel, Math.min(count, FIRST_PUFF));
      },
      cancel: cancelEdit,
    };
  },
  render: () =>
    segmented({
      label: t("Class to spray"),
      options: /** @type {const} */ ([1, -1]).map((value) => ({
        value,
        label: html`${classMark(value)}${value > 0 ? shownNames.value.positive : shownNames.value.negative}`,
      })),
      value: sprayLabel.value,
      onChange(value) {
        sprayLabel.value = value;
      },
    }),
};

/** @type {Layer} */
const nozzle = {
  id: "nozzle",
  order: 89,
  screenOnly: true,
  timeless: true,
  applies: () => toolId.value === spray.id,
  draw(painter, _scene, frame) {
    if (!pointer.value) return;
    const style = { stroke: classColor(sprayLabel.value), width: 1.5, dash: [3, 5] };
    painter.circles([[...frame.toPixel(pointer.value), SPRAY_RADIUS]], style);
  },
};

/** @type {Tool} */
const erase = {
  id: "erase",
  title: t("Erase"),
  icon: ICONS.erase,
  key: "e",
  editsPoints: true,
  hint: t("Click a point, or drag across points, to delete them."),
  press(start) {
    if (!mayEdit()) return {};
    let last = start.pixel;
    /** @param {Pointer} under */
    const rub = ({ index }) => index !== null && removePoint(index, { merge: "erase" });
    rub(start);
    return {
      // A quick hand skips many pixels between events.
      move({ pixel, touch }) {
        const steps = Math.floor(distance(pixel, last) / ERASER_STEP);
        for (let k = 1; k <= steps; k++) {
          const [x, y] = last.map((from, axis) => from + (k / steps) * (pixel[axis] - from));
          rub(pointerAt([x, y], { touch }));
        }
        if (steps) last = pixel;
      },
      cancel: cancelEdit,
    };
  },
};

/** @type {Feature} */
export const editing = {
  tools: [adder(1, "1", t("Class +1")), adder(-1, "2", t("Class −1")), spray, erase],
  layers: [nozzle],
};
