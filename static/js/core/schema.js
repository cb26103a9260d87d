// The format of the state, wherever it is kept: browser storage, links, files and lessons.

import { t } from "./i18n.js";
import * as parse from "./parse.js";

/** @import { Parser } from "./parse.js" */
/** @import { Pair, Penalty, Point, State } from "./types.js" */

export const VERSION = 1;
export const MAX_POINTS = 200_000;
/** Differences and squares of coordinates up to this size stay finite. */
export const MAX_COORDINATE = 1e100;

/** @type {Map<string, {parser: Parser<object>, ofData: boolean}>} */
export const slotFormats = new Map();

/** @returns {State} */
export function emptyState() {
  return {
    version: VERSION,
    points: [],
    settings: { C: "inf", kernel: "linear", gamma: 0.5, degree: 2, coef0: 1 },
    names: { x: "", y: "", positive: "", negative: "" },
    view: { x: [-5, 5], y: [-4.5, 4.5], equal: true },
    layers: {},
    tool: "positive",
    panel: null,
    slots: {},
  };
}

const defaults = emptyState();
export const coordinate = parse.number(-MAX_COORDINATE, MAX_COORDINATE);
export const weight = parse.number(0);
const name = parse.text();

/** @type {Parser<number>} */
function positive(value, path) {
  const number = parse.number()(value, path);
  if (number <= 0) throw parse.wrong(path, t("above 0"));
  return number;
}

/** @type {Parser<Penalty>} */
const penalty = (value, path) => (value === "inf" ? value : positive(value, path));

export const settingParsers = {
  C: penalty,
  kernel: parse.oneOf("linear", "poly", "rbf"),
  gamma: positive,
  degree: parse.integer(1, 10),
  coef0: parse.number(0),
};

/** @type {Parser<Pair>} */
function interval(value, path) {
  const [low, high] = parse.pair(parse.number(-1e3 * MAX_COORDINATE, 1e3 * MAX_COORDINATE))(value, path);
  if (low >= high) throw parse.wrong(path, t("a lower number and then a higher one"));
  return [low, high];
}

/** @type {Parser<Point>} */
const point = parse.record(
  {
    x: coordinate,
    y: coordinate,
    label: parse.oneOf(1, -1),
    weight,
    features: parse.listOf(parse.number()),
  },
  { weight: 1, features: undefined },
);

const slots = parse.mapOf((value, path, id) => {
  const format = slotFormats.get(id);
  if (!format) throw parse.unknownField(path);
  return parse.nullable(format.parser)(value, path);
});

/** @type {Parser<State>} */
const wholeState = parse.record(
  {
    version: parse.integer(1, VERSION),
    points: parse.listOf(point, MAX_POINTS),
    settings: parse.record(settingParsers, defaults.settings),
    names: parse.record({ x: name, y: name, positive: name, negative: name }, defaults.names),
    view: parse.record({ x: interval, y: interval, equal: parse.flag }, { equal: true }),
    layers: parse.mapOf(parse.flag),
    tool: name,
    panel: parse.nullable(name),
    slots,
  },
  defaults,
);

/**
 * Turns untrusted JSON into a state, or throws a StateError that names the cause.
 * @param {unknown} json
 */
export function parseState(json) {
  const { version } = parse.object(json, "state");
  if (typeof version !== "number") throw parse.wrong("state.version", t("a number"));
  if (version > VERSION) {
    throw new parse.StateError(
      t("This was saved by a newer SVM Playground (format {version}).", { version }),
    );
  }
  return wholeState(json, "state");
}
