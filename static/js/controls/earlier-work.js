// The list of earlier work, in the side bar.

import { html, nothing } from "../../vendor/lit-html.js";
import { lang, t } from "../core/i18n.js";
import { derive } from "../core/points.js";
import { rowAt } from "../core/rows.js";
import { TASKS, traitsOf } from "../core/tasks/index.js";
import { dataFields, restoreWork } from "../editing/data.js";
import { discardWork, earlierWork, stateOfWork, storeWork } from "../storage/earlier-work.js";
import { isEditedLink } from "../storage/ownership.js";
import { ICONS } from "../ui/icons.js";
import { notify } from "../ui/notices.js";
import { thumbnail } from "../ui/sketch.js";
import { iconButton } from "../ui/widgets.js";

/** @import { Work } from "../storage/earlier-work.js" */

/** No formatter is made in advance, as the first one delays the page's start. @param {number} time */
const when = (time) =>
  new Date(time).toLocaleString(lang, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

/** @param {Work} work */
async function discard(work) {
  const earlier = await stateOfWork(work);
  discardWork(work);
  document.querySelector("#earlier-work")?.querySelector("summary")?.focus();
  if (earlier)
    notify(t("Deleted from earlier work."), { action: { label: t("Undo"), run: () => storeWork(earlier) } });
}

/** @param {Work} work */
function workButtons(work) {
  const sample = () =>
    derive(dataFields({ rows: work.sample.map(([x, y, index]) => rowAt(x, y, index)) })).points;
  const title = t("{n} points", { n: work.count });
  const task = TASKS.find((name) => name === work.record.task);
  const details = [task && traitsOf(task).title, when(work.time), isEditedLink(work) && t("from a link")];
  return html`<div class="earlier">
    <button type="button" class="thumbnail" @click=${() => restoreWork(work)}>
      ${thumbnail(work, sample, work.equal)}
      <span><b>${title}</b><small>${details.filter(Boolean).join(" · ")}</small></span>
    </button>
    ${iconButton({ label: t("Delete: {title}", { title }), path: ICONS.close, run: () => discard(work) })}
  </div>`;
}

export function earlierWorkList() {
  if (earlierWork.value.length === 0) return nothing;
  return html`<details id="earlier-work">
    <summary>${t("Earlier work")}</summary>
    <div class="earlier-list">${earlierWork.value.map(workButtons)}</div>
  </details>`;
}
