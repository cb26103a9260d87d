// Chrome 109, the last for Windows 7 and 8, lacks the array methods that change a copy.

/** @type {Record<string, (copy: unknown[], ...rest: any[]) => unknown>} */
const CHANGES = {
  toReversed: (copy) => copy.reverse(),
  toSorted: (copy, compare) => copy.sort(compare),
  toSpliced: (copy, start, count = Infinity, ...items) => copy.splice(start, count, ...items),
  with: (copy, index, item) => copy.splice(index, 1, item),
};

for (const [name, change] of Object.entries(CHANGES)) {
  if (name in Array.prototype) continue;
  /** @type {(this: unknown[], ...rest: unknown[]) => unknown[]} */
  function value(...rest) {
    const copy = [...this];
    change(copy, ...rest);
    return copy;
  }
  Object.defineProperty(Array.prototype, name, { value, writable: true, configurable: true });
}
