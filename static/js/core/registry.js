// What the features have added to the page.

import { computed, signal } from "../../vendor/signals.js";
import { isWithinReach, serves } from "./kinds.js";
import { isPlanar, kind, toolId } from "./state.js";

/** @import { Feature } from "./types.js" */

export const installed = signal(/** @type {Feature[]} */ ([]));

/**
 * @template T
 * @param {(feature: Feature) => T[] | undefined} pick
 */
const gather = (pick) => computed(() => installed.value.flatMap((feature) => pick(feature) ?? []));

export const allLayers = gather((feature) => feature.layers);
export const allTools = gather((feature) => feature.tools);
export const allPanels = gather((feature) => feature.panels);
const allControls = gather((feature) => feature.controls);
const depictions = gather((feature) => feature.depictions);
export const presets = gather((feature) => feature.presets);
export const actions = gather((feature) => feature.actions);
export const hooks = gather((feature) => feature.hooks);
export const panelModels = gather((feature) => feature.panelModels);
export const overlays = gather((feature) => feature.overlays);

// These hold only what serves the problem on the screen.

export const layers = computed(() =>
  allLayers.value.filter((layer) => serves(layer, kind.value)).sort((a, b) => a.order - b.order),
);
/** Every tool acts on the features' own axes, so a projection has none. */
export const tools = computed(() =>
  allTools.value.filter((tool) => isPlanar.value && serves(tool, kind.value) && (tool.applies?.() ?? true)),
);
export const controls = computed(() =>
  allControls.value.filter(({ kinds }) => kinds?.includes(kind.value) ?? true),
);
export const panels = computed(() => allPanels.value.filter((panel) => isWithinReach(panel, kind.value)));

/** Null while the plot shows the features themselves. */
export const depiction = computed(() =>
  isPlanar.value ? null : (depictions.value.find((own) => own.applies()) ?? null),
);

export const activeTool = computed(
  () => tools.value.find(({ id }) => id === toolId.value) ?? tools.value.at(0),
);
