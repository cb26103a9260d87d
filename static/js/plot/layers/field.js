// Tints the plane by the decision value.

import { t } from "../../core/i18n.js";
import { channels } from "../palette.js";
import { inPixels, strip } from "../shapes.js";

/** @import { Field, Layer, Palette } from "../../core/types.js" */

const HALF_PLANE_OPACITY = 0.15;
const DEEPEST_OPACITY = 0.32;
const IMAGE_SIZE = 96;

/** @type {{field: Field, palette: Palette, image: HTMLCanvasElement} | undefined} */
let cached;

/**
 * The field between its nodes, by bilinear interpolation.
 * @param {number[][]} values
 * @param {number} row
 * @param {number} column
 */
function between(values, row, column) {
  const last = values.length - 2;
  const i = Math.min(last, Math.floor(row));
  const j = Math.min(last, Math.floor(column));
  const below = values[i][j] + (column - j) * (values[i][j + 1] - values[i][j]);
  const above = values[i + 1][j] + (column - j) * (values[i + 1][j + 1] - values[i + 1][j]);
  return below + (row - i) * (above - below);
}

/**
 * The colour turns sharply at f = 0, so the image is finer than the field. The painter smooths the rest.
 * @param {Field} field
 * @param {Palette} palette
 */
function imageOf(field, palette) {
  if (cached?.field === field && cached.palette === palette) return cached.image;
  const size = IMAGE_SIZE;
  const step = (field.values.length - 1) / (size - 1);
  const [positive, negative] = [palette.positive, palette.negative].map(channels);
  const pixels = new ImageData(size, size);
  const { data } = pixels;
  for (let pixel = 0; pixel < size * size; pixel++) {
    const f = between(field.values, step * (size - 1 - Math.floor(pixel / size)), step * (pixel % size));
    const color = f > 0 ? positive : negative;
    for (let channel = 0; channel < 3; channel++) data[4 * pixel + channel] = color[channel];
    data[4 * pixel + 3] = 255 * DEEPEST_OPACITY * Math.sqrt(Math.abs(f) / (Math.abs(f) + 2));
  }
  const image = Object.assign(document.createElement("canvas"), { width: size, height: size });
  image.getContext("2d")?.putImageData(pixels, 0, 0);
  cached = { field, palette, image };
  return image;
}

/** @type {Layer} */
export const field = {
  id: "field",
  title: t("Shading by class"),
  on: true,
  order: 10,
  draw(painter, { model }, frame) {
    if (model?.w) {
      const above = strip(model.w, model.b, 0, Infinity, frame.bounds);
      const below = strip(model.w, model.b, -Infinity, 0, frame.bounds);
      painter.path(inPixels(frame, [above]), { fill: "positive", opacity: HALF_PLANE_OPACITY });
      painter.path(inPixels(frame, [below]), { fill: "negative", opacity: HALF_PLANE_OPACITY });
    } else if (model?.field) {
      const { x, y } = model.field;
      const [left, top] = frame.toPixel([x[0], y[1]]);
      const [right, bottom] = frame.toPixel([x[1], y[0]]);
      // The outer nodes are the centres of pixels, so the image reaches half a pixel past them.
      const [dx, dy] = [right - left, bottom - top].map((side) => side / (IMAGE_SIZE - 1));
      const image = imageOf(model.field, painter.palette);
      painter.image(image, [left - dx / 2, top - dy / 2, right - left + dx, bottom - top + dy]);
    }
  },
};
