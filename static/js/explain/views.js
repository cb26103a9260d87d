export { gramView } from "./lift/gram-view.js";
export { liftView } from "./lift/view.js";
export { pathView } from "./path/view.js";
export { solutionView } from "./solution/view.js";
export { smoView } from "./solver/smo.js";
