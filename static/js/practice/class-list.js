// A class list as a teacher types it, or pastes it from a spreadsheet: a number and a name on each line.

import { t } from "../core/i18n.js";

/** @typedef {{number: string, name: string}} Student */

const SEPARATOR = /[\s,;，；、"]+/;

/** @param {string} word */
const hasDigit = (word) => /[0-9０-９]/.test(word);

/**
 * @param {string} text
 * @returns {{students: Student[], skipped: string[], fault: string | null}} Titles above the list are skipped.
 */
export function readClassList(text) {
  /** @type {Student[]} */
  const students = [];
  /** @type {string[]} */
  const skipped = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const words = line.split(SEPARATOR).filter(Boolean);
    const numbers = words.filter(hasDigit);
    if (!words.length) continue;
    if (!numbers.length && !students.length) {
      skipped.push(line.trim());
      continue;
    }
    const fault = faultOf(numbers, students, index + 1);
    if (fault) return { students: [], skipped, fault };
    students.push({ number: numbers[0], name: words.filter((word) => !hasDigit(word)).join(" ") });
  }
  return { students, skipped, fault: null };
}

/** @type {(numbers: string[], earlier: Student[], line: number) => string | null} */
function faultOf(numbers, earlier, line) {
  if (!numbers.length) return t("Line {line} has no student number.", { line });
  if (numbers.length > 1) return t("Line {line} has several numbers. Keep only the student's own.", { line });
  if (/^\d\.\d+e\+?\d+$/i.test(numbers[0])) {
    return t("The spreadsheet has shortened the number on line {line}. Show it in full, and copy it again.", {
      line,
    });
  }
  const isRepeat = earlier.some(({ number }) => number === numbers[0]);
  return isRepeat ? t("Line {line} repeats an earlier number.", { line }) : null;
}
