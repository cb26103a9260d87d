import assert from "node:assert/strict";
import { test } from "node:test";
import { equation, num, power } from "../../static/js/core/format.js";
import { isAmbiguous, readLine, readNumber, readNumbers } from "../../static/js/core/typed.js";
import { stopsAt } from "../../static/js/explain/path/stops.js";

const AXES = ["x⁽¹⁾", "x⁽²⁾"];

test("a field takes numbers as people type them", () => {
  const typed = {
    "10⁴": 1e4,
    "1×10⁷": 1e7,
    "−3 x 10^-5": -3e-5,
    "2**-5": 1 / 32,
    "1 / 3": 1 / 3,
    "½": 0.5,
    "１。５": 1.5,
    "0,25": 0.25,
    "1E3": 1000,
    " ∞ ": "inf",
  };
  for (const [text, value] of Object.entries(typed)) assert.equal(readNumber(text), value, text);
  for (const text of ["", "1½", "1 2", "0x10", "1/2/3", "1.2.3", "⁴", "ten"])
    assert.equal(readNumber(text), NaN, text);
  assert.deepEqual(["1,250", "x + 1,250 y", "0,250", "1,25"].map(isAmbiguous), [true, true, false, false]);
});

test("a field takes whatever the page prints", () => {
  for (let exponent = -30; exponent <= 30; exponent++) {
    for (const digits of [1, -2.5, 7.13]) {
      const value = Number(`${digits}e${exponent}`);
      assert.equal(readNumber(num(value)), value);
      assert.equal(readNumber(power(value)), value);
    }
  }
});

test("a place is read with any usual gap", () => {
  for (const text of ["(3, 1/2)", "3 0.5", "3; 0,5", "3,0.5", "（３，０.５）", "3, 0,5"]) {
    assert.deepEqual(readNumbers(text, 2), [3, 0.5], text);
  }
  for (const text of ["3", "1,2,3", "3, ∞", "a, b", ""]) assert.equal(readNumbers(text, 2), null, text);
  assert.deepEqual(readNumbers("2,5", 1), [2.5]);
});

test("a line is read in any usual form", () => {
  const typed = {
    "x + 2y − 3 = 0": [1, 2, -3],
    "y = x/2 + 1": [-0.5, 1, -1],
    "1/2 x1 + (−1/3)*x_2 = 2": [0.5, -1 / 3, -2],
    "-X₁ + -2 x(2)": [-1, -2, 0],
    "x＝３": [1, 0, -3],
  };
  for (const [text, [across, up, b]] of Object.entries(typed)) {
    assert.deepEqual(readLine(text, AXES), { w: [across, up], b }, text);
  }
  for (const text of [
    "",
    "3 = 0",
    "x = x",
    "x y = 1",
    "x² + y = 1",
    "x = y = 1",
    "x + = 1",
    "x/0 = 1",
    "z = 1",
  ]) {
    assert.equal(readLine(text, AXES), null, text);
  }
});

test("a printed line is read back, whatever its axes are called", () => {
  for (const names of [AXES, ["bill (mm)", "bill (mm) depth"], ["y", "x"], ["花瓣长", "花瓣宽"]]) {
    assert.deepEqual(readLine(equation([-2e-7, 1], 4.5, names), names), { w: [-2e-7, 1], b: 4.5 });
  }
});

test("an equation can break only between its terms", () => {
  const pieces = equation([2, -3], 1, ["bill depth", "body mass"]).split(" ");
  assert.deepEqual(
    pieces.map((piece) => piece.replaceAll("\u00a0", " ")),
    ["2 bill depth", "− 3 body mass", "+ 1 = 0"],
  );
});

test("the path's arrows stop at a simple fraction, short of the next change", () => {
  const places = [0.25 + 1e-13, 0.25 + 2e-13, 1 / 3 - 1e-13, 0.43111, 0.43113, 1234.56];
  const stops = stopsAt(places.map((C) => ({ C })));
  assert.deepEqual(
    stops.map(({ changes }) => changes.length),
    [2, 1, 1, 1, 1],
  );
  assert.deepEqual([stops[0].C, stops[1].C, stops[4].C], [1 / 4, 1 / 3, 1235]);
  assert.ok(stops[2].C >= 0.43111 && stops[2].C < 0.43113);
});
