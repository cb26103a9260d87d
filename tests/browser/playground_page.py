"""Drives the playground as a user does, in the plot's own units."""

import json
import math

from playwright.sync_api import Page

from tests.js.page_state import PageState

PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}

# Gives a script the page's own modules, by their paths from static/js.
MODULES = """
const load = (path) => svmModules.load(new URL(path, "file:///js/").pathname.slice(1));
"""
# Playwright passes a table of numbers many times slower than its JSON. Python reads 1e999 as infinity.
THROUGH_JSON = """async (text, run) =>
  JSON.stringify((await run(JSON.parse(text))) ?? null, (_, value) =>
    value === Infinity || value === -Infinity ? JSON.rawJSON(value > 0 ? "1e999" : "-1e999") : value)"""
# The page does all the waiting, as this runs after every gesture and each call into the browser is slow.
UNTIL_DRAWN = """
const isAnswered = () => document.querySelector("#plot[data-status]:not([data-status=pending])");
while (true) {
  const wasAnswered = isAnswered();
  // A change of layout can resize the plot, which asks again a frame later.
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  if (!wasAnswered) continue;
  (await load("core/paint.js")).flushPaint();
  if (isAnswered() && !document.querySelector("#panel > .progress-slot")) return true;
}
"""


class PlaygroundPage(PageState):
    def __init__(self, page: Page):
        self.page = page

    def script(self, body, argument=None):
        function = f"(text) => ({THROUGH_JSON})(text, async (argument) => {{ {MODULES} {body} }})"
        return json.loads(self.page.evaluate(function, json.dumps(argument)))

    def open(self, query="", address="/"):
        self.page.goto(address + query)
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def settle(self):
        """Waits until the answer to the present state is drawn."""
        # Playwright documents async functions for a locator's wait, and not for a page's.
        self.page.locator(":root").wait_for_function(f"async () => {{ {MODULES} {UNTIL_DRAWN} }}")
        return self

    def wait_for_state(self, predicate):
        """Waits until a JavaScript function of the state is true."""
        state = self.page.evaluate_handle(
            f'async () => {{ {MODULES} return (await load("core/state.js")).state }}'
        )
        self.page.wait_for_function(f"(state) => ({predicate})(state.value)", arg=state)
        return self.settle()

    def text(self, selector):
        return self.settle().page.inner_text(selector)

    def position(self, x, y):
        """Where a place on the plot is in the window."""
        return self.script(
            """
            const { screenFrame, magnification } = await load("plot/frame.js");
            const plot = document.getElementById("plot");
            plot.scrollIntoView({ block: "nearest" });
            const { left, top } = plot.getBoundingClientRect();
            const [x, y] = screenFrame.value.toPixel(argument).map((pixel) => pixel * magnification.value);
            return [left + x, top + y];
            """,
            [x, y],
        )

    def hover(self, x, y):
        self.page.mouse.move(*self.position(x, y))
        return self.settle()

    def click(self, x, y, shift=False, button="left"):
        if shift:
            self.page.keyboard.down("Shift")
        self.page.mouse.click(*self.position(x, y), button=button)
        if shift:
            self.page.keyboard.up("Shift")
        return self.settle()

    def drag(self, start, end, steps=5, release=True):
        origin, target = self.position(*start), self.position(*end)
        self.page.mouse.move(*origin)
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=steps)
        if release:
            self.page.mouse.up()
        return self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.settle()

    def tool(self, name):
        self.page.click(f"[data-tool={name}]")
        return self.settle()

    def preset(self, name):
        self.page.wait_for_selector(f"[data-preset={name}], #more-presets")
        if not self.page.query_selector(f"[data-preset={name}]") and self.page.query_selector(
            "#more-presets"
        ):
            self.page.click("#more-presets")
        self.page.click(f"[data-preset={name}]")
        self.page.wait_for_selector(f"[data-preset={name}][aria-pressed=true]")
        return self.settle()

    def two_species(self, name):
        """Virginica against versicolor, or Gentoo against Adélie by bill depth and body mass."""
        self.preset(name).machine({"iris": "1-2", "penguins": "0-2"}[name]).page.click("#keep-pair")
        if name == "penguins":
            self.page.select_option("#dataset [name=up]", "3")
            self.page.select_option("#dataset [name=across]", "1")
        return self.settle()

    def kernel(self, name):
        button = self.page.locator(f".kernel-picker [data-value={name}]")
        if not button.is_visible():
            self.unfold()
        button.click()
        return self.settle()

    def formula(self, text):
        """Types a formula that can be read, and waits for its fit."""
        self.page.fill("#formula", text)
        return self.wait_for_state(
            f"({{ settings }}) => Object.values(settings).includes({json.dumps(text)})"
        )

    def unfold(self):
        """Shows the model's rarer settings."""
        if self.page.get_attribute("#more-settings", "open") is None:
            self.page.click("#more-settings summary")
        return self

    def task(self, name):
        self.page.select_option("#task", name)
        return self.settle()

    def machine(self, name):
        """Shows one machine of many: "0-1" for a pair, "2" for a class against the rest, or "all"."""
        self.page.locator(f"[data-machine='{name}']").first.click()
        return self.settle()

    def type(self, field, text):
        self.page.fill(f"#{field}", str(text))
        return self.press("Enter")

    def panel(self, name):
        """Opens a tab, by way of its group if another group is open."""
        tab = self.page.locator(f"[data-panel={name}]")
        if tab.get_attribute("aria-expanded") != "true" and not tab.is_visible():
            self.page.click(f".tab-group:has([data-panel={name}]) .group-name")
        if tab.get_attribute("aria-expanded") != "true":
            tab.click()
        return self.settle()

    def layer(self, name, on=True):
        if self.page.get_attribute("#layers", "open") is None:
            self.page.click("#layers summary")
        self.page.set_checked(f"[data-layer={name}]", on)
        return self.settle()

    def pixels(self, x, y, radius):
        """The colours of the canvas within `radius` CSS pixels of a place, as (r, g, b)."""
        self.settle()
        flat = self.script(
            """
            const frame = (await load("plot/frame.js")).screenFrame.value;
            const canvas = document.querySelector("#plot canvas");
            const density = canvas.width / frame.width;
            const [x, y] = frame.toPixel(argument.at).map((pixel) => Math.floor(pixel * density));
            const reach = Math.round(argument.radius * devicePixelRatio);
            const side = 2 * reach + 1;
            const patch = new OffscreenCanvas(side, side).getContext("2d");
            patch.drawImage(canvas, reach - x, reach - y);
            return [...patch.getImageData(0, 0, side, side).data];
            """,
            {"at": [x, y], "radius": radius},
        )
        return [tuple(flat[start : start + 3]) for start in range(0, len(flat), 4)]

    def pixel(self, x, y):
        return self.pixels(x, y, 0)[0]

    def color(self, name):
        return self.script(
            """
            const { palette, channels } = await load("plot/palette.js");
            return channels(palette.value[argument]);
            """,
            name,
        )

    def shows(self, name, x, y, radius=3):
        """Whether a theme colour is drawn near a place. Smoothing may have thinned it a little."""
        color = self.color(name)
        reach = 0.3 * math.dist(color, self.color("surface"))
        return any(math.dist(color, pixel) <= min(reach, 70) for pixel in self.pixels(x, y, radius))
