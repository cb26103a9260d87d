import json
import re
from collections import defaultdict

import pytest

from svm_playground.app.language import ENGLISH, LANGUAGES, LOCALES, catalogue
from tests.app import strings
from tests.app.strings import ASSEMBLED

each_language = pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {ENGLISH}))


@pytest.fixture(scope="module")
def used():
    return strings.product_strings()


def assert_none(faults):
    assert not faults, "\n" + "\n".join(sorted(faults))


@each_language
def test_every_string_is_translated(used, language):
    known = catalogue(language)
    assert_none([f"{min(files)}: {text!r}" for text, files in used.items() if not known.get(text)])


@each_language
def test_every_translation_is_used(used, language):
    assert_none([f"{file}: {text!r}" for file, text, _ in entries(language) if text not in used])


@each_language
def test_a_string_has_one_translation(language):
    versions = defaultdict(dict)
    for file, text, translation in entries(language):
        versions[text][translation] = file
    assert_none([f"{text!r}: {files}" for text, files in versions.items() if len(files) > 1])


@each_language
def test_translations_keep_their_placeholders(language):
    def placeholders(text):
        return set(re.findall(r"\{[^{}]*\}", text))

    assert_none(
        [
            f"{file}: {text!r}"
            for file, text, translation in entries(language)
            if placeholders(text) != placeholders(translation)
        ]
    )


def entries(language):
    """As pairs, so that a key that is repeated in one file shows."""
    for file in (LOCALES / language).glob("*.json"):
        for text, translation in json.loads(file.read_bytes(), object_pairs_hook=list):
            yield file.name, text, translation


def test_strings_are_found_in_javascript():
    source = r"""
        // t("in a comment")
        html`<b>${t("Point {n}", { n })}</b>`, N_('Say "hi"'), [...t(
          "It\'s ξ",
        )], set("not this"), object.t("nor this"), t(name), t(big ? "a" : "b"), t(`a ${b}`), t("a" + b)
    """
    assert list(strings.in_javascript(source)) == ["Point {n}", 'Say "hi"', "It's ξ", *[ASSEMBLED] * 3]


def test_strings_are_found_in_templates():
    source = """<a title="{{ _('Go') }}">{{ _("Step {n}", n=1) }} {{ _(name) }} {{ _("a" ~ b) }}</a>"""
    assert list(strings.in_template(source)) == ["Go", "Step {n}", ASSEMBLED]


def test_strings_are_found_in_python():
    source = """
class Bad(errors.SvmError): ...
class Worse(Bad): ...
Worse("Row {n} " "is bad.", n=1), translate("Hello"), ValueError("not this"), Bad(f"{x}")
"""
    markers = {"translate"} | strings.refusal_classes([source])
    assert list(strings.in_python(source, markers)) == ["Row {n} is bad.", "Hello", ASSEMBLED]
