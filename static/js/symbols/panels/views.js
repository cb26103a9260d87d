export { lossView } from "./loss.js";
export { pointsView } from "./points.js";
export { problemView } from "./problem.js";
