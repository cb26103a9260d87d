import { lazy } from "../ui/lazy.js";

/** What the panels draw is fetched, all together, when the first of them is opened. */
export const views = lazy(() => import("./views.js"));
