// The lab's panels, which are fetched together when the first is opened.

export { comparePanel } from "./compare-panel.js";
export { testPanel } from "./test-panel.js";
export { tuningPanel } from "./tuning/panel.js";
