"""The page's logic and markup under Node, against a real server. Nothing is laid out, drawn or stored."""

import json
import subprocess
import time
from pathlib import Path

from bs4 import BeautifulSoup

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
for (const name of ["hovered", "selected", "highlight", "pointer"]) attention[name].value = null;
(await load("lessons/attempt.js")).attempt.value = null;
(await load("core/visible.js")).visible.value = {};
(await load("core/state.js")).resetState((await load("presets/index.js")).firstVisit());
"""
MARKUP = """
const [{ REGIONS }, lit] = [await load("playground.js"), await load("../vendor/lit-html.js")];
lit.clicks.length = 0;
const region = ([name, markup]) => lit.html`<div data-region=${name}>${markup()}</div>`;
return lit.asHtml(Object.entries(REGIONS).map(region));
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
        self.server = server
        self._start()

    def _start(self):
        self.node = subprocess.Popen(
            [NODE, Path(__file__).with_suffix(".js")],
            env=ENVIRONMENT | {"SERVER": self.server},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self._markup = None

    def close(self):
        self.node.terminate()
        self.node.communicate()

    def script(self, body, argument=None):
        """The body also has `until(isMet)`. Its value comes back as JSON."""
        self._markup = None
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

    def open(self):
        """Sets the state of a first visit. What a module keeps to itself, such as an unfolded list, stays."""
        self.script(FIRST_VISIT)
        return self.write_numbers_as("en-US").settle()

    def write_numbers_as(self, locale):
        """The browser's own language, which only the CSV export heeds. The page stays in English."""
        self.script(
            'Object.defineProperty(navigator, "language", { value: argument, configurable: true })', locale
        )
        return self

    def call(self, module, name, *arguments):
        self.script("await (await load(argument[0]))[argument[1]](...argument[2])", [module, name, arguments])
        return self.settle()

    def all(self, selector):
        """These elements of the markup, once its panel has loaded and has its answers."""
        deadline = time.monotonic() + 30
        while not self._markup or self._markup.find(attrs={"aria-label": "Loading…"}):
            assert time.monotonic() < deadline, "The panel is still loading."
            self._markup = BeautifulSoup(self.settle().script(MARKUP), "html.parser")
        return self._markup.select(selector)

    def texts(self, selector):
        return [" ".join(element.get_text().split()) for element in self.all(selector)]

    def text(self, selector):
        texts = self.texts(selector)
        assert len(texts) == 1, f"{selector} matches {len(texts)} elements."
        return texts[0]

    def click(self, selector):
        """Calls the first match's handler, without an event. It need not be in sight."""
        buttons = self.all(f":is({selector})[data-click]:not([disabled])")
        assert buttons, f"{selector} matches nothing that can be clicked."
        self.script(
            'await (await load("../vendor/lit-html.js")).clicks[argument]()', buttons[0]["data-click"]
        )
        return self.settle()

    def until(self, module, name):
        """Waits until this signal is true."""
        self.script(
            "const { [argument[1]]: is } = await load(argument[0]); await until(() => is.value)",
            [module, name],
        )
        return self.settle()

    def panel(self, name):
        tab = f"[data-panel={name}]"
        return self if self.all(f"{tab}[aria-expanded=true]") else self.click(tab)

    def reload(self):
        """A new process, which has only the state."""
        state = self.state()
        self.close()
        self._start()
        return self.reset(state)

    def preset(self, name):
        if not self.all(f"[data-preset={name}]"):
            self.click("#more-presets")
        return self.click(f"[data-preset={name}]")

    def set(self, **settings):
        return self.call("core/settings.js", "setSettings", settings)

    def kernel(self, name):
        return self.click(f".kernel-picker [data-value={name}]")

    def task(self, name):
        return self.call("editing/data.js", "switchTask", name)

    def machine(self, name):
        return self.click(f"[data-machine='{name}']")

    def show_features(self, across, up):
        columns = self.state()["columns"] | {"shown": [across, up]}
        return self.call("editing/data.js", "rearrange", {"columns": columns})

    def fit_all(self):
        """Presses "Fit all", which fits every feature and not only the two that are shown."""
        return self.click("#dataset [data-value=true]")

    def scaling(self, name):
        return self.click(f"#dataset [data-value={name}]")

    def layer(self, name):
        assert self.all(f"[data-layer={name}]"), f"There is no switch for {name}."
        return self.call("core/state.js", "adjust", {"layers": self.state()["layers"] | {name: True}})

    def two_species(self, name):
        """Virginica against versicolor, or Gentoo against Adélie by bill depth and body mass."""
        self.preset(name).machine({"iris": "1-2", "penguins": "0-2"}[name]).click("#keep-pair")
        return self.show_features(1, 3) if name == "penguins" else self

    def import_files(self, *contents, task=None, scaling=None):
        """A file, and perhaps a second of test rows."""
        contents = [list(each.encode() if isinstance(each, str) else each) for each in contents]
        self.script(IMPORT, {"contents": contents, "task": task, "scaling": scaling})
        return self.settle()

    def export(self, extension):
        return self.settle().script(EXPORT, extension)
