"""Finds whatever covers a point, a number or a tap on the plot."""

import itertools

# Draws the scene again and notes each text's and card's box, as [left, top, right, bottom].
RECORD = """
const frame = (await load("plot/frame.js")).screenFrame.value;
const scene = (await load("core/scene.js")).scene.value;
const { canvasPainter } = await load("plot/canvas-painter.js");
const { palette } = await load("plot/palette.js");
const real = canvasPainter(document.createElement("canvas"), frame.width, frame.height, 1, palette.value);
const ruler = document.createElement("canvas").getContext("2d");
const found = { texts: [], cards: [] };
const painter = {
  ...real,
  text(text, [x, y], { size = 13, bold, align = "start" } = {}) {
    ruler.font = `${bold ? 600 : 400} ${size}px ${real.font}`;
    const { width } = ruler.measureText(text);
    const left = x - width * { start: 0, middle: 0.5, end: 1 }[align];
    found.texts.push({ text, box: [left, y - size / 2, left + width, y + size / 2] });
  },
  path([line], { fill, stroke }) {
    if (fill === "surface" && stroke === "muted") found.cards.push([...line[0], ...line[2]]);
  },
};
(await load("plot/figure.js")).drawScene(painter, scene, frame);

const radius = (await load("plot/shapes.js")).markerRadius(scene.points.length);
found.markers = scene.points
  .map(({ x, y }) => frame.toPixel([x, y]))
  .map(([x, y]) => [x - radius, y - radius, x + radius, y + radius]);
found.frame = [0, 0, frame.width, frame.height];

const plot = document.getElementById("plot");
const { left, top, right, bottom } = plot.getBoundingClientRect();
const over = new Set();
for (let x = left + 3; x < right - 2; x += 24)
  for (let y = top + 3; y < Math.min(bottom, innerHeight) - 2; y += 24)
    over.add(document.elementFromPoint(x, y));
found.over = [...over].filter((part) => !plot.contains(part)).map((part) => part?.outerHTML.slice(0, 80));
return found;
"""


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def holds(outer, inner):
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def written(playground):
    return playground.settle().script(RECORD)


def faults(found):
    texts, markers = found["texts"], found["markers"]
    return [
        *(f"{element} takes the plot's taps" for element in found["over"]),
        *(f"{one['text']} is cut off" for one in texts if not holds(found["frame"], one["box"])),
        *(f"{one['text']} is on a point" for one in texts if any(overlap(one["box"], m) for m in markers)),
        *(
            f"{one['text']} is on {other['text']}"
            for one, other in itertools.combinations(texts, 2)
            if overlap(one["box"], other["box"])
        ),
        *("the card is on a point" for card in found["cards"] for marker in markers if overlap(card, marker)),
        *(
            f"the card is on {one['text']}"
            for card in found["cards"]
            for one in texts
            if overlap(card, one["box"]) and not (holds(card, one["box"]) and is_cards_own(one["text"]))
        ),
    ]


def is_cards_own(text):
    return text == "w" or text.startswith(("w = Σ", "for any c", "at a scale"))
