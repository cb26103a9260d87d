// The width 2/‖w‖ as the projection of x₊ − x₋ on w, for any x₊ and x₋ on the band's two edges.

import { hovered, selected } from "../../core/focus.js";
import { num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { arrow, isInside, markerRadius } from "../../plot/shapes.js";
import { isLinear } from "../answer.js";
import { dimension, GLOW, labelBeside, onScreen, placeOnLine, rightAngle } from "../marks.js";
import { between, dot, footOf, minus, norm, placeOf, quarterTurn, step, times, unit } from "../vectors.js";

/** @import { Frame, Label, Layer, Model, Painter, Pair } from "../../core/types.js" */
/** @typedef {{at: Pair, isPoint: boolean}} Corner */

/** In pixels. A triangle with a shorter base is a line, and one with this base reads best. */
const [THINNEST, BEST_BASE] = [8, 110];
const MOST_CANDIDATES = 20;

/**
 * The visible points on one edge; just the one that the user attends to, if it is among them.
 * @param {Model} model
 * @param {Label} label
 * @param {Frame} frame
 * @returns {Corner[]}
 */
function pointsOnEdge({ points, roles }, label, frame) {
  const onEdge = points.filter(
    (point, i) =>
      roles?.[i] === "on_margin" && point.label === label && isInside(frame, frame.toPixel(placeOf(point))),
  );
  const attended = [hovered.value, selected.value]
    .map((i) => points[i ?? -1])
    .find((p) => onEdge.includes(p));
  const candidates = attended ? [attended] : onEdge.slice(0, MOST_CANDIDATES);
  return candidates.map((point) => ({ at: placeOf(point), isPoint: true }));
}

/**
 * x₋ and x₊. A soft margin may have no point on an edge, and then any place on that edge does as well.
 * @param {Model} model
 * @param {Pair} w
 * @param {Frame} frame
 * @returns {Corner[] | null}
 */
function chooseCorners(model, w, frame) {
  const along = unit(quarterTurn(w));
  const pixelsPerUnit = norm(onScreen(frame, along));
  const found = [pointsOnEdge(model, -1, frame), pointsOnEdge(model, 1, frame)];
  const near = found.flat()[0]?.at ?? placeOnLine(w, model.b, frame, 0.5);
  if (!near) return null;
  const inwards = Math.sign(dot(along, minus(frame.toData([frame.width / 2, frame.height / 2]), near))) || 1;
  const aside = step(near, along, (inwards * BEST_BASE) / pixelsPerUnit);
  if (!found[0].length)
    found[0] = [{ at: footOf(w, model.b, found[1].length ? aside : near, -1), isPoint: false }];
  if (!found[1].length) found[1] = [{ at: footOf(w, model.b, aside, 1), isPoint: false }];

  /** @param {Corner[]} pair */
  const awkwardness = ([low, high]) =>
    Math.abs(Math.log((1 + Math.abs(dot(along, minus(high.at, low.at))) * pixelsPerUnit) / BEST_BASE));
  const pairs = found[0].flatMap((low) => found[1].map((high) => [low, high]));
  return pairs.reduce((best, pair) => (awkwardness(pair) < awkwardness(best) ? pair : best));
}

/**
 * @param {Painter} painter
 * @param {Frame} frame
 * @param {Pair[]} triangle x₋, x₊ and the right angle, in pixels.
 * @param {number} clearance How far short of x₊ the arrow stops.
 */
function drawTriangle(painter, frame, [low, high, corner], clearance) {
  const hypotenuse = minus(high, low);
  painter.path([[low, high, corner]], { fill: "ink", opacity: 0.08 });
  painter.path([[corner, high]], { stroke: "muted", width: 1.5 });
  arrow(painter, low, step(high, unit(hypotenuse), -clearance), { stroke: "muted", width: 1.75 });
  const size = Math.min(10, norm(minus(high, corner)) / 2, norm(minus(low, corner)) / 2);
  rightAngle(painter, corner, [minus(low, corner), minus(high, corner)], "ink", size);
  const outwards = times(
    quarterTurn(hypotenuse),
    Math.sign(dot(quarterTurn(hypotenuse), minus(low, corner))),
  );
  labelBeside(painter, frame, "x₊ − x₋", between(low, high, 0.6), outwards, { color: "muted" });
}

/** @type {Layer} */
export const width = {
  id: "width",
  title: t("Width 2/‖w‖"),
  order: 56,
  symbols: ["width"],
  applies: isLinear,
  draw(painter, { model, points }, frame, lit) {
    const corners = model?.w && chooseCorners(model, model.w, frame);
    if (!model?.w || !corners) return;
    const [low, high] = corners.map(({ at }) => frame.toPixel(at));
    const corner = frame.toPixel(footOf(model.w, model.b, corners[0].at, 1));
    const [base, across] = [minus(high, corner), onScreen(frame, model.w)];
    const isTriangle = norm(base) > THINNEST;
    const [lowRoom, highRoom] = corners.map(({ isPoint }) => (isPoint ? markerRadius(points.length) + 1 : 3));

    if (isTriangle) drawTriangle(painter, frame, [low, high, corner], highRoom);
    if (lit) painter.path([[low, corner]], GLOW);
    // The heads would vanish under the markers.
    const trim = norm(minus(corner, low)) > 4 * lowRoom ? 1 : 0;
    const from = step(low, unit(across), trim * lowRoom);
    const to = step(corner, unit(across), isTriangle ? 0 : -trim * highRoom);
    dimension(painter, from, to, { stroke: "ink", width: 2 });
    const side = isTriangle ? times(base, -1) : quarterTurn(across);
    labelBeside(painter, frame, `2/‖w‖ = ${num(2 / norm(model.w))}`, between(low, corner, 0.72), side);

    [low, high].forEach((pixel, k) => {
      if (!corners[k].isPoint)
        painter.circles([[...pixel, 3.5]], { fill: "surface", stroke: "ink", width: 1.5 });
      const gap = 6 + 1.3 * (k ? highRoom : lowRoom);
      labelBeside(painter, frame, k ? "x₊" : "x₋", pixel, times(across, k ? 1 : -1), { gap });
    });
  },
};
