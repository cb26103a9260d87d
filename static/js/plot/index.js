// The default picture.

import { attention } from "./layers/attention.js";
import { axes, grid, scaleWarning } from "./layers/axes.js";
import { band, boundary, boundaryOverCrowd } from "./layers/boundary.js";
import { field } from "./layers/field.js";
import { meeting } from "./layers/meeting.js";
import { numbers, points } from "./layers/points.js";
import { rings } from "./layers/rings.js";
import { slack } from "./layers/slack.js";

/** @type {import("../core/types.js").Feature} */
export const plot = {
  layers: [
    field,
    band,
    grid,
    boundary,
    axes,
    slack,
    rings,
    points,
    boundaryOverCrowd,
    meeting,
    numbers,
    scaleWarning,
    attention,
  ],
};
