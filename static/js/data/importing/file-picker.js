import { html, nothing } from "../../../vendor/lit-html.js";
import { inputOf } from "../../ui/widgets.js";

/** @param {{label: string, onPick: (file: File) => void, id?: string, look?: string}} picker */
export function filePicker({ label, onPick, id, look = "small" }) {
  /** @param {Event} event */
  const picked = (event) => {
    const [file] = inputOf(event).files ?? [];
    // Or the same file, corrected, could not be picked again.
    inputOf(event).value = "";
    if (file) onPick(file);
  };
  return html`<label class="button file-picker ${look}">
    ${label}<input type="file" id=${id ?? nothing} @change=${picked} />
  </label>`;
}
