// Bringing data in.

import { t } from "../core/i18n.js";
import { controls } from "./controls.js";
import { DATA_ICONS } from "./icons.js";
import { listenForFiles } from "./importing/drop-and-paste.js";
import { importer } from "./importing/opener.js";
import { presets } from "./presets.js";
import { followPicture, projection } from "./projection.js";
import { listenForLinks } from "./sharing/opening.js";

/** @type {import("../core/types.js").Feature} */
export const data = {
  presets,
  controls,
  hooks: [projection],
  actions: [
    {
      id: "import",
      title: t("Import"),
      icon: DATA_ICONS.import,
      run: () => importer.run((dialog) => dialog.showImport()),
    },
  ],
  start({ persist }) {
    followPicture();
    // A lesson's points are not the user's own, to be replaced by a file or a link.
    if (!persist) return;
    listenForFiles();
    listenForLinks();
  },
};
