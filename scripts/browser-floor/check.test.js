// The check must catch each kind of thing that once broke an old browser.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { scriptFaults, typedFaults } from "./scripts.js";
import { styleFaults } from "./styles.js";

test("styles", () => {
  for (const source of [
    "a { color: light-dark(red, blue) }",
    "a { color: color-mix(in srgb, red, var(--other)) }",
    "a { & b { color: red } }",
    "a:has(b) { color: red }",
    "a { user-select: none }",
    "a { grid-template-columns: subgrid }",
    "a { height: 1lh }",
    "a { field-sizing: content }",
    "@starting-style { a { color: red } }",
  ])
    assert.notDeepEqual(styleFaults(source), [], source);
  assert.deepEqual(styleFaults("a:is(b) { -webkit-user-select: none; user-select: none; height: 1dvh }"), []);
});

test("scripts, by their text", () => {
  for (const source of ["URL.canParse(a)", "Object.groupBy(a, b)", "a.union(b)", "/[a--b]/v.test(a)"])
    assert.notDeepEqual(scriptFaults(source), [], source);
  assert.deepEqual(scriptFaults("a.findLast(b)?.at(-1)"), []);
});

test("scripts, by their types", () => {
  const folder = mkdtempSync(join(tmpdir(), "too-new-"));
  const lines = [
    'document.createElement("canvas").getContext("2d")?.reset();',
    'document.createElement("form").reset();',
    "document.body.togglePopover();",
    'document.body.ariaLabel = "";',
  ];
  writeFileSync(join(folder, "sample.js"), lines.join("\n"));
  const faults = typedFaults(folder).map((fault) => fault.match(/:(\d+): /)[1]);
  rmSync(folder, { recursive: true });
  assert.deepEqual(faults, ["1", "3", "4"]);
});
