"""The languages, how one is chosen, and the translation of English strings into it."""

import json
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LOCALES = Path(__file__).parents[1] / "static" / "locales"
ENGLISH = "en"
# Our name for each language, and its tag in HTML.
LANGUAGES = {ENGLISH: "en", "zh": "zh-Hans"}

current_language = ContextVar("language", default=ENGLISH)


@cache
def catalogue(language: str) -> dict[str, str]:
    """Each feature keeps its own file of translations. English has none."""
    merged: dict[str, str] = {}
    for file in sorted((LOCALES / language).glob("*.json")):
        merged |= json.loads(file.read_bytes())
    return merged


def translate(text: str, /, **values: object) -> str:
    """Say it in the language of the request being served."""
    template = catalogue(current_language.get()).get(text, text)
    return template.format(**values) if values else template


def known_language(tag: str | None) -> str | None:
    """Our name for a tag such as `zh-CN`, if we speak it."""
    name = (tag or "").strip().lower().partition("-")[0]
    return name if name in LANGUAGES else None


def preferred_language(accept_language: str) -> str:
    """The language of highest quality that we speak; the first of them in a tie."""
    best, best_quality = ENGLISH, 0.0
    for entry in accept_language.split(","):
        tag, _, parameter = entry.partition(";")
        try:
            quality = float(parameter.strip().removeprefix("q=") or 1)
        except ValueError:
            continue
        if quality > best_quality and (language := known_language(tag)):
            best, best_quality = language, quality
    return best
