// The lab: test a model, tune it, compare it with others, and predict with it.

import { t } from "../core/i18n.js";
import { EVERY_KIND } from "../core/kinds.js";
import { lazy } from "../ui/lazy.js";
import { overlays, sharedLayer } from "./overlays.js";
import { scoreFigures } from "./summary.js";
import { thresholdLayer } from "./threshold.js";
import { startSearching } from "./tuning/search.js";

/** @import { Feature, Panel } from "../core/types.js" */

const panels = lazy(() => import("./panels.js"));

/** @type {(id: string, title: string, view: keyof typeof import("./panels.js")) => Panel} */
const panel = (id, title, view) => ({
  id,
  title,
  group: "test",
  kinds: EVERY_KIND,
  render: () => panels.view((module) => module[view]()),
});

/** @type {Feature} */
export const lab = {
  panels: [
    panel("scores", t("Test"), "testPanel"),
    panel("generalising", t("Cross-validation"), "tuningPanel"),
    panel("compare", t("Compare"), "comparePanel"),
  ],
  controls: [{ id: "scores", section: "result", render: scoreFigures }],
  layers: [thresholdLayer, sharedLayer],
  overlays: [overlays],
  start: startSearching,
};
