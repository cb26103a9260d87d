// All that a visitor outside a room loads of it: a look at whether this browser is in one.

import { read } from "../core/web-storage.js";

export const SEAT = "svm-playground.room.seat.v1";
export const TEACHING = "svm-playground.room.teaching.v1";

/** A browser remembers a script that failed to arrive, and the loader asks afresh. @param {() => Promise<unknown>} load */
const insist = (load) => load().catch(() => setTimeout(() => insist(load), 3000));

function enter() {
  // A room's own pages see to themselves, and so do the pages that they frame.
  if (window !== top || document.body.matches(".room-page, .embed")) return;
  if (read("localStorage", SEAT)) insist(() => import("./student/client.js"));
  else if (read("localStorage", TEACHING)) insist(() => import("./teacher/bar.js"));
}

addEventListener("DOMContentLoaded", enter);
