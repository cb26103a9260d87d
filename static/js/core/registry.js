// What the features have added to the page.

import { computed, signal } from "../../vendor/signals.js";
import { toolId } from "./state.js";

/** @import { Feature } from "./types.js" */

export const installed = signal(/** @type {Feature[]} */ ([]));

/**
 * @template T
 * @param {(feature: Feature) => T[] | undefined} pick
 */
const gather = (pick) => computed(() => installed.value.flatMap((feature) => pick(feature) ?? []));

const unordered = gather((feature) => feature.layers);
export const layers = computed(() => unordered.value.toSorted((a, b) => a.order - b.order));
export const tools = gather((feature) => feature.tools);
export const panels = gather((feature) => feature.panels);
export const presets = gather((feature) => feature.presets);
export const actions = gather((feature) => feature.actions);
export const controls = gather((feature) => feature.controls);
export const hooks = gather((feature) => feature.hooks);

export const activeTool = computed(() => tools.value.find(({ id }) => id === toolId.value) ?? tools.value[0]);
