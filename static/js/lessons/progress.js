// Which steps the student has finished. It is kept in this browser, apart from their own points.

import { batch, signal } from "../../vendor/signals.js";
import * as parse from "../core/parse.js";
import { read, recall, write } from "../core/web-storage.js";

const KEY = "svm-playground:lesson-progress";
const FORGOTTEN_KEY = "svm-playground:lessons-forgotten";
const VERSION = 1;

const format = parse.record({ version: parse.integer(1, VERSION), done: parse.listOf(parse.text()) });

/** Each entry is "lesson#step", in the order in which they were first finished. */
function load() {
  try {
    return new Set(format(recall("localStorage", KEY), "progress").done);
  } catch {
    return new Set(/** @type {string[]} */ ([]));
  }
}

const done = signal(load());

/** When progress was last forgotten. Work on a step from before then no longer counts, in any tab. */
export const forgottenAt = signal(read("localStorage", FORGOTTEN_KEY));

function reload() {
  batch(() => {
    done.value = load();
    forgottenAt.value = read("localStorage", FORGOTTEN_KEY);
  });
}

/** @param {Set<string>} steps */
function store(steps) {
  done.value = steps;
  write("localStorage", KEY, JSON.stringify({ version: VERSION, done: [...steps] }));
}

/** @type {(lesson: string, step: string) => boolean} */
export const isDone = (lesson, step) => done.value.has(`${lesson}#${step}`);

/** @type {(lesson: string, step: string) => void} */
export const markDone = (lesson, step) => store(new Set([...done.peek(), ...load(), `${lesson}#${step}`]));

export const doneSteps = () => [...done.value];

export function forgetProgress() {
  forgottenAt.value = String(Date.now());
  write("localStorage", FORGOTTEN_KEY, forgottenAt.value);
  store(new Set());
}

// Another tab, or the page that the Back button has just left, may have got further.
addEventListener("storage", ({ key }) => {
  if (key === KEY || key === FORGOTTEN_KEY) reload();
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) reload();
});
