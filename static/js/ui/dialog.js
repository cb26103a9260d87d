import { html, render } from "../../vendor/lit-html.js";
import { t } from "../core/i18n.js";
import { paint } from "../core/paint.js";
import { ICONS } from "./icons.js";
import { iconButton } from "./widgets.js";

/**
 * Opens a modal dialog whose content follows the signals that it reads.
 * @param {{title: string, render: () => unknown, wide?: boolean, onClose?: () => void}} content
 * @returns {() => void} Closes it.
 */
export function openDialog({ title, render: body, wide = false, onClose }) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.classList.toggle("wide", wide);
  dialog.setAttribute("aria-label", title);
  dialog.setAttribute("closedby", "any");
  const close = () => dialog.close();
  const stop = paint(() =>
    render(
      html`<div class="dialog-title">
          <h2>${title}</h2>
          ${iconButton({ label: t("Close"), path: ICONS.close, run: close })}
        </div>
        <div class="dialog-body">${body()}</div>`,
      dialog,
    ),
  );
  dialog.addEventListener("close", () => {
    stop();
    dialog.remove();
    onClose?.();
  });
  dialog.showModal();
  return close;
}
