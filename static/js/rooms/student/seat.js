// The room that this browser is in, and the student's view of it.

import { signal } from "../../../vendor/signals.js";
import { recall } from "../../core/web-storage.js";
import { SEAT } from "../entry.js";

/** @import { Member, StudentView } from "../types.js" */

/** Seats in other rooms stay, under this and their code, for a student who takes two courses. */
export const SEAT_IN = `${SEAT}:`;

/** The serial of the last stage that this tab went to, so that a student who walks on is not pulled back. */
export const FOLLOWED = "svm-playground.room.followed";

/** @type {Member} */
export const seat = recall("localStorage", SEAT);
export const view = signal(/** @type {StudentView | null} */ (null));
