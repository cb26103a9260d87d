// Runs the modules that the server has joined into one script (app/http/assets), as the browser would.
// Each page script carries a copy of this file, and the first one serves them all.

/**
 * What a module's `import`, `export` and `import.meta` have been rewritten to use.
 * @typedef {object} Context
 * @property {object} exports
 * @property {(name: string, take: (exports: object) => void) => void} link
 * @property {(address: string) => Promise<object>} import
 * @property {{url: string}} meta
 * @property {(declared: object) => void} finish
 */
/**
 * @typedef {object} Module
 * @property {string[]} imports
 * @property {(context: Context) => Promise<void>} body
 * @property {object} exports
 * @property {((exports: object) => void)[] | null} waiting Importers in a cycle; null once it has run.
 * @property {Promise<void>} [running]
 */

const root = import.meta.url.replace(/(.*\/static-\w+\/).*/, "$1");
/** @type {Map<string, Module>} */
const modules = new Map();
/** The page's own scripts. The server leaves their modules out of what is loaded later. */
const pageScripts = new URLSearchParams();
let failures = 0;

/** @param {string} name */
function find(name) {
  const module = modules.get(name);
  if (!module) throw new Error(`There is no module ${name}.`);
  return module;
}

/**
 * @param {string} name
 * @param {Set<string>} seen
 * @returns {string[]} The module and all that it imports, each after its own imports.
 */
function inOrder(name, seen = new Set()) {
  if (seen.has(name)) return [];
  seen.add(name);
  return [...find(name).imports.flatMap((imported) => inOrder(imported, seen)), name];
}

/** @type {Context["link"]} */
function link(name, take) {
  const { waiting, exports } = find(name);
  if (waiting) waiting.push(take);
  else take(exports);
}

/** @param {string} name */
function run(name) {
  const module = find(name);
  const url = root + name;
  return module.body({
    exports: module.exports,
    link,
    import: (address) => load(new URL(address, url).href.slice(root.length)),
    meta: { url },
    finish(declared) {
      Object.assign(module.exports, declared);
      for (const take of module.waiting ?? []) take(module.exports);
      module.waiting = null;
    },
  });
}

/** @param {string} name */
async function fetchModule(name) {
  try {
    // A browser remembers that an address failed, so another try needs another address.
    await import(`${root}${name}?${pageScripts}${failures ? `&failures=${failures}` : ""}`);
  } catch (error) {
    failures += 1;
    throw error;
  }
}

/** @param {string} name */
async function load(name) {
  if (!modules.has(name)) await fetchModule(name);
  for (const each of inOrder(name)) {
    const module = find(each);
    module.running ??= run(each);
    // Unless a module awaits, nothing else may run between it and the next.
    if (module.waiting) await module.running;
  }
  return find(name).exports;
}

/** @type {(name: string, imports: string[], body: Module["body"]) => void} */
function define(name, imports, body) {
  if (!modules.has(name)) modules.set(name, { imports, body, exports: {}, waiting: [] });
}

/** @param {string} name */
function start(name) {
  pageScripts.append("after", name);
  return load(name);
}

if (!("svmModules" in globalThis)) Object.assign(globalThis, { svmModules: { define, start, load } });
