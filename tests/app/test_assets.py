"""Joined scripts and style sheets behave as their sources do, and versions never mix."""

import json
import re
import subprocess

import pytest

from svm_playground.app.http.assets.modules import parse, read_module
from svm_playground.app.http.assets.routes import STATIC
from svm_playground.app.http.assets.scripts import LOADER, join_script, reached, source_map
from svm_playground.app.http.assets.snapshot import Snapshot, snapshot_of
from svm_playground.app.http.assets.styles import join_styles
from tests.servers import require_program

PROGRAM = {
    "js/main.js": """
        import { log } from "./log.js";
        import first, {
          a, // import { nothing } from "./comment.js";
          b as c,
        } from "../vendor/packed.js";
        import * as all from "./again.js";
        import { even } from "./even.js";
        import "./slow.js";
        /** @type {import("./types.js").Text} */
        const text = `
import { a } from "./string.js";
export const x = ${`// ${a} /* kept */`} import("./y.js") import.meta`;
        log(first, a, c, Object.keys(all).sort(), all.renamed, all.space.a, even(10), text, /\\/*"/.source);
        log(new URL("../x.css", import.meta.url).href.split("/").at(-1));
        const [one, two] = await Promise.all([import("./later/part.js"), import(`./later/${"part"}.js`)]);
        log(one === two, one.p, one.q, one.r, new one.Shape().sides, await one.count());
    """,
    "js/log.js": """
        queueMicrotask(() => console.log("once"));
        export const log = (...all) => console.log(JSON.stringify(all))""",
    "vendor/packed.js": "var n=1,m=2;function f(){}export{n as a,m as b,n as default};",
    "js/again.js": """
        export * from "./log.js";
        export { b as renamed } from "../vendor/packed.js";
        export * as space from "../vendor/packed.js";
    """,
    "js/even.js": 'import { odd } from "./odd.js"; export const even = (n) => n === 0 || odd(n - 1);',
    "js/odd.js": 'import { even } from "./even.js"; export function odd(n) { return n > 0 && even(n - 1); }',
    "js/slow.js": "console.log('waited'); await new Promise((done) => setTimeout(done)); console.log(0);",
    "js/later/part.js": """
        import { log } from "../log.js";
        log("later");
        export const { p, from: [q = log] } = { p: 1, from: [2] }, r = 3;
        export class Shape { sides = 4; }
        export async function count() { return 5; }
    """,
}


def snapshot(files):
    return Snapshot("v", {name: text.encode() for name, text in files.items()})


def printed_by(files, folder):
    for name, text in (files | {"package.json": '{"type": "module"}'}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return subprocess.check_output([require_program("node"), folder / "js/main.js"], text=True)


def test_a_joined_script_does_what_its_modules_do(tmp_path):
    sources = snapshot(PROGRAM | {LOADER: (STATIC / LOADER).read_text(encoding="utf-8")})
    joined = {
        "js/main.js": join_script(sources, "js/main.js", (), "map"),
        "js/later/part.js": join_script(sources, "js/later/part.js", ["js/main.js"], "map"),
    }
    expected = printed_by(PROGRAM, tmp_path / "native")
    assert expected.endswith("[true,1,2,3,4,5]\n")
    assert printed_by(joined, tmp_path / "static-v") == expected
    assert "class Shape" not in joined["js/main.js"]
    assert "once" not in joined["js/later/part.js"]


def test_the_source_map_leads_to_the_line():
    sources = snapshot(PROGRAM | {LOADER: ""})
    lines = join_script(sources, "js/main.js", (), "map").split("\n")
    starts = {
        section["map"]["sources"][0]: section["offset"]["line"]
        for section in json.loads(source_map(sources, "js/main.js", ()))["sections"]
    }
    assert "log(one === two" in lines[starts["../../static/js/main.js"] + 16]
    assert "log(one === two" in PROGRAM["js/main.js"].split("\n")[16]
    assert "waited" in lines[starts["../../static/js/slow.js"]]


@pytest.mark.parametrize("source", ["export let count = 0;", "export default 1;"])
def test_an_export_that_cannot_be_joined_is_named(source):
    with pytest.raises(ValueError, match=r"js/odd\.js"):
        read_module("js/odd.js", source.encode())


def test_every_module_of_the_page_can_be_joined():
    static = snapshot_of(STATIC)
    modules = reached(static, [name for name in static.files if re.fullmatch(r"js/.*\.js", name)])
    for name, module in modules.items():
        assert set(module.imports) <= modules.keys(), name
        assert not parse(module.definition.encode()).has_error, name


def test_style_sheets_keep_their_order_and_their_addresses():
    sheets = {
        "css/page.css": '@import "parts/a.css";\np { background: url("data:,x") }',
        "css/parts/a.css": '@import "../b.css";\na { src: url(./f.woff2) }',
        "css/b.css": "b { fill: url(#shade) }",
    }
    assert join_styles(snapshot(sheets), "css/page.css").split("\n") == [
        "b { fill: url(#shade) }",
        'a { src: url("../css/parts/f.woff2") }',
        'p { background: url("data:,x") }',
    ]


def test_the_version_follows_the_content_alone(tmp_path):
    def version(folder, text):
        (tmp_path / folder / "js").mkdir(parents=True, exist_ok=True)
        (tmp_path / folder / "js/a.js").write_text(text)
        return snapshot_of(tmp_path / folder).version

    assert version("one", "old") == version("replica", "old") != version("one", "newer")


def test_only_the_present_version_is_served_and_it_is_kept_for_ever(live_client):
    folder = re.search(r"static-\w+", live_client.get("/").text)[0]
    for name, kind in [("js/main.js", "text/javascript"), ("css/base.css", "text/css")]:
        headers = live_client.get(f"/{folder}/{name}").headers
        assert headers["content-type"].startswith(kind)
        assert "immutable" in headers["cache-control"]
        assert headers["content-encoding"] == "gzip"
        other = live_client.get(f"/static-0123456789ab/{name}")
        assert (other.status_code, other.headers["cache-control"]) == (404, "no-cache")
    assert live_client.get(f"/{folder}/js/main.js?after=icon.svg").status_code == 404
    plain = live_client.get(f"/{folder}/js/main.js", headers={"accept-encoding": "identity"})
    assert "content-encoding" not in plain.headers
