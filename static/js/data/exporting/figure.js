// The figure for a slide: the plot as on the screen, with the result and the legend beside it.

import { t } from "../../core/i18n.js";
import { scene } from "../../core/scene.js";
import { drawScene, legendOf } from "../../plot/figure.js";
import { makeFrame, screenFrame } from "../../plot/frame.js";
import { readPalette } from "../../plot/palette.js";
import { corners } from "../../plot/shapes.js";
import { SWATCH } from "../../ui/legend.js";
import { summary } from "../../ui/result.js";
import { originalEquation } from "../controls.js";
import { element, svgPainter } from "./svg-painter.js";

/** @import { Painter, TextStyle } from "../../core/types.js" */
/** @typedef {{svg: string, width: number, height: number}} Figure */

// 16:9 when the plot is as wide as it may be.
const HEIGHT = 540;
const WIDEST_PLOT = 690;
const SIDE = 270;
const MARGIN = 20;
const MOST_LINES = 7;
const PNG_PIXELS_PER_UNIT = 3;

/**
 * Breaks an equation between its terms, other text between words, and whatever is still too long anywhere.
 * @param {string} text
 * @param {(line: string) => boolean} fits
 */
function wrap(text, fits) {
  const pieces = text
    .slice(0, 1000)
    .split(/(?= [+−·] )/)
    .flatMap((term) => (fits(term) ? [term] : term.split(/(?= )/)))
    .flatMap((word) => (fits(word) ? [word] : [...word]));
  const lines = [""];
  for (const piece of pieces) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece.trimStart());
  }
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines;
}

/**
 * @param {Painter & {take: () => string}} painter
 * @returns {{markup: string, height: number}}
 */
function sideColumn(painter) {
  /** @type {string[]} */
  const parts = [];
  let top = MARGIN;
  /** @type {(text: string, style: TextStyle & {size: number}, indent?: number) => void} */
  function write(text, style, indent = 0) {
    // Bold type runs about a tenth wider than the measure.
    const room = (SIDE - 2 * MARGIN - indent) / (style.bold ? 1.1 : 1);
    for (const line of wrap(text, (line) => painter.measure(line, style.size) <= room)) {
      painter.text(line, [MARGIN + indent, top + 0.7 * style.size], style);
      top += 1.4 * style.size;
    }
    parts.push(painter.take());
    top += 6;
  }

  const { fit, caption } = scene.value;
  const result = summary.value;
  if (caption) write(caption, { size: 14, bold: true });
  if (result && fit) {
    write(result.equation, { size: 16, bold: true });
    write(result.detail, { size: 13, color: "muted" });
    const original = originalEquation(fit);
    if (original) write(`${t("In the original units")}: ${original}`, { size: 13, color: "muted" });
    top += 6;
    write(`${t("Width 2/‖w‖")} = ${result.width}`, { size: 14 });
    write(`${t("Support vectors")}: ${result.supportVectors}`, { size: 14 });
    write(`${t("Slack Σξ")} = ${result.slack}`, { size: 14 });
    top += 16;
  }
  for (const { label, swatch } of legendOf(scene.value, { exporting: true })) {
    swatch(painter);
    parts.push(element("g", { transform: `translate(${MARGIN} ${Math.round(top)})` }, painter.take()));
    write(label, { size: 14 }, SWATCH.width + 8);
  }
  return { markup: parts.join("\n"), height: Math.ceil(top + MARGIN) };
}

/**
 * @param {"light" | "dark"} scheme
 * @returns {Figure}
 */
export function drawFigure(scheme) {
  const painter = svgPainter(readPalette(scheme));
  // The same region as on the screen, because a kernel's curves are known only there.
  const screen = screenFrame.value;
  const zoom = Math.min(WIDEST_PLOT / screen.width, HEIGHT / screen.height);
  const frame = makeFrame({ ...screen.bounds, equal: false }, zoom * screen.width, zoom * screen.height);
  drawScene(painter, scene.value, frame, { exporting: true });
  const plot = painter.take();
  const side = sideColumn(painter);

  const [width, height] = [frame.width + SIDE, Math.max(frame.height, side.height)].map(Math.ceil);
  painter.path([corners({ x: [0, width], y: [0, height] })], { fill: "surface" });
  const background = painter.take();
  painter.path(
    [
      [
        [frame.width, 0],
        [frame.width, height],
      ],
    ],
    { stroke: "grid" },
  );
  const content = [
    element("clipPath", { id: "plot" }, element("rect", { width: frame.width, height: frame.height })),
    background,
    element("g", { "clip-path": "url(#plot)" }, plot),
    painter.take(),
    element("g", { transform: `translate(${Math.round(frame.width)} 0)` }, side.markup),
  ];
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": painter.font,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  };
  return { svg: element("svg", root, content.join("\n")), width, height };
}

/** @param {Figure} figure */
export const asSvg = ({ svg }) => new Blob([svg], { type: "image/svg+xml" });

/**
 * @param {Figure} figure
 * @returns {Promise<Blob>}
 */
export async function asPng(figure) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(asSvg(figure)) });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_PIXELS_PER_UNIT * figure.width, PNG_PIXELS_PER_UNIT * figure.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
