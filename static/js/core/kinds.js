// Which problems a layer, panel or tool can show.

/** @import { Kind } from "./types.js" */

/** @type {Kind[]} */
export const EVERY_KIND = ["binary", "multiclass", "regress", "novelty"];

/** @type {(part: {kinds?: Kind[]}, kind: Kind) => boolean} */
export const serves = ({ kinds = ["binary"] }, kind) => kinds.includes(kind);
