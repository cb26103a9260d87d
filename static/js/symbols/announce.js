import { effect } from "../../vendor/signals.js";
import { announce } from "../core/announce.js";

const PAUSE_MS = 500;

/**
 * Tells a screen reader a sentence once it has stopped changing.
 * @param {import("../../vendor/signals.js").ReadonlySignal<string | null>} sentence
 */
export function announceAtRest(sentence) {
  effect(() => {
    const text = sentence.value;
    if (!text) return;
    const timer = setTimeout(() => announce(text), PAUSE_MS);
    return () => clearTimeout(timer);
  });
}
