// Typeset mathematics. KaTeX is large, so it loads when it is first needed.

import { guard, html } from "../../vendor/lit-html.js";
import { signal } from "../../vendor/signals.js";

/** @typedef {typeof import("../../vendor/katex.js").default} Katex */

const katex = signal(/** @type {Katex | null} */ (null));
/** @type {Promise<Katex> | undefined} */
let loading;

async function load() {
  const { href } = new URL("../../vendor/katex.css", import.meta.url);
  const sheet = document.head.appendChild(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href }),
  );
  const styled = new Promise((resolve) => sheet.addEventListener("load", resolve));
  const [module] = await Promise.all([import("../../vendor/katex.js"), styled]);
  katex.value = module.default;
  return module.default;
}

export function loadKatex() {
  loading ??= load();
  return loading;
}

/**
 * A formula for a lit template. It is typeset again only when its source changes.
 * @param {string} source
 * @param {{display?: boolean}} [options]
 */
export function tex(source, { display = false } = {}) {
  const loaded = katex.value;
  if (!loaded) loadKatex();
  return html`${guard([source, display, loaded], () => {
    const element = document.createElement(display ? "div" : "span");
    element.className = "tex";
    loaded?.render(source, element, { displayMode: display, throwOnError: false });
    return element;
  })}`;
}
