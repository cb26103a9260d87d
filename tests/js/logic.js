// The playground without a screen. It runs each script that logic.py sends, and prints the value.

import "./window.js";
import { createInterface } from "node:readline";

const load = (path) => import(new URL(path, new URL("static/js/", location)));
const AsyncFunction = (async () => {}).constructor;

const { features } = await load("features.js");
// The page loads this with its panel, and a lesson's goals read from it.
await load("depictions/sentences/reading.js");
const { lessonLayers } = await load("lessons/layers.js");
const { restrictions } = await load("lessons/setup.js");
(await load("core/registry.js")).installed.value = [
  ...features,
  { layers: lessonLayers, hooks: [restrictions] },
];
(await load("core/fit.js")).startFitting();
(await load("lessons/judge.js")).startJudging();
for (const feature of features) feature.start?.({ persist: false });

for await (const line of createInterface({ input: process.stdin })) {
  const { body, argument } = JSON.parse(line);
  const run = async () => new AsyncFunction("load", "argument", body)(load, argument);
  const outcome = await run().then(
    (value = null) => ({ value }),
    (error) => ({ error: error.stack }),
  );
  process.stdout.write(`${JSON.stringify(outcome)}\n`);
}
