// What a student has typed into each exercise. Each has a key of its own, so tabs cannot overwrite another's.

import * as storage from "../core/web-storage.js";

/** @import { Answer } from "./types.js" */
/** @typedef {{answer: Answer, hints: number, checked: boolean, shown: boolean, solved: boolean}} Draft */

const PREFIX = "svm-playground.practice.1";

/**
 * @template T
 * @param {string} name
 * @param {T} blank
 * @returns {T}
 */
export const recall = (name, blank) => ({ ...blank, ...storage.recall("localStorage", `${PREFIX}/${name}`) });

/** @type {(name: string, value: object) => boolean} */
export const keep = (name, value) => storage.keep("localStorage", `${PREFIX}/${name}`, value);

/** @type {(kind: string, seed: string) => Draft} */
export const draftOf = (kind, seed) =>
  recall(`${kind}/${seed}`, { answer: {}, hints: 0, checked: false, shown: false, solved: false });

/** @type {(kind: string, seed: string, draft: Draft) => boolean} */
export const keepDraft = (kind, seed, draft) => keep(`${kind}/${seed}`, draft);

/** @type {(kind: string) => {seed: string | null, solved: number}} The exercise last opened, and a count. */
export const progressOf = (kind) => recall(kind, { seed: null, solved: 0 });
