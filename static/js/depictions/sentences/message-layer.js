// Where the student's message stands in the projection. Its f gives only its place across, so it is a line.

import { t } from "../../core/i18n.js";
import { labelNear, RANK } from "../../plot/labels.js";
import { segment } from "../../plot/shapes.js";
import { messageFigures } from "./message.js";

const [EDGE, LABEL_HEIGHT] = [4, 48];

/** @type {import("../../core/types.js").Layer} */
export const messageLayer = {
  id: "message",
  order: 69,
  applies: ({ model }) => messageFigures.value !== null && Boolean(model?.w?.[0]),
  draw(painter, { model }, frame) {
    const [across] = frame.toPixel([Number(messageFigures.value?.decision) / Number(model?.w?.[0]), 0]);
    const x = Math.min(Math.max(across, EDGE), frame.width - EDGE);
    if (x === across)
      painter.path([segment(x, 0, x, frame.height)], { stroke: "accent", width: 2.5, dash: [0.1, 6] });
    const name = t("Your message");
    const text = x === across ? name : x < across ? `${name} →` : `← ${name}`;
    const style = { color: /** @type {const} */ ("accent"), bold: true, rank: RANK.needed };
    labelNear(painter, frame, text, [x, LABEL_HEIGHT], x > frame.width / 2 ? 180 : 0, style);
  },
};
