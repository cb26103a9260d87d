// The course as one text to print. A playground out of sight goes through the steps, for figures and numbers.

import { t } from "../core/i18n.js";
import { flushPaint } from "../core/paint.js";
import { StateError } from "../core/parse.js";
import { isAnyBusy } from "../core/remote.js";
import { scene } from "../core/scene.js";
import { emptyState } from "../core/schema.js";
import { url } from "../core/server.js";
import { plotAlone } from "../exporting/figure.js";
import { mountPlayground } from "../playground.js";
import { freshAttempt } from "./attempt.js";
import { all, one } from "./dom.js";
import { typesetOnce } from "./formulas.js";
import { lessonLayers } from "./layers.js";
import { fetchPresets } from "./preset-data.js";
import { quantity } from "./quantities.js";
import { enter } from "./setup.js";

/** @import { Plan, Setup, Step } from "./types.js" */

const FIGURE_WIDTH = 400;
const POLL_MS = 10;
const BUSY = "#plot[data-status=pending], .progress, [data-status=busy]";

const playground = one("#chapter-playground");
const progress = /** @type {HTMLProgressElement} */ (one("#chapter-progress"));

/** Resolves once the playground shows this setup's answer. @type {(step: Step, setup: Setup) => Promise<void>} */
async function show(step, setup) {
  await fetchPresets([setup]);
  enter({ ...freshAttempt(step), setup, choice: step.answer });
  do {
    await new Promise((done) => setTimeout(done, POLL_MS));
    flushPaint();
  } while (playground.querySelector(BUSY) || isAnyBusy());
}

/**
 * @param {HTMLElement} section
 * @param {Step} step
 * @param {Plan["expressions"]} expressions
 * @param {string} earlier The last step's figure, which is not repeated.
 */
async function fill(section, step, expressions, earlier) {
  /** @type {(stage: string, quantityOf: typeof quantity | null) => Promise<unknown>} */
  const typeset = (stage, quantityOf) =>
    Promise.all(
      all(`[data-stage=${stage}]`, section).map((part) => typesetOnce(part, expressions, quantityOf)),
    );

  await show(step, step.setup);
  const figure = scene.peek().points.length ? plotAlone(FIGURE_WIDTH).svg : earlier;
  if (figure !== earlier) {
    one("img", section).setAttribute("src", `data:image/svg+xml,${encodeURIComponent(figure)}`);
    one("figure", section).hidden = false;
    section.classList.add("illustrated");
  }
  await typeset("setup", quantity);
  // These numbers depend on how the student reaches the goals.
  await typeset("solved", null);
  if (step.asking) await show(step, step.asking);
  await typeset("asking", quantity);
  return figure;
}

/** A lesson links to another by its name, as in "dual#arrows". Here that is a place on the same page. */
function pointLinksWithin() {
  for (const link of all(".prose a[href]")) {
    const href = link.getAttribute("href") ?? "";
    const place = href.replace("#", ".");
    link.setAttribute(
      "href",
      document.getElementById(place) ? `#${place}` : new URL(href, url("lessons/")).href,
    );
  }
}

async function fillAll() {
  progress.max = all("[data-step]").length;
  for (const title of all(".chapter-contents, article > header, h3")) await typesetOnce(title, {}, null);
  for (const article of all("article")) {
    /** @type {Plan} */
    const { steps, expressions } = JSON.parse(one("script", article).textContent);
    let figure = "";
    for (const [k, section] of all("[data-step]", article).entries()) {
      try {
        figure = await fill(section, steps[k], expressions, figure);
      } catch (error) {
        if (!(error instanceof StateError)) throw error;
        const textContent = t("{place}: {cause}", {
          place: one("h3", section).textContent,
          cause: error.message,
        });
        Object.assign(one("#chapter-mistake"), { textContent, hidden: false });
      }
      progress.value++;
    }
  }
  progress.hidden = true;
  one("#print-chapter").removeAttribute("disabled");
}

mountPlayground(playground, { state: emptyState(), persist: false, features: [{ layers: lessonLayers }] });
one("#print-chapter").addEventListener("click", () => print());
pointLinksWithin();
fillAll();
