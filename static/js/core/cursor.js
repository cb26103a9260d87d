import { signal } from "../../vendor/signals.js";

/** Where Enter acts on the plot, in data units; null while the mouse or a finger is in charge. */
export const keyboardCursor = signal(/** @type {import("./types.js").Pair | null} */ (null));
