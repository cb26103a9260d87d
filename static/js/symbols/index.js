// Every symbol of the theory, made visible: layers, the Probe and My line tools, and three panels.

import { announceAtRest } from "./announce.js";
import { alpha } from "./layers/alpha.js";
import { bRange } from "./layers/b-range.js";
import { ghost, rememberBoundaries } from "./layers/ghost.js";
import { bridge, hulls, sharedPlace } from "./layers/hulls.js";
import { normal } from "./layers/normal.js";
import { wSum } from "./layers/w-sum.js";
import { width } from "./layers/width.js";
import { myBoundary, myHandles, myHints, myNormal, myRegions } from "./my-line/layers.js";
import { concealWhileTrying } from "./my-line/line.js";
import { myLineSentence, myLineTool } from "./my-line/tool.js";
import { panels } from "./panels/index.js";
import { probeLines, probeMarker } from "./probe/layer.js";
import { probeSentence } from "./probe/readout.js";
import { probe } from "./probe/tool.js";

/** @type {import("../core/types.js").Feature} */
export const symbols = {
  layers: [
    normal,
    width,
    alpha,
    wSum,
    hulls,
    bridge,
    sharedPlace,
    ghost,
    bRange,
    probeLines,
    probeMarker,
    myRegions,
    myBoundary,
    myNormal,
    myHints,
    myHandles,
  ],
  tools: [probe, myLineTool],
  panels,
  start() {
    rememberBoundaries();
    concealWhileTrying();
    [probeSentence, myLineSentence].forEach(announceAtRest);
  },
};
