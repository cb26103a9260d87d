import assert from "node:assert/strict";
import { test } from "node:test";
import { closest, kept, moved, stacked } from "../../static/js/lessons/moves.js";
import { lessonToResume } from "../../static/js/lessons/resume.js";

const at = (x, y, label = 1) => ({ x, y, label, weight: 1 });
const [A, B, C] = [at(3, 3), at(4, 3), at(1, 1, -1)];
const GIVEN = [A, B, C];

test("a point has moved if it is dragged, flipped or new", () => {
  assert.deepEqual(moved([at(3, 5), B, at(1, 1), at(0, 0)], GIVEN), [true, false, true, true]);
  assert.deepEqual(moved([A, A, C], GIVEN), [false, true, false]);
  assert.deepEqual(moved([B, A, C], GIVEN), [true, true, false]);
});

test("erasing moves no other point, and hides no move", () => {
  assert.deepEqual(moved([B, C], GIVEN), [false, false]);
  assert.deepEqual(moved([B, B], GIVEN), [false, true]);
  assert.deepEqual([kept([B, C], GIVEN), kept([...GIVEN, A], GIVEN)], [false, true]);
});

test("points in one place are stacked, whatever their classes", () => {
  const points = [A, at(1, 1), C];
  assert.deepEqual([stacked(points), closest(points)], [[false, true, true], 0]);
});

test("the course continues where the student last got further", () => {
  const course = ["a", "b", "c"].map((name) => ({ name, steps: ["1", "2"] }));
  const next = (done) => lessonToResume(course, done.split(" "))?.name;
  assert.equal(next(""), "a");
  assert.equal(next("b#1"), "b");
  assert.equal(next("c#1 a#1"), "a");
  assert.equal(next("b#1 b#2"), "c");
  assert.equal(next("c#1 c#2"), "a");
  assert.equal(next("b#1 gone#1 c#renamed"), "b");
  assert.equal(next("a#1 a#2 b#1 b#2 c#1 c#2"), undefined);
});
