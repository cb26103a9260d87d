// The views of the Rows tabs, which are fetched together when the first is opened.

export { weightsPanel } from "../lab/weights.js";
export { mistakesPanel, rowsPanel, supportPanel } from "./galleries.js";
