import { mountPlayground } from "./playground.js";

mountPlayground(/** @type {HTMLElement} */ (document.getElementById("playground")));
