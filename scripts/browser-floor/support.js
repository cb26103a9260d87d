// The oldest browsers that the page supports, and what MDN's data says they lack.

import { createRequire } from "node:module";
import { transformSync } from "esbuild";

export const compat = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = { safari: "16.4", safari_ios: "16.4", chrome: "109", firefox: "115" };
const TARGET = Object.entries(FLOOR).map(([browser, version]) => browser.replace("safari_", "") + version);

/** All have had \p{…} since 2020. esbuild denies it to any that lacks the newest Unicode scripts. */
const SUPPORTED = { "regexp-unicode-property-escapes": true };

function hasIt(statement, version) {
  const {
    version_added: added,
    version_removed: removed,
    prefix,
    alternative_name: alias,
    flags,
  } = statement;
  const isBy = (since) => Number.parseFloat(String(since).replace("≤", "")) <= Number(version);
  return isBy(added) && !isBy(removed) && !prefix && !alias && !flags;
}

/** The oldest browsers that lack a feature of MDN's data, as text; empty if all have it or it is unknown. */
export function lacking(feature) {
  const support = feature?.__compat?.support;
  if (!support) return "";
  return Object.entries(FLOOR)
    .filter(([browser, version]) => ![support[browser]].flat().some((own) => hasIt(own, version)))
    .map((entry) => entry.join(" "))
    .join(", ");
}

/** Whatever esbuild would have to rewrite for the oldest browsers is too new, or lacks its prefix. */
export function syntaxFaults(source, loader) {
  const [modern, lowered] = ["esnext", TARGET].map((target) =>
    transformSync(source, { loader, target, supported: SUPPORTED }).code.split("\n"),
  );
  const first = lowered.findIndex((line, k) => line !== modern[k]);
  return first < 0 ? [] : [`new syntax or a missing prefix: ${lowered[first].trim().slice(0, 100)}`];
}
