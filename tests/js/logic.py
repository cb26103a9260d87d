"""The page's logic under Node, against a real server. Each edit is the function that its control calls."""

import json
import subprocess
from pathlib import Path

from tests.js.node import ENVIRONMENT, NODE
from tests.js.page_state import PageState

UNTIL = """
const until = async (isMet) => {
  const deadline = performance.now() + 30_000;
  do {
    await new Promise((done) => setTimeout(done, 2));
    if (performance.now() > deadline) throw new Error(`Still false: ${isMet}`);
  } while (!isMet());
};
"""
FIRST_VISIT = """
const attention = await load("core/attention.js");
for (const name of ["hovered", "selected", "highlight"]) attention[name].value = null;
(await load("lessons/attempt.js")).attempt.value = null;
(await load("core/visible.js")).visible.value = {};
(await load("core/state.js")).resetState((await load("presets/index.js")).firstVisit());
Object.defineProperty(navigator, "language", { value: argument, configurable: true });
"""
IMPORT = """
const { readFile, readSecond } = await load("data/importing/draft.js");
const { task, contents, scaling } = argument;
const [first, second] = contents.map((bytes) => new File([Uint8Array.from(bytes)], "pets.csv"));
const draft = await readFile(first, { task: task ?? (await load("core/state.js")).task.value });
if (scaling) draft.scaling = scaling;
if (second) {
  draft.second = await readSecond(draft, second, {});
  draft.columns.all = true;
}
await (await load("data/importing/accepting.js")).accept(draft, new AbortController().signal);
"""
EXPORT = """
const [{ state }, { anyFit }] = [await load("core/state.js"), await load("core/fit.js")];
if (argument === "csv") return (await load("exporting/csv.js")).csvOf(state.value, anyFit.value);
if (argument === "sh") return (await load("exporting/curl.js")).curlOf(anyFit.value);
return (await load("exporting/script/index.js")).scriptOf(anyFit.value);
"""


class Logic(PageState):
    def __init__(self, server):
        self.node = subprocess.Popen(
            [NODE, Path(__file__).with_suffix(".js")],
            env=ENVIRONMENT | {"SERVER": server},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def close(self):
        self.node.terminate()
        self.node.communicate()

    def script(self, body, argument=None):
        print(json.dumps({"body": UNTIL + body, "argument": argument}), file=self.node.stdin, flush=True)
        line = self.node.stdout.readline()
        assert line, f"Node has ended with {self.node.wait()}; its error is in the captured stderr."
        outcome = json.loads(line)
        assert "error" not in outcome, outcome["error"]
        return outcome["value"]

    def settle(self):
        self.script("""
            const [{ isCurrent }, { isAnyBusy }] = [await load("core/fit.js"), await load("core/remote.js")];
            await until(() => isCurrent.value && !isAnyBusy());
        """)
        return self

    def open(self, locale="en-US"):
        self.script(FIRST_VISIT, locale)
        return self.settle()

    def call(self, module, name, *arguments):
        self.script("await (await load(argument[0]))[argument[1]](...argument[2])", [module, name, arguments])
        return self.settle()

    def reload(self):
        """Only the state outlives a reload, as JSON."""
        return self.reset(self.state())

    def preset(self, name):
        self.script(
            """
            const preset = (await load("core/registry.js")).presets.value.find(({ id }) => id === argument);
            await (await load("controls/preset-picker.js")).loadPreset(preset);
            """,
            name,
        )
        assert self.state()["slots"]["preset"]["id"] == name
        return self.settle()

    def set(self, **settings):
        return self.call("core/settings.js", "setSettings", settings)

    def kernel(self, name):
        return self.set(kernel=name)

    def task(self, name):
        return self.call("editing/data.js", "switchTask", name)

    def machine(self, negative, positive):
        return self.call("core/state.js", "edit", {"focus": {"negative": negative, "positive": positive}})

    def columns(self, **changes):
        return self.call("editing/data.js", "rearrange", {"columns": self.state()["columns"] | changes})

    def fit_all(self):
        return self.columns(all=True)

    def scaling(self, name):
        return self.call("editing/data.js", "rearrange", {"scaling": name})

    def layer(self, name):
        return self.call("core/state.js", "adjust", {"layers": self.state()["layers"] | {name: True}})

    def swap(self):
        return self.call("editing/data.js", "swapClasses")

    def two_species(self, name):
        """Virginica against versicolor, or Gentoo against Adélie by bill depth and body mass."""
        self.preset(name).machine(int(name == "iris"), 2).call("editing/classes.js", "keepOnlyPair")
        return self.columns(shown=[1, 3]) if name == "penguins" else self

    def import_files(self, *contents, task=None, scaling=None):
        """A file, and perhaps a second of test rows."""
        contents = [list(each.encode() if isinstance(each, str) else each) for each in contents]
        self.script(IMPORT, {"contents": contents, "task": task, "scaling": scaling})
        return self.settle()

    def export(self, extension):
        return self.settle().script(EXPORT, extension)
