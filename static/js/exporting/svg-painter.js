// The painter for figure files. It writes only the plain SVG that slide programs also understand.

import { canvasPainter, HALO_WIDTH, TEXT_SIZE } from "../plot/canvas-painter.js";

/** @import { Painter, Palette, Style } from "../core/types.js" */
/** @typedef {Record<string, string | number | undefined>} Attributes */

/** From the middle of a line of text down to its baseline, in units of its size. */
const BASELINE = 0.33;

/** @param {string} text XML has no way to hold control characters or half a surrogate pair. */
export const escaped = (text) =>
  text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ").replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {number} value */
const rounded = (value) => Math.round(100 * value) / 100;

/**
 * @param {string} name
 * @param {Attributes} attributes
 * @param {string} [markup]
 */
export function element(name, attributes, markup = "") {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined) return "";
    return ` ${key}="${typeof value === "number" ? rounded(value) : escaped(value)}"`;
  });
  return `<${name}${written.join("")}${markup ? `>${markup}</${name}>` : "/>"}`;
}

/**
 * @param {Palette} palette
 * @returns {Painter & {take: () => string}} `take` gives what has been painted since it was last called.
 */
export function svgPainter(palette) {
  const { font, measure } = canvasPainter(document.createElement("canvas"), 1, 1, 1, palette);
  /** @type {string[]} */
  const parts = [];

  /** @type {(style: Style) => Attributes} */
  const paintOf = ({ fill, stroke, width = 1, dash, opacity }) => ({
    fill: fill ? palette[fill] : "none",
    "fill-opacity": fill && opacity,
    stroke: stroke && palette[stroke],
    "stroke-width": stroke && width,
    "stroke-opacity": stroke && opacity,
    "stroke-dasharray": dash?.length ? dash.join(" ") : undefined,
  });
  /** @type {(shapes: string[], style: Style) => void} */
  function group(shapes, style) {
    if (shapes.length) parts.push(element("g", paintOf(style), shapes.join("")));
  }

  return {
    palette,
    font,
    measure,
    take: () => parts.splice(0).join("\n"),
    path(polylines, style) {
      const d = polylines
        .filter((line) => line.length)
        .map((line) => `M${line.map((at) => at.map(rounded).join(" ")).join("L")}${style.closed ? "Z" : ""}`);
      if (d.length) parts.push(element("path", { d: d.join(""), "fill-rule": "evenodd", ...paintOf(style) }));
    },
    circles: (spots, style) =>
      group(
        spots.map(([cx, cy, r]) => element("circle", { cx, cy, r })),
        style,
      ),
    squares: (spots, style) =>
      group(
        spots.map(([x, y, half]) =>
          element("rect", { x: x - half, y: y - half, width: 2 * half, height: 2 * half }),
        ),
        style,
      ),
    text(text, [x, y], { color = "ink", size = TEXT_SIZE, bold, align, halo, rotate, opacity } = {}) {
      const place = {
        x,
        y: y + BASELINE * size,
        "font-size": size,
        "font-weight": bold ? 600 : undefined,
        "text-anchor": align,
        transform: rotate
          ? `rotate(${rounded((rotate * 180) / Math.PI)} ${rounded(x)} ${rounded(y)})`
          : undefined,
      };
      /** @type {Style[]} */
      const coats = [
        { stroke: "surface", width: HALO_WIDTH, opacity },
        { fill: color, opacity },
      ];
      for (const coat of coats.slice(halo ? 0 : 1))
        parts.push(element("text", { ...place, ...paintOf(coat) }, escaped(text)));
    },
    image(image, [x, y, width, height], opacity) {
      const box = { x, y, width, height, preserveAspectRatio: "none" };
      parts.push(element("image", { ...box, opacity, "xlink:href": image.toDataURL() }));
    },
  };
}
