"""The docs lead nowhere that does not exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted(str(path.relative_to(ROOT)) for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def text_of(path):
    return re.sub(r"(?s)```.*?```", "", path.read_text(encoding="utf-8"))


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", text_of(path))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PAGES)
def test_each_link_and_each_named_file_exists(name):
    page, text = ROOT / name, text_of(ROOT / name)
    broken = []
    for address, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", text)):
        target = page.parent / address if address else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{address}#{anchor}")
    named = re.findall(r"`((?:app|solver|static|templates|tests|scripts|deploy|benchmarks)/[\w./*-]*)`", text)
    assert broken + [path for path in named if not any(ROOT.glob(path))] == []
