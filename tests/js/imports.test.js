import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const CORE = new URL("../../static/js/core/", import.meta.url);

test("the core imports nothing of the page around it", () => {
  const imported = readdirSync(CORE).flatMap((name) =>
    [...readFileSync(new URL(name, CORE), "utf8").matchAll(/(?:from |import\(?\s*)"(\.[^"]+)"/g)].map(
      ([, path]) => `${name}: ${path}`,
    ),
  );
  assert.ok(imported.length > 0);
  assert.deepEqual(
    imported.filter((line) => !/: (\.\/|\.\.\/\.\.\/vendor\/)/.test(line)),
    [],
  );
});
