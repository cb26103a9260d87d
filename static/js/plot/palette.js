// The plot takes its colours from the style sheet, so that each is defined once.

import { signal } from "../../vendor/signals.js";

/** @import { Color, Palette } from "../core/types.js" */

/** @type {Color[]} */
const COLORS = ["ink", "muted", "grid", "surface", "positive", "negative", "band", "slack", "accent", "good"];

/**
 * @param {"light" | "dark"} [scheme] By default, the one on the screen.
 * @returns {Palette}
 */
export function readPalette(scheme) {
  const probe = document.documentElement.appendChild(document.createElement("span"));
  probe.className = scheme ?? "";
  const entries = COLORS.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(entries);
}

export const palette = signal(readPalette());

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  palette.value = readPalette();
});

/** @param {string} color As a palette holds it: "rgb(r, g, b)". */
export const channels = (color) => (color.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
