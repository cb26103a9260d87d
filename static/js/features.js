// Everything that adds layers, tools, panels, presets or actions to the page, in the order shown.

import { editing } from "./controls/point-tools.js";
import { data } from "./data/index.js";
import { depictions } from "./depictions/index.js";
import { explain, whyTheMargin } from "./explain/index.js";
import { exporting } from "./exporting/index.js";
import { lab } from "./lab/index.js";
import { plot } from "./plot/index.js";
import { requestedView } from "./plot/requested-view.js";
import { presets } from "./presets/index.js";
import { symbols } from "./symbols/index.js";
import { myAlphaFeature } from "./symbols/my-alpha/index.js";
import { offerToResend } from "./ui/slow-requests.js";

/** @type {import("./core/types.js").Feature[]} */
export const features = [
  plot,
  { hooks: [requestedView], start: offerToResend },
  editing,
  presets,
  data,
  exporting,
  symbols,
  myAlphaFeature,
  explain,
  lab,
  whyTheMargin,
  depictions,
];
