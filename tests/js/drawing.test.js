import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pointsAlong, prepare, styleOf } from "../../static/js/depictions/pictures/prepare.js";

const lines = readFileSync(new URL("../../static/data/digits.csv", import.meta.url), "utf-8")
  .trim()
  .split("\n");
const pictures = lines.slice(1).map((line) => line.split(",", 64).map((count) => count / 16));
const style = styleOf(pictures, { width: 8, height: 8 });

const stroke = (text) => text.split(" ").map((pair) => pair.split(",").map(Number));
const SEVEN = [stroke("20,15 75,15 45,90"), stroke("40,50 75,50")];
const prepared = (strokes) => prepare(pointsAlong(strokes), style);
const total = (values) => values.reduce((sum, value) => sum + value, 0);
const difference = (a, b) => total(a.map((value, k) => Math.abs(value - b[k]))) / total(a);

test("a drawing gets the set's height and ink, in sixteenths", () => {
  const ink = prepared(SEVEN);
  assert.ok(total(ink.slice(0, 8)) > 0 && total(ink.slice(-8)) > 0);
  assert.ok(Math.abs(total(ink) - total(pictures.flat()) / pictures.length) < 1 / 16);
  assert.ok(ink.every((amount) => Number.isInteger(16 * amount) && amount <= 1));
});

test("its place, size, slant and speed do not count", () => {
  const moved = SEVEN.map((own) => own.map(([x, y]) => [(x - 0.3 * y) / 3 + 60, y / 3 + 5]));
  const lingering = [stroke("20,15 21,15 22,15 23,15 24,15 24,15 75,15 45,90"), SEVEN[1]];
  assert.ok(difference(prepared(SEVEN), prepared(moved)) < 0.05);
  assert.ok(difference(prepared(SEVEN), prepared(lingering)) < 0.05);
});

test("a slanted stroke becomes an upright bar, and is not stretched", () => {
  const ink = prepared([stroke("70,10 40,90")]);
  assert.deepEqual(ink.slice(16, 24).map(Math.round), [0, 0, 0, 1, 1, 0, 0, 0]);
  assert.deepEqual(ink.slice(40, 48).map(Math.round), [0, 0, 0, 1, 1, 0, 0, 0]);
});

test("a dot and a dash are centred", () => {
  for (const text of ["5,5", "10,90 90,90"]) assert.equal(prepared([stroke(text)])[35], 1);
});
