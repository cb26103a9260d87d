// w built from the arrows αᵢyᵢxᵢ: from the origin where that can be seen, and otherwise on a card.

import { extent } from "../../../vendor/d3.js";
import { hovered, selected } from "../../core/focus.js";
import { subscript } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { middle, span } from "../../plot/frame.js";
import { GLOW } from "../../plot/layers/boundary.js";
import { arrow, classColor, corners, isInside } from "../../plot/shapes.js";
import { isLinear, total } from "../answer.js";
import { labelBeside, onScreen, roundFactor, withScale } from "../marks.js";
import { between, dot, minus, norm, placeOf, quarterTurn, step, times, unit } from "../vectors.js";
import { chainOf } from "./w-chain.js";

/** @import { Bounds, Frame, Layer, Painter, Pair, Point } from "../../core/types.js" */
/** @import { Chain, Link } from "./w-chain.js" */
/** @typedef {{start: Pair, factor: number, card?: Bounds}} Layout Where the chain starts, and its scale. */

const MOST_LABELLED = 6;
/** In pixels. */
const [PADDING, SMALLEST_CHAIN, LANE] = [30, 130, 5];
const CARD = { width: 210, height: 190, text: 22, padding: 12 };

/** @param {Link} link */
const isAttended = ({ members }) => members.some((i) => i === hovered.value || i === selected.value);

/**
 * @param {Pair[]} ranges What the chain covers along each axis, in pixels from its start.
 * @param {Frame} frame
 * @returns {Layout | null}
 */
function fromOrigin(ranges, frame) {
  const start = frame.toPixel([0, 0]);
  const sides = [frame.width, frame.height];
  const size = Math.max(...ranges.map(span));
  const rooms = ranges.flatMap(([low, high], axis) => [
    low < 0 ? (start[axis] - PADDING) / -low : Infinity,
    high > 0 ? (sides[axis] - PADDING - start[axis]) / high : Infinity,
  ]);
  const limit = Math.min((0.75 * Math.min(...sides)) / size, ...rooms);
  if (!isInside(frame, start) || limit * size < SMALLEST_CHAIN) return null;
  return { start, factor: limit >= 1 && size >= SMALLEST_CHAIN ? 1 : roundFactor(limit) };
}

/**
 * In the corner that has the fewest points. The upper right one belongs to the zoom buttons.
 * @param {Pair[]} ranges
 * @param {Frame} frame
 * @param {Point[]} points
 * @returns {Layout}
 */
function onCard(ranges, frame, points) {
  const { width, text, padding } = CARD;
  const height = Math.min(CARD.height, 0.42 * frame.height);
  const [right, bottom] = [frame.width - PADDING - width, frame.height - PADDING - height];
  const pixels = points.map((point) => frame.toPixel(placeOf(point)));
  const choices = [
    [PADDING, PADDING],
    [PADDING, bottom],
    [right, bottom - text],
  ].map(([left, top]) => ({
    card: /** @type {Bounds} */ ({ x: [left, left + width], y: [top, top + height] }),
    hidden: pixels.filter(([x, y]) => x > left && x < left + width && y > top && y < top + height).length,
  }));
  const { card } = choices.reduce((best, choice) => (choice.hidden < best.hidden ? choice : best));
  const room = [width - 2 * padding, height - 2 * text - 2 * padding];
  const factor = Math.min(...ranges.map((range, axis) => room[axis] / span(range)));
  const [x, y] = [card.x, card.y].map((side, axis) => middle(side) - factor * middle(ranges[axis]));
  return { start: [x, y], factor, card };
}

/**
 * @param {Painter} painter
 * @param {Bounds} card
 * @param {Chain} chain
 */
function drawCard(painter, card, { isRecentred }) {
  painter.path([corners(card)], { fill: "surface", stroke: "muted", width: 0.75, closed: true });
  const [x, inset] = [middle(card.x), 0.65 * CARD.text];
  const formula = isRecentred ? "w = Σ αᵢyᵢ(xᵢ − c)" : "w = Σ αᵢyᵢxᵢ";
  const note = isRecentred ? t("for any c, since Σ αᵢyᵢ = 0") : t("at a scale of its own");
  painter.text(formula, [x, card.y[0] + inset], { bold: true, align: "middle" });
  painter.text(note, [x, card.y[1] - inset], { color: "muted", size: 12, align: "middle" });
}

/** @param {Link} link */
function termOf({ label, members }) {
  const [sum, i] = members.length > 1 ? ["Σ ", "ᵢ"] : ["", subscript(members[0] + 1)];
  return `${label > 0 ? "+" : "−"}${sum}α${i}x${i}`;
}

/**
 * @param {Painter} painter
 * @param {Frame} frame
 * @param {Link[]} links
 * @param {Layout} layout
 * @param {boolean} lit
 */
function drawChain(painter, frame, links, { start, factor, card }, lit) {
  const joints = [start, ...links.map(({ to }) => step(start, onScreen(frame, to), factor))];
  const tip = joints[joints.length - 1];
  const across = unit(quarterTurn(minus(tip, start)));
  const offsets = joints.map((joint) => dot(across, minus(joint, start)));
  // The side of w that the chain leaves free. A chain that lies along w moves into lanes beside it.
  const free = times(across, total(offsets, (offset) => offset) > 1 ? -1 : 1);
  const lane = offsets.every((offset) => Math.abs(offset) < LANE) ? LANE : 0;

  if (lit) painter.path([[start, tip]], GLOW);
  const caption = card ? "w" : withScale("w = Σ αᵢyᵢxᵢ", factor);
  if (card || lane) labelBeside(painter, frame, caption, between(start, tip, 0.4), free, { gap: 6 + lane });
  else labelBeside(painter, frame, caption, tip, step(free, unit(minus(tip, start)), 0.3));
  links.forEach((link, k) => {
    const outwards = times(free, -link.label);
    const [from, to] = [joints[k], joints[k + 1]].map((joint) => step(joint, outwards, lane));
    const color = classColor(link.label);
    if (isAttended(link)) painter.path([[from, to]], GLOW);
    arrow(painter, from, to, { stroke: color, width: card ? 1.75 : 2.5 });
    if (!card && (isAttended(link) || (links.length <= MOST_LABELLED && norm(minus(to, from)) > 24)))
      labelBeside(painter, frame, termOf(link), between(from, to), outwards, { color });
  });
  arrow(painter, start, tip, { stroke: "ink", width: 3 });
}

/** @type {Layer} */
export const wSum = {
  id: "w-sum",
  title: t("w as the sum Σ αᵢyᵢxᵢ"),
  order: 74,
  symbols: ["w-sum"],
  applies: isLinear,
  draw(painter, { model }, frame, lit) {
    const chain = model?.w && chainOf(model, model.w);
    if (!model || !chain?.links.length) return;
    const { links, isRecentred } = chain;
    const origin = frame.toPixel(chain.origin);
    for (const link of links) {
      if (link.members.length > 1 || !(links.length <= MOST_LABELLED || isAttended(link))) continue;
      const point = frame.toPixel(placeOf(model.points[link.members[0]]));
      painter.path([[origin, point]], { stroke: classColor(link.label), width: 1.5, dash: [0.1, 5] });
    }
    painter.circles([[...origin, 3.5]], { fill: "ink" });
    if (isRecentred) labelBeside(painter, frame, "c", origin, [0, 1]);

    const joints = [[0, 0], ...links.map(({ to }) => onScreen(frame, to))];
    const ranges = [0, 1].map((axis) => /** @type {Pair} */ (extent(joints, (joint) => joint[axis])));
    const layout = (!isRecentred && fromOrigin(ranges, frame)) || onCard(ranges, frame, model.points);
    if (layout.card) drawCard(painter, layout.card, chain);
    drawChain(painter, frame, links, layout, lit);
  },
};
