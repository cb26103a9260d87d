// The panels that read the answer. Their views are fetched when one is first opened.

import { t } from "../../core/i18n.js";
import { lazy } from "../../ui/lazy.js";
import "./slots.js";

/** @import { Panel } from "../../core/types.js" */

const views = lazy(() => import("./views.js"));

/** @type {Pick<Panel, "group" | "kinds">} */
const OF_ONE_MACHINE = { group: "theory", kinds: ["binary", "regress", "novelty"] };

/** @type {Panel[]} */
export const panels = [
  {
    id: "points",
    title: t("Points"),
    ...OF_ONE_MACHINE,
    render: () => views.view((own) => own.pointsView()),
  },
  {
    id: "problem",
    title: t("Primal & dual"),
    ...OF_ONE_MACHINE,
    render: () => views.view((own) => own.problemView()),
  },
  { id: "loss", title: t("Loss"), ...OF_ONE_MACHINE, render: () => views.view((own) => own.lossView()) },
];
