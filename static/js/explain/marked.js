import { signal } from "../../vendor/signals.js";

/** The points that a cell or a row under the pointer counts. */
export const marked = signal(/** @type {number[]} */ ([]));

/** @param {() => number[]} indices */
export const marking = (indices) => ({
  on() {
    marked.value = indices();
  },
  off() {
    marked.value = [];
  },
});
