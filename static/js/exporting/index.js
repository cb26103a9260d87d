// Taking the result away: as a file, or as a link.

import { t } from "../core/i18n.js";
import { DATA_ICONS } from "../data/icons.js";
import { lazy } from "../ui/lazy.js";

const exporter = lazy(() => import("./dialog.js"));
const sharer = lazy(() => import("../data/sharing/dialog.js"));

/** @type {import("../core/types.js").Feature} */
export const exporting = {
  actions: [
    {
      id: "export",
      title: t("Export"),
      icon: DATA_ICONS.export,
      run: () => exporter.run((dialog) => dialog.showExport()),
    },
    {
      id: "share",
      title: t("Share"),
      icon: DATA_ICONS.share,
      run: () => sharer.run((dialog) => dialog.showShare()),
    },
  ],
};
