// Browser storage can be full, or forbidden so that even naming it throws.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * An embed sits in someone else's slides, so it forbids itself the visitor's storage.
 * @param {Area} area
 */
function storageOf(area) {
  if (globalThis.document?.documentElement?.dataset?.layout === "embed") throw new Error("No storage.");
  return window[area];
}

/**
 * @param {Area} area
 * @param {string} key
 */
export function read(area, key) {
  try {
    return storageOf(area).getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {string} value
 * @returns {boolean} Whether it was stored.
 */
export function write(area, key, value) {
  try {
    storageOf(area).setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 */
export function remove(area, key) {
  if (read(area, key) !== null) storageOf(area).removeItem(key);
}

/** @param {Area} area */
export function keysOf(area) {
  try {
    return Object.keys(storageOf(area));
  } catch {
    return [];
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @returns {any} The JSON that is stored there. Null if there is nothing readable.
 */
export function recall(area, key) {
  try {
    return JSON.parse(read(area, key) ?? "");
  } catch {
    return null;
  }
}

/** @type {(area: Area, key: string, json: unknown) => boolean} */
export const keep = (area, key, json) => write(area, key, JSON.stringify(json));

/**
 * Empty unless a JSON list is stored there.
 * @param {Area} area
 * @param {string} key
 * @returns {unknown[]}
 */
export function readList(area, key) {
  const list = recall(area, key);
  return Array.isArray(list) ? list : [];
}
