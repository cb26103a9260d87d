// The panels' buttons, and the one panel that is open.

import { html, keyed, nothing } from "../../vendor/lit-html.js";
import { computed } from "../../vendor/signals.js";
import { isOverdue } from "../core/fit.js";
import { concealed } from "../core/focus.js";
import { t } from "../core/i18n.js";
import { flushPaint } from "../core/paint.js";
import { panels } from "../core/registry.js";
import { scene } from "../core/scene.js";
import { adjust, panelId } from "../core/state.js";
import { onlyVisible, visible } from "../core/visible.js";

/** @import { Panel } from "../core/types.js" */

const GROUPS = { answer: t("The answer"), working: t("The working") };

const offered = computed(() =>
  onlyVisible("panels", panels.value).filter((panel) => panel.applies?.() ?? true),
);
const open = computed(() => offered.value.find(({ id }) => id === panelId.value));

/** @param {Panel} panel */
function tab(panel) {
  const isOpen = open.value === panel;
  function choose() {
    adjust({ panel: isOpen ? null : panel.id });
    flushPaint();
    // In a single side bar the panel may open out of sight.
    if (!isOpen) document.querySelector(".tabs")?.scrollIntoView({ block: "start" });
  }
  return html`<button type="button" class="tab" data-panel=${panel.id} aria-expanded=${isOpen}
    @click=${choose}>${panel.title}</button>`;
}

export function panelTabs() {
  if (offered.value.length === 0) return nothing;
  return html`<div class="tabs">
    ${Object.entries(GROUPS).map(([group, title]) => {
      const own = offered.value.filter((panel) => panel.group === group);
      if (own.length === 0) return nothing;
      return html`<div class="tab-group" role="group" aria-label=${title}>
        ${own.map(tab)}
      </div>`;
    })}
  </div>`;
}

const isLocked = computed(() => scene.value.locked !== null);

function suggestions() {
  // They ask for points to be dragged, and for the answer to be watched.
  if (isLocked.value || concealed.value) return nothing;
  return html`<div class="suggestions">
    <h2>${t("Try this")}</h2>
    <ol>
      <li>${t("Drag a ringed point, and then one without a ring. Only the support vectors hold the line.")}</li>
      <li>${t("Put a point among the other class, and watch its slack ξ as you lower C.")}</li>
      <li>${t("Pick Rings, and find a kernel that separates them.")}</li>
    </ol>
  </div>`;
}

export function panelBody() {
  const panel = open.value;
  if (!panel) return visible.value.panels ? nothing : suggestions();
  return keyed(
    panel.id,
    html`<section id="panel" class="panel ${isOverdue.value ? "outdated" : ""}" aria-label=${panel.title} tabindex="0">
      ${concealed.value ? html`<p class="note">${t("This panel would give the answer away, so it waits until you reveal it.")}</p>` : panel.render()}
    </section>`,
  );
}
