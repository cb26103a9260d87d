// Tints the plane by the decision value.

import { t } from "../../core/i18n.js";
import { channels } from "../palette.js";
import { inPixels, strip } from "../shapes.js";

/** @import { Field, Layer, Palette } from "../../core/types.js" */

const HALF_PLANE_OPACITY = 0.15;
const DEEPEST_OPACITY = 0.29;

/** @type {{field: Field, palette: Palette, image: HTMLCanvasElement} | undefined} */
let cached;

/**
 * One pixel a node; the painter smooths it as it enlarges it.
 * @param {Field} field
 * @param {Palette} palette
 */
function imageOf(field, palette) {
  if (cached?.field === field && cached.palette === palette) return cached.image;
  const size = field.values.length;
  const [positive, negative] = [palette.positive, palette.negative].map(channels);
  const pixels = new ImageData(size, size);
  field.values.forEach((row, up) => {
    row.forEach((f, across) => {
      const offset = 4 * ((size - 1 - up) * size + across);
      pixels.data.set(f > 0 ? positive : negative, offset);
      pixels.data[offset + 3] = 255 * DEEPEST_OPACITY * Math.tanh(Math.abs(f) / 2.5) ** 0.55;
    });
  });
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
      const { x, y, values } = model.field;
      const [left, top] = frame.toPixel([x[0], y[1]]);
      const [right, bottom] = frame.toPixel([x[1], y[0]]);
      // A node is the centre of its pixel, so the image reaches half a cell past the outer nodes.
      const [dx, dy] = [right - left, bottom - top].map((side) => side / (values.length - 1));
      const image = imageOf(model.field, painter.palette);
      painter.image(image, [left - dx / 2, top - dy / 2, right - left + dx, bottom - top + dy]);
    }
  },
};
