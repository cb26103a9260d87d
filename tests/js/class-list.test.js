import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.document = { documentElement: { lang: "en" }, getElementById: () => null };
const { readClassList } = await import("../../static/js/practice/class-list.js");

test("a class list is read however it is laid out", () => {
  const students = [
    { number: "S041", name: "Ann Lee" },
    { number: "42", name: "李雷" },
  ];
  for (const text of [
    "S041 Ann Lee\n42 李雷",
    "Number\tName\r\nS041\tAnn\tLee\r\n\t\r\n42\t李雷\r\n",
    '"Ann Lee";S041\r李雷，42',
  ]) {
    assert.deepEqual(readClassList(text).students, students);
  }
});

test("a line that could be read in two ways is named, and nothing is printed", () => {
  const faults = {
    Bo: /no student/,
    "2 42 Bo": /several/,
    "41 Bo": /repeats/,
    "2.02701E+11 Bo": /shortened/,
  };
  for (const [line, words] of Object.entries(faults)) {
    const { students, fault } = readClassList(`41 Ann\n\n${line}`);
    assert.match(fault, words);
    assert.match(fault, /ine 3/);
    assert.deepEqual(students, []);
  }
});
