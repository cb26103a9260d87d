// The grid, its numbers and the axes' names.

import { tickStep, ticks } from "../../../vendor/d3.js";
import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { span } from "../frame.js";
import { segment } from "../shapes.js";

/** @import { Frame, Layer, TextStyle } from "../../core/types.js" */

/** About this many cells span the shorter side, so that a view has the same grid on every screen. */
const CELLS = 9;

/**
 * The distance between grid lines along each axis, in data units.
 * @param {Frame} frame
 */
export const gridSteps = ({ width, height, scale }) =>
  scale.map((pixels) => tickStep(0, Math.min(width, height) / pixels, CELLS));

/** @param {Frame} frame */
function gridLines(frame) {
  const steps = gridSteps(frame);
  return [frame.bounds.x, frame.bounds.y].map((range, axis) =>
    ticks(...range, span(range) / steps[axis]).map((value) => {
      const digits = Math.floor(Math.log10(Math.abs(value / steps[axis]) || 1)) + 2;
      return { value, text: num(value, Math.min(digits, 17)), pixel: frame.toPixel([value, value])[axis] };
    }),
  );
}

/** @type {Layer} */
export const grid = {
  id: "grid",
  order: 20,
  timeless: true,
  draw(painter, _scene, frame) {
    const [columns, rows] = gridLines(frame);
    const lines = [
      ...columns.map(({ value, pixel }) => ({ value, line: segment(pixel, 0, pixel, frame.height) })),
      ...rows.map(({ value, pixel }) => ({ value, line: segment(0, pixel, frame.width, pixel) })),
    ];
    for (const { value, line } of lines) {
      painter.path([line], { stroke: "muted", opacity: value === 0 ? 0.42 : 0.12 });
    }
  },
};

/** @type {Layer} */
export const axes = {
  id: "axes",
  order: 45,
  timeless: true,
  draw(painter, { names }, frame) {
    const { width, height } = frame;
    const [columns, rows] = gridLines(frame);
    /** @type {TextStyle} */
    const style = { color: "muted", size: 11 };
    const widest = Math.max(...columns.map(({ text }) => painter.measure(text, style.size)));
    const every = Math.ceil((widest + 12) / (gridSteps(frame)[0] * frame.scale[0]));
    columns.forEach(({ text, pixel }, k) => {
      if (k % every || pixel < 28 || pixel > width - 14) return;
      painter.text(text, [pixel, height - 10], { ...style, align: "middle" });
    });
    for (const { text, pixel } of rows) {
      if (pixel > 34 && pixel < height - 24) painter.text(text, [7, pixel], style);
    }
    painter.text(names.x, [width - 10, height - 30], { size: 14, align: "end", halo: true });
    painter.text(names.y, [8, 17], { size: 14, halo: true });
  },
};

/** @type {Layer} Above the points, which would otherwise hide its words. */
export const scaleWarning = {
  id: "scale-warning",
  order: 69,
  timeless: true,
  applies: ({ view }) => !view.equal,
  draw(painter, _scene, { width, height }) {
    const warning = t("The axes have different scales, so angles and widths look distorted.");
    painter.text(warning, [width / 2, height - 50], {
      color: "muted",
      size: 12,
      align: "middle",
      halo: true,
    });
  },
};
