import { signal } from "../../vendor/signals.js";

/** The points that a cell or a row under the pointer counts. */
export const pointedAt = signal(/** @type {number[]} */ ([]));

/** @param {() => number[]} indices */
export const marking = (indices) => ({
  on() {
    pointedAt.value = indices();
  },
  off() {
    pointedAt.value = [];
  },
});
