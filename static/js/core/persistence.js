// A reload loses nothing. Each tab keeps its own state, and a new tab opens on the last one saved.

import { effect } from "../../vendor/signals.js";
import { notify } from "../ui/notices.js";
import { t } from "./i18n.js";
import { revive } from "./revive.js";
import { parseState, VERSION } from "./schema.js";
import { loadShelf, shelve } from "./shelf.js";
import { history, resetState, state } from "./state.js";
import { sameJson } from "./steady.js";
import { read, write } from "./web-storage.js";

/** @import { Patch, State } from "./types.js" */

const KEY = "svm-playground.state";
const HISTORY_KEY = "svm-playground.history";
const SAVE_DELAY_MS = 300;
/** Undo steps survive a reload too, as many as hold this many points between them. */
const HISTORY_POINTS = 20_000;

/** @type {State | undefined} */
let saved;
/** What this tab last saw in the store that all tabs share. */
let lastShared = read("localStorage", KEY);
let unsaved = false;

/** Another tab has saved since this one did: its points go on the shelf and are not overwritten. */
function keepOtherTabsWork() {
  const shared = read("localStorage", KEY);
  const theirs = shared === lastShared ? null : revive(shared, parseState);
  if (theirs && !sameJson(theirs.points, saved?.points)) shelve(theirs);
}

function save() {
  if (state.peek() === saved) return;
  keepOtherTabsWork();
  saved = state.peek();
  const text = JSON.stringify(saved);
  const [inTab, inShared] = [write("sessionStorage", KEY, text), write("localStorage", KEY, text)];
  if (inShared) lastShared = text;
  const warned = unsaved;
  unsaved = !(inTab && inShared);
  if (!unsaved || warned) return;
  const warning = t(
    "The browser cannot store these points, so closing the page loses them. Export them first.",
  );
  notify(warning, { sticky: true });
}

/** @param {Patch[]} steps */
function latestSteps(steps) {
  let room = HISTORY_POINTS;
  const tooFar = steps.findLastIndex((step) => {
    room -= (step.points?.length ?? 0) * (step.points?.[0]?.features?.length ?? 1);
    return room < 0;
  });
  return steps.slice(tooFar + 1);
}

function saveAll() {
  save();
  const { past, future } = history.peek();
  const steps = { version: VERSION, past: latestSteps(past), future: latestSteps(future) };
  if (!write("sessionStorage", HISTORY_KEY, JSON.stringify(steps))) write("sessionStorage", HISTORY_KEY, "");
}

function restoreHistory() {
  try {
    const { version, past, future } = JSON.parse(read("sessionStorage", HISTORY_KEY) ?? "");
    for (const step of [...past, ...future]) parseState({ ...step, version });
    history.value = { past, future };
  } catch {
    // The points are intact without it.
  }
}

/**
 * Opens the saved state, and saves every change from now on.
 * @param {State} firstVisit
 */
export function startPersistence(firstVisit) {
  loadShelf();
  const ownText = read("sessionStorage", KEY);
  const own = revive(ownText, parseState);
  resetState(own ?? (ownText === lastShared ? null : revive(lastShared, parseState)) ?? firstVisit);
  saved = state.peek();
  if (own) {
    restoreHistory();
    lastShared = ownText;
  } else {
    write("sessionStorage", KEY, JSON.stringify(saved));
  }

  effect(() => {
    state.value;
    const timer = setTimeout(save, SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  });
  addEventListener("pagehide", saveAll);
  document.addEventListener("visibilitychange", saveAll);
  addEventListener("beforeunload", (event) => {
    save();
    if (unsaved) event.preventDefault();
  });
}
