// A row that the student has made, such as a drawn digit or a typed message.

import { signal } from "../../vendor/signals.js";

/** The class that the model gives the student's row, while it is shown. A lesson's goals read it. */
export const trialLabel = signal(/** @type {number | null} */ (null));

/** Goes up when the student's drawing is to be wiped, as when a lesson's step begins. */
export const wipeCount = signal(0);
