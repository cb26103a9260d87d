// What the layers, tools and panels ask of the answer.

import { t } from "../core/i18n.js";
import { isPlanar } from "../core/state.js";

/** @import { Scene } from "../core/types.js" */

/** @param {Scene} scene */
export const isLinear = ({ state }) => state.settings.kernel === "linear";

/**
 * The fit, unless it is hidden or the plot shows some other model, such as a step of SMO.
 * @param {Scene} scene
 */
export const shownFit = (scene) => (scene.model?.alpha === scene.fit?.result.alpha ? scene.fit : null);

/** For a tool that cannot work in a projection. */
export const planarObstacle = () =>
  isPlanar.value ? null : t("This tool works on the features of the plot. Fit only those to use it.");

/** @type {<T>(items: T[], term: (item: T) => number) => number} */
export const total = (items, term) => items.reduce((sum, item) => sum + term(item), 0);

/** @type {(label: number, margin: number) => boolean} A point on the boundary is called positive. */
export const isMistake = (label, margin) => (margin === 0 ? label < 0 : margin < 0);
