// The dialog is fetched when it is first needed.

import { lazy } from "../../ui/lazy.js";

export const importer = lazy(() => import("./dialog.js"));
