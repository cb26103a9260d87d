// Small parsers that turn untrusted JSON into typed values, or say which field is wrong.

import { num } from "./format.js";
import { t } from "./i18n.js";

/**
 * @template T
 * @typedef {(value: unknown, path: string) => T} Parser
 */

/** Keys name the page's own parts, such as layers, of which there are a few dozen. */
const MOST_KEYS = 1000;

export class StateError extends Error {}

/**
 * @param {string} path
 * @param {string} expected
 */
export function wrong(path, expected) {
  return new StateError(t("{field} must be {expected}.", { field: path.slice(0, 80), expected }));
}

/** @returns {Parser<number>} */
export function number(min = -Number.MAX_VALUE, max = Number.MAX_VALUE) {
  return (value, path) => {
    if (typeof value !== "number" || !Number.isFinite(value)) throw wrong(path, t("a number"));
    if (value < min) throw wrong(path, t("at least {min}", { min: num(min) }));
    if (value > max) throw wrong(path, t("at most {max}", { max: num(max) }));
    return value;
  };
}

/** @type {Parser<number>} */
export function positive(value, path) {
  const parsed = number()(value, path);
  if (parsed <= 0) throw wrong(path, t("above 0"));
  return parsed;
}

/**
 * @param {number} min
 * @param {number} max
 * @returns {Parser<number>}
 */
export function integer(min, max) {
  const inRange = number(min, max);
  return (value, path) => {
    if (!Number.isInteger(value)) throw wrong(path, t("a whole number"));
    return inRange(value, path);
  };
}

/** @returns {Parser<string>} */
export function text(maxLength = 1000) {
  return (value, path) => {
    if (typeof value === "string" && value.length <= maxLength) return value;
    throw wrong(path, t("a text of at most {n} characters", { n: maxLength }));
  };
}

/** @type {Parser<boolean>} */
export function flag(value, path) {
  if (typeof value === "boolean") return value;
  throw wrong(path, t("true or false"));
}

/**
 * @template {string | number} const T
 * @param {T[]} choices
 * @returns {Parser<T>}
 */
export function oneOf(...choices) {
  return (value, path) => {
    const choice = choices.find((candidate) => candidate === value);
    if (choice === undefined) throw wrong(path, t("one of {choices}", { choices: choices.join(", ") }));
    return choice;
  };
}

/**
 * @template T
 * @param {Parser<T>} item
 * @returns {Parser<T[]>}
 */
export function listOf(item, max = Infinity) {
  return (value, path) => {
    if (!Array.isArray(value)) throw wrong(path, t("a list"));
    if (value.length > max) throw wrong(path, t("a list of at most {n} items", { n: max }));
    return value.map((entry, index) => item(entry, `${path}[${index}]`));
  };
}

/**
 * @template T
 * @param {Parser<T>} item
 * @returns {Parser<[T, T]>}
 */
export function pair(item) {
  return (value, path) => {
    if (!Array.isArray(value) || value.length !== 2) throw wrong(path, t("a list of two items"));
    return [item(value[0], `${path}[0]`), item(value[1], `${path}[1]`)];
  };
}

/**
 * @template T
 * @param {Parser<T>} parser
 * @returns {Parser<T | null>}
 */
export function nullable(parser) {
  return (value, path) => (value === null ? null : parser(value, path));
}

/** @type {Parser<Record<string, unknown>>} */
export function object(value, path) {
  if (typeof value !== "object" || !value || Array.isArray(value)) throw wrong(path, t("an object"));
  return /** @type {Record<string, unknown>} */ (value);
}

/**
 * An object with keys of any name.
 * @template T
 * @param {(value: unknown, path: string, key: string) => T} item
 * @returns {Parser<Record<string, T>>}
 */
export function mapOf(item) {
  return (value, path) => {
    const entries = Object.entries(object(value, path));
    if (entries.length > MOST_KEYS) throw wrong(path, t("an object of at most {n} fields", { n: MOST_KEYS }));
    return Object.fromEntries(entries.map(([key, entry]) => [key, item(entry, `${path}.${key}`, key)]));
  };
}

/** @param {string} path */
export function unknownField(path) {
  return new StateError(t("{field} is not a known field.", { field: path.slice(0, 80) }));
}

/**
 * An object with these fields and no others. A field with a default may be missing.
 * @template {object} T
 * @param {{[K in keyof T]: Parser<T[K]>}} fields
 * @param {Partial<NoInfer<T>>} [defaults]
 * @returns {Parser<T>}
 */
export function record(fields, defaults = {}) {
  const keys = /** @type {(keyof T & string)[]} */ (Object.keys(fields));
  return (value, path) => {
    const given = object(value, path);
    for (const key in given) if (!Object.hasOwn(fields, key)) throw unknownField(`${path}.${key}`);
    /** @type {Partial<T>} */
    const parsed = {};
    for (const key of keys) {
      const useDefault = given[key] === undefined && key in defaults;
      const field = useDefault ? defaults[key] : fields[key](given[key], `${path}.${key}`);
      if (field !== undefined) parsed[key] = field;
    }
    return /** @type {T} */ (parsed);
  };
}
