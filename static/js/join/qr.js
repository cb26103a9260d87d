import { post, Refusal } from "../core/server.js";

/**
 * A QR code as an address for an <img>, or null when the text is too long for one.
 * @param {string} text
 */
export async function qrImage(text) {
  try {
    const { svg } = await post("qr", { text });
    return svgAddress(svg);
  } catch (error) {
    if (error instanceof Refusal && error.type === "too_large") return null;
    throw error;
  }
}

/** @param {string} svg */
export const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
