// As much of a window as the page's modules touch while they load and compute. It draws nothing.

import { readFileSync } from "node:fs";
import { registerHooks } from "node:module";
import "./document.js";

const nothing = () => {};
/** An object with these members, whose every other method does nothing. */
const stub = (members = {}) => new Proxy(members, { get: (own, name) => own[name] ?? nothing });
const context = stub({ measureText: (text) => ({ width: 7 * text.length }) });
const element = (members) =>
  stub({
    classList: stub(),
    style: stub(),
    getContext: () => context,
    appendChild: (child) => child,
    ...members,
  });

const { getElementById } = document;
Object.assign(document, {
  documentElement: element({ ...document.documentElement, dataset: {} }),
  getElementById: (id) => (["announcer", "notices"].includes(id) ? element() : getElementById(id)),
  head: element(),
  body: element(),
  querySelector: () => null,
  querySelectorAll: () => [],
  createElement: () => element(),
  addEventListener: nothing,
});
Object.assign(globalThis, {
  window: globalThis,
  location: new URL(process.env.SERVER),
  devicePixelRatio: 1,
  localStorage: null, // The page takes that for storage that is forbidden.
  HTMLElement: class {},
  ResizeObserver: class {
    observe() {}
  },
  ImageData: class {
    constructor(width, height) {
      this.data = new Uint8ClampedArray(4 * width * height);
    }
  },
  customElements: { define: nothing },
  addEventListener: nothing,
  matchMedia: () => ({ matches: false, addEventListener: nothing }),
  getComputedStyle: () => ({ color: "rgb(0, 0, 0)" }),
  requestAnimationFrame: (run) => setTimeout(run),
  reportError(error) {
    console.error(error);
    process.exit(1);
  },
});

// The modules have the server's address, as in a browser, since that is how they find the server.
registerHooks({
  load(url, options, nextLoad) {
    if (!url.startsWith(location.href)) return nextLoad(url, options);
    const path = url.endsWith("/lit-html.js") ? "markup.js" : `../..${new URL(url).pathname}`;
    return { format: "module", source: readFileSync(new URL(path, import.meta.url)), shortCircuit: true };
  },
});
