// Which problems a layer, panel or tool can show.

/** @import { Kind } from "./types.js" */

/** @type {Kind[]} */
export const EVERY_KIND = ["binary", "multiclass", "regress", "novelty"];

/** @type {(part: {kinds?: Kind[]}, kind: Kind) => boolean} */
export const serves = ({ kinds = ["binary"] }, kind) => kinds.includes(kind);

/** @type {typeof serves} Among many classes a two-class panel stays within reach, and asks which machine to show. */
export const isWithinReach = (part, kind) =>
  serves(part, kind) || (kind === "multiclass" && serves(part, "binary"));
