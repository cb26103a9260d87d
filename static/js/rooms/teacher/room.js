// What the teacher's page knows of the course and of the open room.

import { guard } from "../../../vendor/lit-html.js";
import { computed, signal } from "../../../vendor/signals.js";
import { lang, t } from "../../core/i18n.js";
import { loadKatex } from "../../ui/math.js";

/** @import { Lesson, Student, TeacherView } from "../types.js" */

/** @type {Lesson[]} */
export const course = JSON.parse(document.getElementById("course")?.textContent ?? "");
export const steps = course.flatMap((lesson) => lesson.steps);

export const view = signal(/** @type {TeacherView | null} */ (null));
const byId = signal(/** @type {Map<number, Student>} */ (new Map()));
const { compare } = new Intl.Collator(lang, { numeric: true });
export const students = computed(() => [...byId.value.values()].sort((a, b) => compare(a.name, b.name)));

/** The lesson whose steps are listed and whose progress is shown. */
export const lesson = signal(course[0]);

/** @param {TeacherView} next */
export function takeView(next) {
  const known = new Map([
    ...byId.peek(),
    ...next.students.map((each) => /** @type {const} */ ([each.id, each])),
  ]);
  const present = new Set(next.roster);
  byId.value = new Map([...known].filter(([id]) => present.has(id)));
  if (next.stage.serial !== view.peek()?.stage.serial) {
    lesson.value =
      course.find((each) => each.steps.some(({ item }) => item === next.stage.item)) ?? lesson.peek();
  }
  view.value = next;
}

/** A text of the course, which the server has made safe HTML. @param {string} source */
export const lessonText = (source) =>
  guard([source], () => {
    const element = Object.assign(document.createElement("span"), { innerHTML: source });
    for (const formula of element.querySelectorAll(".math")) {
      loadKatex().then((katex) =>
        katex.render(formula.textContent, /** @type {HTMLElement} */ (formula), {
          throwOnError: false,
          strict: false,
        }),
      );
    }
    return element;
  });

/** @param {number} seconds */
export const dateOf = (seconds) => new Date(1000 * seconds).toLocaleDateString(lang, { dateStyle: "long" });

export const heldForMarks = () =>
  t("It has marks that were never exported, and will not expire until they are.");
