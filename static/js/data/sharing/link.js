// The state as the part of a link after #, which a browser never sends to the server.
//
// Version 1 is "#v1=" and then JSON, deflated (zlib, whose checksum shows damage) and in base64url. The JSON is
// the state with its points turned into columns, which pack smaller, and with null for an x or y that follows
// from the features.

import { t } from "../../core/i18n.js";
import * as parse from "../../core/parse.js";
import { parseState, VERSION } from "../../core/schema.js";
import { datasetOf, scaled } from "../dataset.js";

/** @import { State } from "../../core/types.js" */
/** @import { Dataset } from "../dataset.js" */

export const LINK = /^#v(\d+)=(.*)$/;
/** Browsers take more, but mail and chat programs cut a longer link. */
const LONGEST_LINK = 16_000;
const MOST_UNPACKED_BYTES = 500_000;
/** Deflate packs at most about a thousand to one, so a piece this long unpacks to a megabyte at worst. */
const PIECE = 1024;

const tooLarge = () => new parse.StateError(t("It holds far more than a link of the playground can."));
const damaged = () =>
  new parse.StateError(t("It is damaged or was cut short. Ask for the whole link again."));

/**
 * Where a point with these features lies, unless it has been moved.
 * @type {(data: Dataset, features: number[] | undefined, axis: number) => number | undefined}
 */
const placeOf = (data, features, axis) =>
  features && scaled(data, data.shown[axis], features[data.shown[axis]]);

/** @param {State} state */
function toColumns(state) {
  const data = datasetOf(state);
  const { points } = state;
  const [x, y] = /** @type {const} */ (["x", "y"]).map((key, axis) =>
    points.map((point) => (point[key] === placeOf(data, point.features, axis) ? null : point[key])),
  );
  const firstRow = points.find((point) => point.features)?.features ?? [];
  const features = firstRow.map((_, k) => points.map((point) => point.features?.[k]));
  const [label, weight] = [points.map((point) => point.label), points.map((point) => point.weight)];
  return { ...state, points: { x, y, label, weight, features } };
}

const column = parse.listOf(parse.nullable(parse.number()));
const pointColumns = parse.record({
  x: column,
  y: column,
  label: column,
  weight: column,
  features: parse.listOf(column),
});

/** @param {unknown} json */
function fromColumns(json) {
  const { points: written, ...rest } = parse.object(json, "state");
  const data = datasetOf(parseState(rest));
  const { x, y, label, weight, features } = pointColumns(written, "state.points");
  if ([x, y, weight, ...features].some(({ length }) => length !== label.length)) throw damaged();
  const points = label.map((_, i) => {
    const values = features.flatMap((values) => values[i] ?? []);
    const row = values.length ? values : undefined;
    const place = { x: x[i] ?? placeOf(data, row, 0), y: y[i] ?? placeOf(data, row, 1) };
    return { ...place, label: label[i], weight: weight[i], features: row };
  });
  return { ...rest, points };
}

/**
 * Null when the state is too large for a link.
 * @param {State} state
 */
export async function pack(state) {
  const json = new Blob([JSON.stringify(toColumns(state))]);
  if (json.size > MOST_UNPACKED_BYTES) return null;
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const hash = `#v${VERSION}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return hash.length > LONGEST_LINK ? null : hash;
}

/** @param {string} base64url */
async function inflate(base64url) {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const packed = new ReadableStream({
    start(controller) {
      for (let at = 0; at < bytes.length; at += PIECE) controller.enqueue(bytes.subarray(at, at + PIECE));
      controller.close();
    },
  });
  const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MOST_UNPACKED_BYTES) throw tooLarge();
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}

/**
 * Throws a StateError that names the cause.
 * @param {string} hash
 */
export async function unpack(hash) {
  const [, version, payload] = LINK.exec(hash) ?? [];
  if (Number(version) !== VERSION) parseState({ version: Number(version) });
  if (hash.length > LONGEST_LINK) throw tooLarge();
  try {
    // A link at the end of a sentence often takes its punctuation along.
    return parseState(fromColumns(JSON.parse(await inflate(payload.replace(/[.,;:!?)]+$/, "")))));
  } catch (error) {
    if (error instanceof parse.StateError) throw error;
    throw damaged();
  }
}
