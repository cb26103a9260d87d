// The list of lessons, with how far the student has got in each.

import { effect } from "../../vendor/signals.js";
import { t } from "../core/i18n.js";
import { loadKatex } from "../ui/math.js";
import { all, one } from "./dom.js";
import { doneSteps, forgetProgress, isDone } from "./progress.js";
import { lessonToResume } from "./resume.js";

const lessons = all("[data-lesson]").map((card) => ({
  card,
  name: card.dataset.lesson ?? "",
  steps: card.dataset.steps?.split(" ") ?? [],
  address: card.getAttribute("href"),
}));

function showProgress() {
  const states = lessons.map(({ card, name, steps, address }) => {
    const left = steps.filter((step) => !isDone(name, step));
    const done = steps.length - left.length;
    const href = done && left.length ? `${address}#${left[0]}` : `${address}`;
    card.setAttribute("href", href);
    card.classList.toggle("done", left.length === 0);
    const partly = done ? t("{done} of {total} steps done", { done, total: steps.length }) : "";
    one(".course-progress", card).textContent = left.length ? partly : t("Finished");
    return { name, steps, href, begun: done > 0 };
  });
  const begun = states.some((lesson) => lesson.begun);
  const next = lessonToResume(states, doneSteps());
  one("#resume").hidden = !next;
  one("#resume").setAttribute("href", next?.href ?? "");
  one("#resume").textContent = begun ? t("Continue the course") : t("Start the course");
  one("#forget").hidden = !begun;
}

if (lessons.length) {
  effect(showProgress);
  one("#forget").addEventListener("click", () => {
    if (confirm(t("Forget which steps you have finished, and start each afresh?"))) forgetProgress();
  });
  const katex = await loadKatex();
  for (const formula of all(".math")) katex.render(formula.textContent, formula, { throwOnError: false });
}
