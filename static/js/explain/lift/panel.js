// The lift and the Gram matrix: two ways to see a feature space.

import { t } from "../../core/i18n.js";
import { EVERY_KIND } from "../../core/kinds.js";
import { views } from "../lazy-views.js";
import { liftSlot } from "./lifted.js";

/** @type {import("../../core/types.js").Panel} */
export const liftPanel = {
  id: "lift",
  title: t("3-D lift"),
  group: "kernel",
  kinds: EVERY_KIND,
  tabs: [
    {
      id: "lift",
      kinds: ["binary"],
      title: t("3-D lift"),
      isChosen: () => liftSlot.value.view !== "gram",
      patch: () => liftSlot.patch({ view: "decision" }),
    },
    {
      id: "gram",
      kinds: EVERY_KIND,
      title: t("Gram matrix"),
      isChosen: () => liftSlot.value.view === "gram",
      patch: () => liftSlot.patch({ view: "gram" }),
    },
  ],
  render: () => views.view((own) => (liftSlot.value.view === "gram" ? own.gramView() : own.liftView())),
};
