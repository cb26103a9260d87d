// What a browser keeps of a room.

import { read, write } from "../core/web-storage.js";

/** @import { Area } from "../core/web-storage.js" */

/**
 * @param {string} key
 * @param {Area} [area]
 * @returns {any} Null if there is nothing readable.
 */
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(read(area, key) ?? "");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown, area?: Area) => boolean} */
export const keep = (key, value, area = "localStorage") => write(area, key, JSON.stringify(value));

/** Plain HTTP has no `crypto.randomUUID`. */
export const randomId = (bytes = 16) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
