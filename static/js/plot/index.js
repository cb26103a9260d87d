// The default picture.

import { attention, tag } from "./layers/attention.js";
import { axes, grid, scaleWarning } from "./layers/axes.js";
import { band, boundary, boundaryOverCrowd, curve } from "./layers/boundary.js";
import { field } from "./layers/field.js";
import { meeting } from "./layers/meeting.js";
import { mistakes } from "./layers/mistakes.js";
import { outside } from "./layers/outside.js";
import { overlays } from "./layers/overlays.js";
import { numbers, points } from "./layers/points.js";
import { machineLines, undecided } from "./layers/regions.js";
import { rings } from "./layers/rings.js";
import { slack } from "./layers/slack.js";
import { tube, tubeGauge, tubeHandles } from "./layers/tube.js";

/** @type {import("../core/types.js").Feature} */
export const plot = {
  layers: [
    field,
    band,
    tube,
    undecided,
    grid,
    machineLines,
    boundary,
    curve,
    overlays,
    axes,
    tubeGauge,
    outside,
    tubeHandles,
    slack,
    meeting,
    rings,
    points,
    boundaryOverCrowd,
    mistakes,
    numbers,
    scaleWarning,
    tag,
    attention,
  ],
};
