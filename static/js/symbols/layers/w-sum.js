// w = Σ αᵢyᵢxᵢ, laid out head to tail: out with the positive support vectors, and back with the negative.

import { extent } from "../../../vendor/d3.js";
import { hovered, selected } from "../../core/focus.js";
import { subscript } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { middle, span } from "../../plot/frame.js";
import { arrow, classColor, isInside } from "../../plot/shapes.js";
import { isLinear } from "../answer.js";
import { GLOW, labelBeside, onScreen, roundFactor, withScale } from "../marks.js";
import { between, dot, minus, norm, placeOf, quarterTurn, step, times, unit } from "../vectors.js";

/** @import { Frame, Label, Layer, Model, Pair } from "../../core/types.js" */
/** @typedef {{label: Label, members: number[], from: Pair, to: Pair}} Link */

/** A class with more support vectors than this gets one arrow for them all. */
const MOST_ARROWS = 4;
/** In pixels. */
const [PADDING, SMALLEST_CHAIN, LANE] = [30, 130, 5];

/** @param {Model} model */
function chainOf({ points, alpha = [] }) {
  /** @type {Link[]} */
  const links = [];
  /** @type {Pair} */
  let end = [0, 0];
  for (const label of /** @type {const} */ ([1, -1])) {
    const own = alpha.flatMap((value, i) => (value > 0 && points[i].label === label ? [i] : []));
    for (const members of own.length > MOST_ARROWS ? [own] : own.map((i) => [i])) {
      const from = end;
      for (const i of members) end = step(end, placeOf(points[i]), label * alpha[i]);
      links.push({ label, members, from, to: end });
    }
  }
  return links;
}

/**
 * Where the chain starts and how much it is enlarged. It starts at the origin when there is room for it.
 * @param {Link[]} links
 * @param {Frame} frame
 */
function layOut(links, frame) {
  const joints = [[0, 0], ...links.map(({ to }) => onScreen(frame, to))];
  const ranges = [0, 1].map((axis) => /** @type {Pair} */ (extent(joints, (joint) => joint[axis])));
  const size = Math.max(...ranges.map(span));
  if (!size) return null;
  const sides = [frame.width, frame.height];
  const origin = frame.toPixel([0, 0]);
  const rooms = ranges.flatMap(([low, high], axis) => [
    low < 0 ? (origin[axis] - PADDING) / -low : Infinity,
    high > 0 ? (sides[axis] - PADDING - origin[axis]) / high : Infinity,
  ]);
  const comfortable = (0.75 * Math.min(...sides)) / size;
  const room = Math.min(comfortable, ...rooms);
  const isAtOrigin = isInside(frame, origin) && room * size >= SMALLEST_CHAIN;
  const limit = isAtOrigin ? room : comfortable;
  const factor = limit >= 1 && size >= SMALLEST_CHAIN ? 1 : roundFactor(limit);
  const centred = /** @type {Pair} */ (ranges.map((range, axis) => sides[axis] / 2 - factor * middle(range)));
  return { factor, isAtOrigin, start: isAtOrigin ? origin : centred };
}

/** @param {Link} link */
function termOf({ label, members }) {
  const i = subscript(members[0] + 1);
  return `${label > 0 ? "+" : "−"}${members.length > 1 ? "Σ αᵢxᵢ" : `α${i}x${i}`}`;
}

/** @type {Layer} */
export const wSum = {
  id: "w-sum",
  title: t("w as the sum Σ αᵢyᵢxᵢ"),
  order: 74,
  symbols: ["w-sum"],
  applies: isLinear,
  draw(painter, { model }, frame, lit) {
    const links = model?.w ? chainOf(model) : [];
    const layout = layOut(links, frame);
    if (!model || !layout) return;
    const { start, factor, isAtOrigin } = layout;
    /** @param {Pair} joint */
    const pixelOf = (joint) => step(start, onScreen(frame, joint), factor);
    const tip = pixelOf(links[links.length - 1].to);
    const farthest = minus(pixelOf(links.findLast(({ label }) => label > 0)?.to ?? [0, 0]), start);
    // From the way out towards the way back. When the two coincide, each gets a lane of its own.
    const opening = dot(unit(quarterTurn(farthest)), minus(tip, start));
    const aside = times(unit(quarterTurn(farthest)), opening < -1 ? -1 : 1);
    const lane = Math.abs(opening) < LANE ? LANE : 0;

    for (const link of links) {
      const outwards = times(aside, -link.label);
      const [from, to] = [link.from, link.to].map((joint) => step(pixelOf(joint), outwards, lane));
      const color = classColor(link.label);
      if (isAtOrigin && link.members.length === 1) {
        const point = frame.toPixel(placeOf(model.points[link.members[0]]));
        painter.path([[start, point]], { stroke: color, width: 1.5, dash: [0.1, 5], opacity: 0.8 });
      }
      const isAttended = link.members.some((i) => i === hovered.value || i === selected.value);
      if (isAttended) painter.path([[from, to]], GLOW);
      arrow(painter, from, to, { stroke: color, width: 2.5 });
      if (isAttended || norm(minus(to, from)) > 24)
        labelBeside(painter, frame, termOf(link), between(from, to), outwards, { color });
    }
    if (lit) painter.path([[start, tip]], GLOW);
    arrow(painter, start, tip, { stroke: "ink", width: 3 });
    painter.circles([[...start, 3]], { fill: "ink" });
    labelBeside(painter, frame, withScale("w = Σ αᵢyᵢxᵢ", factor), between(start, tip, 0.7), aside, {
      gap: 7 + 2 * lane,
    });
  },
};
