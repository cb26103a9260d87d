// Which addresses a student's device can use.

/**
 * Whether the address means "this device" wherever it is typed. URL has already put 127.1 and the like
 * in their standard form.
 * @param {URL} address
 */
export const isLoopback = ({ hostname }) =>
  /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\]|(.+\.)?localhost\.?)$/.test(hostname);

/** @param {string} text */
function parseUrl(text) {
  try {
    return new URL(text);
  } catch {
    return null;
  }
}

/**
 * Reads an address as a teacher types it, or gives null. A bare host keeps the port and path of `own`.
 * @param {string} typed
 * @param {URL} own
 */
export function readAddress(typed, own) {
  // A Chinese keyboard gives full-width digits and colons.
  const text = typed.normalize("NFKC").trim();
  const hasScheme = text.includes("://");
  const full = hasScheme ? text : `http://${text}`;
  const address = /\s/.test(text) ? null : parseUrl(full);
  if (!address || !/^https?:$/.test(address.protocol) || address.username) return null;
  // URL would read the unfinished 192.168.1 as 192.168.0.1.
  if (/^[\d.]+$/.test(address.hostname) && !text.replaceAll("。", ".").includes(address.hostname))
    return null;
  if (!hasScheme && !/:\d+$|\//.test(text)) {
    address.port = own.port;
    address.pathname = own.pathname;
  }
  return address;
}
