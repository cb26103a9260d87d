// Opens a shared link or a saved file, and keeps the visitor's own work within reach.

import { selected } from "../../core/focus.js";
import { t } from "../../core/i18n.js";
import { StateError } from "../../core/parse.js";
import { parseState } from "../../core/schema.js";
import { shelve } from "../../core/shelf.js";
import { replaceState, state } from "../../core/state.js";
import { sameJson } from "../../core/steady.js";
import { notify } from "../../ui/notices.js";
import { checkDataset } from "../dataset.js";
import { LINK, unpack } from "./link.js";

/** @import { State } from "../../core/types.js" */

const LARGEST_FILE_MB = 128;

/** @param {State} shared */
function swapIn(shared) {
  checkDataset(shared);
  const own = state.peek();
  const isAtRisk = own.points.length > 0 && !sameJson(own.points, shared.points);
  if (isAtRisk) shelve(own);
  selected.value = null;
  replaceState(shared);
  if (!isAtRisk) return;
  notify(t("Opened. The points that were here are kept under “Earlier work”."), {
    action: { label: t("Back to mine"), run: () => replaceState(own) },
  });
}

/**
 * @param {Promise<State>} shared
 * @param {(cause: string) => string} complaint
 */
async function open(shared, complaint) {
  try {
    swapIn(await shared);
  } catch (error) {
    if (!(error instanceof StateError)) throw error;
    notify(complaint(error.message), { sticky: true });
  }
}

async function openLink() {
  const { hash, pathname, search } = location;
  if (!LINK.test(hash)) return;
  // Or a reload would open the link again, over whatever the visitor has done since.
  history.replaceState(null, "", pathname + search);
  await open(unpack(hash), (cause) =>
    t("The link was not opened, and your points are unchanged. {cause}", { cause }),
  );
}

export function listenForLinks() {
  addEventListener("hashchange", openLink);
  openLink();
}

/** @param {File} file */
export async function isStateFile(file) {
  // A dropped folder cannot be read; the importer then says so.
  const start = await file
    .slice(0, 100)
    .text()
    .catch(() => "");
  return /^\s*\{\s*"/.test(start);
}

/** @param {File} file */
async function readState(file) {
  if (file.size > LARGEST_FILE_MB * 2 ** 20) {
    throw new StateError(t("It is larger than the limit of {limit} MB.", { limit: LARGEST_FILE_MB }));
  }
  const json = await new Response(file).json().catch(() => {
    throw new StateError(t("It is damaged or was cut short."));
  });
  if (!("version" in json))
    throw new StateError(t("It is JSON, but not a saved playground. Import data as CSV."));
  return parseState(json);
}

/** @param {File} file */
export const openStateFile = (file) =>
  open(readState(file), (cause) =>
    t("{file} was not opened, and your points are unchanged. {cause}", { file: file.name, cause }),
  );
