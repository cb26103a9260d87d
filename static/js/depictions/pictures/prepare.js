// Turns a drawing into pixels like those of the data set.
//
// NIST's programs, which prepared the UCI digits, give every digit one size and about one amount of ink on
// 32 × 32 dots. Each pixel then counts the dots of a 4 × 4 block. Here the size and the ink are measured from
// the set's own pictures, so other sets of handwriting are matched too. The drawing is also set upright.

/** @import { Pair } from "../../core/types.js" */

/**
 * @typedef {object} Style What a set's pictures have in common, on average. Lengths are in pixels.
 * @property {number} width
 * @property {number} height
 * @property {number} top Where the ink begins.
 * @property {number} bottom
 * @property {number} centre Of the ink, from the left.
 * @property {number} variance Of the ink, across.
 * @property {number} ink In full pixels.
 */

const DOTS_HIGH = 32;
const POINTS_ALONG_A_DRAWING = 300;
/** A 1 is not stretched to the width of an 8. */
const MOST_STRETCH = 1.5;
const MOST_SLANT = 1;
/** The pen's width and the room that it leaves depend on each other, and settle within a few rounds. */
const ROUNDS = 3;
/** A line of pixels with less ink than this is blank. */
const TRACE = 0.25;

/** @type {<T>(items: T[], term: (item: T, index: number) => number) => number} */
const sum = (items, term) => items.reduce((total, item, index) => total + term(item, index), 0);
/** @type {typeof sum} */
const mean = (items, term) => sum(items, term) / items.length;

/** @type {(ink: number[], width: number) => Omit<Style, "width" | "height">} */
function measure(ink, width) {
  const total = sum(ink, (amount) => amount);
  const across = (/** @type {number} */ k) => (k % width) + 0.5;
  const centre = sum(ink, (amount, k) => amount * across(k)) / total;
  return {
    top: Math.floor(ink.findIndex((amount) => amount >= TRACE) / width),
    bottom: Math.floor(ink.findLastIndex((amount) => amount >= TRACE) / width) + 1,
    centre,
    // Counting by whole pixels adds 1/12 (Sheppard's correction).
    variance: sum(ink, (amount, k) => amount * (across(k) - centre) ** 2) / total - 1 / 12,
    ink: total,
  };
}

/**
 * @param {number[][]} pictures Their ink, from 0 to 1, in reading order.
 * @param {{width: number, height: number}} shape
 * @returns {Style}
 */
export function styleOf(pictures, { width, height }) {
  const each = pictures
    .filter((ink) => ink.some((amount) => amount >= TRACE))
    .map((ink) => measure(ink, width));
  /** @param {keyof typeof each[0]} name */
  const usual = (name) => mean(each, (own) => own[name]);
  const [top, bottom, centre] = [usual("top"), usual("bottom"), usual("centre")];
  return { width, height, top, bottom, centre, variance: usual("variance"), ink: usual("ink") };
}

/**
 * Evenly spaced points along the strokes, so that the hand's speed does not count.
 * @param {Pair[][]} strokes
 * @returns {Pair[]}
 */
export function pointsAlong(strokes) {
  const segments = strokes.flatMap((stroke) =>
    stroke.slice(1).map((to, k) => ({
      from: stroke[k],
      to,
      length: Math.hypot(to[0] - stroke[k][0], to[1] - stroke[k][1]),
    })),
  );
  const step = sum(segments, ({ length }) => length) / POINTS_ALONG_A_DRAWING;
  const points = strokes.map(([start]) => start);
  let ahead = step;
  for (const { from, to, length } of segments) {
    for (; ahead < length; ahead += step) {
      const share = ahead / length;
      points.push([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
    }
    ahead -= length;
  }
  return points;
}

/**
 * Centres the points on 0, and shears away their slant.
 * @param {Pair[]} points
 * @returns {Pair[]}
 */
function upright(points) {
  const [cx, cy] = [mean(points, ([x]) => x), mean(points, ([, y]) => y)];
  const slant = sum(points, ([x, y]) => (x - cx) * (y - cy)) / sum(points, ([, y]) => (y - cy) ** 2) || 0;
  const shear = Math.max(-MOST_SLANT, Math.min(slant, MOST_SLANT));
  return points.map(([x, y]) => [x - cx - shear * (y - cy), y - cy]);
}

/**
 * The upright points at the set's size and place, with room for a pen of this radius.
 * @type {(points: Pair[], style: Style, radius: number) => Pair[]}
 */
function fitted(points, { top, bottom, centre, variance }, radius) {
  const heights = points.map(([, y]) => y);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const spread = Math.sqrt(mean(points, ([x]) => x ** 2));
  // A dash has no height to speak of, and a dot no size at all.
  const scaleY = Math.max(bottom - top - 2 * radius, 0) / (Math.max(high - low, spread) || 1);
  // The pen's own width adds radius²/3 to the variance.
  const wanted = Math.sqrt(Math.max(variance - radius ** 2 / 3, 0));
  const scaleX = Math.min(wanted / (spread || 1), MOST_STRETCH * scaleY);
  return points.map(([x, y]) => [centre + scaleX * x, (top + bottom) / 2 + scaleY * (y - (low + high) / 2)]);
}

/**
 * @param {Pair[]} points Evenly spaced along the drawing, in any units, with y down.
 * @param {Style} style
 * @returns {number[]} Each pixel's ink, from 0 to 1, in reading order.
 */
export function prepare(points, style) {
  const { width, height } = style;
  const fine = Math.max(2, Math.round(DOTS_HIGH / height));
  const dots = Array.from({ length: width * height * fine ** 2 }, (_, k) => {
    const [x, y] = [((k % (width * fine)) + 0.5) / fine, (Math.floor(k / (width * fine)) + 0.5) / fine];
    return { x, y, pixel: Math.floor(y) * width + Math.floor(x), gap: 0 };
  });
  const [drawing, inked] = [upright(points), Math.max(1, Math.round(style.ink * fine ** 2))];
  let radius = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const path = fitted(drawing, style, radius);
    for (const dot of dots) {
      dot.gap = Infinity;
      for (const [x, y] of path) dot.gap = Math.min(dot.gap, (x - dot.x) ** 2 + (y - dot.y) ** 2);
    }
    // The pen is as wide as it must be to ink as many dots as the set's pictures do.
    dots.sort((a, b) => a.gap - b.gap);
    radius = Math.sqrt(dots[inked - 1].gap);
  }
  const ink = Array(width * height).fill(0);
  for (const { pixel } of dots.slice(0, inked)) ink[pixel] += 1 / fine ** 2;
  return ink;
}
