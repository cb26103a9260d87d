// A solid ring marks a support vector; a dotted one, a point on the margin with α = 0.

import { dragging } from "../../core/focus.js";
import { t } from "../../core/i18n.js";
import { repeatMark, ringRadius, visiblePixels } from "../shapes.js";

/** @import { Layer, LegendEntry, Mark, Point, Scene, Spot, Style } from "../../core/types.js" */

/** @type {Style} */
const SUPPORT = { stroke: "ink", width: 1.75 };
/** @type {Style} */
const IDLE = { stroke: "ink", width: 1.75, dash: [0.1, 4.2] };

/** @param {Scene} scene */
function ringed({ model, points, hollow }) {
  /** @type {{support: Point[], idle: Point[]}} */
  const found = { support: [], idle: [] };
  model?.alpha?.forEach((alpha, i) => {
    // The answer is a frame behind the hand, and a ring should not slip off the point being dragged.
    const point = (i === dragging.value && points[i]) || model.points[i];
    if (alpha > 0) found.support.push(point);
    else if (model.roles?.[i] === "on_margin" && !hollow.has(i)) found.idle.push(point);
  });
  return found;
}

/** @type {(label: string, style: Style) => LegendEntry} */
const entry = (label, style) => ({ label, swatch: (painter) => painter.circles([[14, 9, 7.4]], style) });

/** @type {Layer} */
export const rings = {
  id: "rings",
  title: t("Support vectors"),
  on: true,
  order: 58,
  symbols: ["support-vectors"],
  draw(painter, scene, frame, lit) {
    const { support, idle } = ringed(scene);
    const radius = ringRadius(scene.points.length);
    /** @type {(points: Point[]) => Spot[]} */
    const around = (points) => visiblePixels(frame, points).map(([x, y]) => [x, y, radius]);
    if (lit) painter.circles(around(support), { stroke: "accent", width: 10, opacity: 0.4 });
    const width = Math.min(1.75, radius / 7);
    /** @type {Mark["draw"]} */
    const draw = (own, [x, y], opacity) => own.circles([[x, y, radius]], { ...SUPPORT, width, opacity });
    repeatMark(
      painter,
      { key: `ring ${radius}`, reach: radius + 1, draw },
      visiblePixels(frame, support, radius),
    );
    painter.circles(around(idle), IDLE);
  },
  legend(scene) {
    const { support, idle } = ringed(scene);
    return [
      ...(support.length ? [entry(t("Support vector"), SUPPORT)] : []),
      ...(idle.length ? [entry(t("On the margin, α = 0"), IDLE)] : []),
    ];
  },
};
