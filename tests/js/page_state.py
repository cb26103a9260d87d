"""Sets and reads the playground's state through its own modules, in a browser or under Node.

static/js/core/schema.js defines the state's format 2, and migration.js beside it reads format 1.
"""

from abc import ABC, abstractmethod


class PageState(ABC):
    @abstractmethod
    def script(self, body, argument=None):
        """Runs an async function body that has `argument`, and `load(path)` to import from static/js."""

    @abstractmethod
    def settle(self):
        """Waits for the answer to the present state, and returns self."""

    def load(self, points, **state):
        """Starts afresh from rows of (x, y, label) or (x, y, label, weight), and other keys of format 1."""
        rows = [dict(zip(("x", "y", "label", "weight"), row, strict=False)) for row in points]
        return self.reset({"version": 1, "points": rows, **state})

    def load_rows(self, rows, **state):
        """Starts afresh from rows of (x, y) or (x, y, class), and other keys of format 2."""
        rows = [{"values": list(row[:2]), "class": row[2] if len(row) > 2 else 0} for row in rows]
        return self.reset({"version": 2, "rows": rows, **state})

    def reset(self, state):
        self.script(
            """
            const { parseState } = await load("core/schema.js");
            (await load("core/state.js")).resetState(parseState(argument));
            """,
            state,
        )
        return self.settle()

    def signal(self, module, name):
        return self.script("return (await load(argument[0]))[argument[1]].value", [module, name])

    def state(self):
        return self.signal("core/state.js", "state")

    def plotted(self):
        """The points that follow from the state's rows, with all their fields."""
        return self.signal("core/state.js", "points")

    def points(self):
        return [(point["x"], point["y"], point["label"]) for point in self.plotted()]

    def result(self):
        self.settle()
        return self.script('return (await load("core/fit.js")).anyFit.value?.result ?? null')
