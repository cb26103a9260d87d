// Where "Continue the course" leads.

/**
 * The lesson of the newest finished step or, if that lesson is complete, the next one that is not.
 * @template {{name: string, steps: string[]}} Lesson
 * @param {Lesson[]} lessons In the course's order.
 * @param {string[]} done Each "lesson#step", the oldest first.
 * @returns {Lesson | undefined}
 */
export function lessonToResume(lessons, done) {
  const addresses = lessons.map(({ name, steps }) => steps.map((step) => `${name}#${step}`));
  const owners = done.map((address) => addresses.findIndex((own) => own.includes(address)));
  const latest = owners.filter((index) => index >= 0).at(-1) ?? 0;
  const unfinished = [...lessons.keys()].filter((i) => !addresses[i].every((step) => done.includes(step)));
  return lessons[unfinished.find((index) => index >= latest) ?? unfinished[0]];
}
