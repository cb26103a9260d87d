// The message that the student types. It is part of the state, so a reload, a link or a lesson's step has it.

import { signal } from "../../../vendor/signals.js";
import { text } from "../../core/parse.js";
import { defineSlot } from "../../core/state.js";

export const LONGEST_MESSAGE = 400;

export const messageSlot = defineSlot(
  "message",
  { text: "" },
  { text: text(LONGEST_MESSAGE) },
  { ofData: true },
);

/** Its f and each known word's pull, while they are shown. A lesson's goals read them. */
export const messageFigures = signal(/** @type {{decision: number, pulls: number[]} | null} */ (null));
