"""Drives a lesson as a student does."""

from playwright.sync_api import expect

from tests.browser.playground_page import PlaygroundPage


class LessonPage(PlaygroundPage):
    @property
    def step(self):
        return self.page.locator(".step:not([hidden])")

    def visit(self, address, lang="en"):
        """Opens "lesson#step"."""
        name, _, step = address.partition("#")
        self.page.goto(f"/lessons/{name}?lang={lang}" + (f"#{step}" if step else ""))
        return self.ready(step)

    def ready(self, step=""):
        self.page.wait_for_selector(f".step{f'[data-step={step}]' if step else ''}:not([hidden])")
        expect(self.step.locator(".math:not(:has(.katex, .katex-error))")).to_have_count(0)
        return self.settle()

    def position(self, x, y):
        """The plot is always in sight. On a phone, scrolling to it would move it between two readings."""
        return self.script(
            """
            const frame = (await load("plot/frame.js")).screenFrame.value;
            const { left, top } = document.getElementById("plot").getBoundingClientRect();
            const [x, y] = frame.toPixel(argument);
            return [left + x, top + y];
            """,
            [x, y],
        )

    def push(self, selector):
        self.page.locator(selector).filter(visible=True).first.click()
        return self.settle()

    def set(self, name, value):
        """Types a setting into the field beside its slider."""
        self.page.fill(f"#{name}-value", str(value))
        return self.press("Enter")

    def stroke(self, start, end):
        """Draws my line through two places, of which the first is empty."""
        return self.drag(start, end)

    def numbers(self):
        """The live numbers that can be seen."""
        return self.settle().step.locator(".katex-html .live").filter(visible=True).all_text_contents()

    def goals(self):
        return (
            self.settle()
            .step.locator("[data-goal]")
            .evaluate_all("(goals) => goals.map((goal) => goal.classList.contains('done'))")
        )

    def is_finished(self):
        return self.settle().step.get_attribute("data-finished") is not None

    def expect_finished(self):
        expect(self.step).to_have_attribute("data-finished", "")

    def progress(self):
        return self.page.evaluate("() => JSON.parse(localStorage.getItem('svm-playground:lesson-progress'))")


class TouchedLessonPage(LessonPage):
    """The same moves, made with a finger."""

    def click(self, x, y):
        self.page.touchscreen.tap(*self.position(x, y))
        return self.settle()

    hover = click

    def drag(self, start, end, steps=5):
        (x, y), (to_x, to_y) = self.position(*start), self.position(*end)
        screen = self.page.context.new_cdp_session(self.page)
        for k in range(steps + 1):
            finger = {"x": x + (to_x - x) * k / steps, "y": y + (to_y - y) * k / steps}
            kind = "touchMove" if k else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.settle()
