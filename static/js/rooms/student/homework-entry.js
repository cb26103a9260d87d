// Homework is handed in by a student of a room, so anyone else is sent to the door.

import { url } from "../../core/server.js";
import { seat } from "./seat.js";

if (seat) await import("./homework-page.js");
else location.replace(url("room"));
