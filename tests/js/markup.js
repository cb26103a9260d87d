// Stands in for lit-html: a template becomes a string of HTML, and a click handler a place in `clicks`.

export const nothing = Symbol("nothing");
export const clicks = [];

/** The end of a template's part, where a value is a whole attribute: `id=`, `?hidden=` or `@click=`. */
const BINDING = /\s([@.?]?)([\w-]+)=$/;

class Markup extends String {}

/** Elements that the page makes itself, such as canvases and formulas, are left out. */
export function asHtml(value) {
  if (value instanceof Markup) return String(value);
  if (Array.isArray(value)) return value.map(asHtml).join("");
  if (!["string", "number", "boolean"].includes(typeof value)) return "";
  return String(value).replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function attribute(prefix, name, value) {
  if (prefix === "@") return name === "click" ? ` data-click=${clicks.push(value) - 1}` : "";
  if (prefix === "?" || (prefix === "." && typeof value === "boolean")) return value ? ` ${name}` : "";
  return value === nothing ? "" : ` ${name}="${asHtml(value)}"`;
}

export function html(parts, ...values) {
  const filled = values.map((value, k) =>
    BINDING.test(parts[k])
      ? parts[k].replace(BINDING, (_, prefix, name) => attribute(prefix, name, value))
      : parts[k] + asHtml(value),
  );
  return new Markup(filled.join("") + parts.at(-1));
}

export const svg = html;
export const classMap = (classes) =>
  Object.keys(classes)
    .filter((name) => classes[name])
    .join(" ");
export const guard = (_, make) => make();
export const keyed = (_, markup) => markup;
export const live = (value) => value;
export const ref = () => nothing;
export function render() {}
