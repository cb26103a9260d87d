// Rows of word counts as sentences: the depiction, and the panel to write in.

import { t } from "../../core/i18n.js";
import { WITH_CLASSES } from "../../core/kinds.js";
import { depiction } from "../../core/registry.js";
import { columns } from "../../core/state.js";
import { lazy } from "../../ui/lazy.js";
import { rowSentence } from "./sentence.js";
import { wordsEachWay } from "./word-bars.js";

/** @import { Depiction, Panel } from "../../core/types.js" */

const writing = lazy(() => import("./write-panel.js"));

/** @type {Depiction} */
export const sentences = {
  id: "sentences",
  applies: () => Boolean(columns.value.words),
  row: rowSentence,
  weights: wordsEachWay,
  trial: "write",
  beginTrial: () => writing.run((module) => module.focusMessage()),
};

/** @type {Panel} */
export const writePanel = {
  id: "write",
  title: t("Write a message"),
  tabs: [{ id: "write", title: t("Write") }],
  group: "examples",
  kinds: WITH_CLASSES,
  applies: () => depiction.value === sentences,
  render: () => writing.view((module) => module.writePanel(writePanel.title)),
};
