// Earlier work: states that something else was about to replace, kept within reach.

import { signal } from "../../vendor/signals.js";
import { notify } from "../ui/notices.js";
import { t } from "./i18n.js";
import { listOf } from "./parse.js";
import { revive } from "./revive.js";
import { parseState } from "./schema.js";
import { sameJson } from "./steady.js";
import { read, write } from "./web-storage.js";

/** @import { State } from "./types.js" */

const KEY = "svm-playground.shelf";
const CAPACITY = 8;

/** The newest comes first. */
export const shelf = signal(/** @type {State[]} */ ([]));

function stored() {
  const states = revive(read("localStorage", KEY), (json) => listOf(parseState)(json, "shelf"));
  // Damage is reported once, and not at every visit.
  if (!states) write("localStorage", KEY, "[]");
  return states ?? [];
}

export function loadShelf() {
  shelf.value = stored();
  addEventListener("storage", (event) => {
    if (event.key === KEY) shelf.value = stored();
  });
}

/** @param {State} state */
export function shelve(state) {
  if (state.points.length === 0) return;
  const others = shelf.peek().filter(({ points }) => !sameJson(points, state.points));
  shelf.value = [state, ...others].slice(0, CAPACITY);
  if (!write("localStorage", KEY, JSON.stringify(shelf.peek()))) {
    notify(
      t("The browser has no room for your earlier work, so it is kept only until this tab is reloaded."),
    );
  }
}
