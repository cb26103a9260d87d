// The plot takes its colours from the style sheet, so that each is defined once.

import { computed, effect, signal } from "../../vendor/signals.js";
import { computedJson } from "../core/json.js";
import { CLASS_COLORS, lookOfSide } from "./looks.js";

/** @import { Color, Palette } from "../core/types.js" */
/** @typedef {"light" | "dark"} Scheme */

/** @type {Color[]} */
const COLORS = [
  "ink",
  "muted",
  "grid",
  "surface",
  "band",
  "slack",
  "accent",
  "good",
  "warn",
  "opposite",
  "positive",
  "negative",
  "grey",
  ...CLASS_COLORS,
];

/** `positive` and `negative` are the colours of the two classes on show, on the plot and in the panels. */
const sides = computedJson(() => ({ positive: lookOfSide(1).color, negative: lookOfSide(-1).color }));

/** @param {HTMLElement} element */
function colorSides(element) {
  for (const [side, color] of Object.entries(sides.value))
    element.style.setProperty(`--${side}`, `var(--${color})`);
}

effect(() => colorSides(document.documentElement));

/**
 * Gives an element a theme of its own while it is read.
 * @template T
 * @param {HTMLElement} element
 * @param {Scheme} scheme
 * @param {() => T} read
 */
export function inScheme(element, scheme, read) {
  element.classList.add(scheme);
  colorSides(element);
  const found = read();
  element.classList.remove(scheme);
  for (const side of Object.keys(sides.value)) element.style.removeProperty(`--${side}`);
  return found;
}

/**
 * @param {Scheme} scheme
 * @returns {Palette}
 */
export function readPalette(scheme) {
  const probe = document.documentElement.appendChild(document.createElement("span"));
  const entries = inScheme(probe, scheme, () =>
    COLORS.map((name) => {
      probe.style.color = `var(--${name})`;
      return [name, getComputedStyle(probe).color];
    }),
  );
  probe.remove();
  return Object.fromEntries(entries);
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(prefersDark.matches);
prefersDark.addEventListener("change", () => {
  isDark.value = prefersDark.matches;
});

export const palette = computed(() => readPalette(isDark.value ? "dark" : "light"));

/** @param {string} color As a palette holds it: "rgb(r, g, b)". */
export const channels = (color) => (color.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
