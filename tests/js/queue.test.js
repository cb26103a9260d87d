import "./document.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { requestQueue } from "../../static/js/core/queue.js";
import { offline } from "../../static/js/core/server.js";

test("a page that is closing does not ask again and again", async (context) => {
  // In such a page every request fails at once, and setTimeout starts no timer and gives 0.
  context.mock.method(globalThis, "setTimeout", () => 0);
  let asked = 0;
  const ask = async () => (++asked < 100 ? Promise.reject(offline()) : "an answer");
  requestQueue(ask, () => {}).want("a question");
  await setImmediate();
  assert.equal(asked, 1);
});
