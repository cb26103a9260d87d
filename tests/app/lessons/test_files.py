"""Reading lesson files: the built-in ones, and a teacher's own with the mistakes that people make."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from svm_playground.app.language import LANGUAGES
from svm_playground.app.lessons import markup
from svm_playground.app.lessons.course import BUILT_IN, read_course
from svm_playground.app.lessons.errors import LessonMistake
from svm_playground.app.lessons.expressions import parse
from svm_playground.app.lessons.format import Setup
from svm_playground.app.lessons.lesson import read_lesson, texts_of
from svm_playground.app.lessons.vocabulary import FUNCTIONS, QUANTITIES
from tests.servers import client_for, running_server

DOCS = Path(__file__).parents[3] / "docs"
GUIDE = (DOCS / "teachers/lessons.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
COURSE = read_course(None)
HAN = re.compile(r"[\u4e00-\u9fff]")


def words(source):
    return re.sub(r"\$[^$]+\$|\{\{.*?\}\}|\]\(.*?\)", "", source)


def untranslated(content):
    """Where a text is missing, is in the wrong language, or quotes other numbers than its twin."""
    return [
        location
        for location, text in texts_of(content)
        if not all(getattr(text, language).strip() for language in LANGUAGES)
        or HAN.search(text.en)
        or (re.search("[a-z]{2}", words(text.zh)) and not HAN.search(text.zh))
        or sorted(markup.live_numbers(text.en)) != sorted(markup.live_numbers(text.zh))
    ]


def own_entry(folder, content, name="mine.toml"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return next(entry for entry in read_course(folder) if entry.file_name == name)


def test_each_lesson_is_read_and_ends_in_a_challenge():
    assert [entry.mistake for entry in COURSE] == [None] * len([*BUILT_IN.glob("*.toml")])
    for entry in COURSE:
        last = entry.lesson.content.steps[-1]
        assert (last.challenge, bool(last.hint), bool(last.solution)) == (True, True, True)


@pytest.mark.parametrize("entry", COURSE, ids=lambda entry: entry.name)
def test_every_text_is_in_both_languages(entry):
    assert untranslated(entry.lesson.content) == []


def test_the_first_lesson_has_the_books_chinese_word_for_the_boundary():
    assert "分离超平面" in (BUILT_IN / "01-line.toml").read_text("utf-8")


@pytest.mark.parametrize("replacement", ["", 'why.zh = "Not translated."'])
def test_a_missing_translation_is_noticed(replacement):
    source = (BUILT_IN / "01-line.toml").read_text("utf-8")
    damaged = re.sub(r"^why\.zh = .*", replacement, source, count=1, flags=re.MULTILINE)
    assert untranslated(read_lesson(damaged.encode()).content) == [("step", 1, "question", "why")]


@pytest.mark.parametrize("entry", COURSE, ids=lambda entry: entry.name)
def test_no_markup_shows_through(entry):
    for location, text in texts_of(entry.lesson.content):
        for source in (text.en, text.zh):
            prose = re.sub(r'<(span|div) class="math.*?</\1>', "", markup.blocks(source), flags=re.DOTALL)
            assert not re.search(r"[*$\\{}|]|\]\(", prose), location


def test_the_guide_lists_every_name_and_setup_key():
    documented = set(re.findall(r"`(\w+)[`(]", (DOCS / "reference/lesson-files.md").read_text("utf-8")))
    assert (QUANTITIES | FUNCTIONS | set(Setup.__struct_fields__)) - documented == set()


def test_own_lessons_join_the_course_by_their_number_or_replace_one_by_its_name(tmp_path):
    for name in ("extra.toml", "3b-more.toml", "05-dual.toml", "._extra.toml", "notes.txt"):
        (tmp_path / name).write_text(EXAMPLE, "utf-8")
    course = read_course(tmp_path)
    names = [entry.name for entry in course]
    assert names[2:6] == ["hard-margin", "more", "support-vectors", "dual"]
    assert (names[-1], len(names)) == ("extra", len(COURSE) + 2)
    assert course[5].lesson == course[-1].lesson


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    saved = EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig")
    assert own_entry(tmp_path, saved).lesson == read_lesson(EXAMPLE.encode())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "mine.toml › format: format must be 1."),
        ("format = 1", "format = ", "mine.toml: The file is not valid TOML: Invalid value (at line 1,"),
        ('id = "squeeze"\n', "", "mine.toml › step 2 › id: The field id is missing."),
        ('id = "squeeze"', 'id = "look"', "step 2: Two steps have the id “look”."),
        ('id = "squeeze"', 'id = "Step 2"', "step 2 › id: An id may have only small letters"),
        ("challenge = true", "chalenge = true", 'step 2 › chalenge: There is no field "chalenge".'),
        ('C = "inf"', "C = 0", "setup › C: C must be a finite number that is > 0"),
        ('points = "three"', 'points = "four"', "“four” is not known here. The choices are: three."),
        ("[1, 1, -1]", "[1, 1]", "points › three 3: "),
        ("[1, 1, -1]", "[1, 1, 0]", "The point at (1, 1) needs a label of 1 or -1"),
        ('C = "inf"', 'classes = ["a", "b", "c"]', "The point at (1, 1) needs a label from 1 to 3"),
        ('C = "inf"', "coef0 = -1", "coef0: Only the sigmoid kernel takes a coef0 below 0."),
        ('C = "inf"', "add = [[1, 2]]", "setup › add 1: "),
        ('points = "three"', 'points = "iris"', "“iris” needs features and classes"),
        (
            'points = "three"',
            'points = "iris"\nclasses = ["setosa", "virginica"]\nfeatures = ["petal", "sepal"]',
            "features: “petal” is not known here. The choices are: petal length (cm), petal width (cm),",
        ),
        (
            "minutes = 3",
            'picture = "lok"',
            "picture: “lok” is not known here. The choices are: look, squeeze.",
        ),
        ("width < 1", "loss == 'squared'", "check: “squared” is not known here."),
        ("width < 1", "gram_least < 0", "check: “gram_least” needs “lift” among this step's panels."),
        ("answer = 2", "answer = 3", "step 1 › question: The answer is 3, but there are only 2 choices."),
        ("width < 1", "widht < 1", "step 2 › goal 1 › check: “widht” is not known here."),
        ("width < 1", "width = 1", "is not an expression that a lesson can use."),
        ("width < 1", "xi < 1", "has a value for every point."),
        ("width < 1", "width[2] < 1", "“width[2]” is not an expression"),
        ("width < 1", "-" * 400 + "1", "at most 300 characters"),
        ("{{width}}", "{{wide}}", "step 1 › text: “wide” is not known here."),
        ('"Squeeze it"', '" "', "step 2 › title: The text is empty in every language."),
        (
            "width < 1",
            "kernel == 'RBF'",
            "step 2 › goal 1 › check: “RBF” is not known here. The choices are: ",
        ),
        ("width < 1", "any('on-margin' != role)", "check: “on-margin” is not known here."),
        ("width < 1", "role[1] == 'wrong'", "check: “wrong” is not known here."),
        ("width < 1", "kernel == 'rbf' or 'poly'", "check: 'poly' is a word, where a number or a condition"),
        ("width < 1", "C == 'inf'", "check: 'inf' is a word"),
        ("width < 1", "kernel == 2", "check: kernel is a word"),
        ("width < 1 and not not_separable", "'width < 1'", "check: 'width < 1' is a word"),
        ("width < 1", "any(y == 0)", "check: “0” is not known here. The choices are: -1, 1."),
        ("width < 1", "xi[9] > 0", "step 2 › goal 1 › check: There is no point 9: this step has 3,"),
        ("width < 1", "xi[-4] > 0", "check: There is no point -4"),
        ("width < 1", "xi[0] > 0", "check: “[0]” names no point."),
        ("width < 1", "xi[1.5] > 0", "check: “[1.5]” names no point."),
        ("width < 1", "probe_f > 0", "check: “probe_f” needs “probe” among this step's tools."),
        ("width < 1", "smo_steps > 1", "check: “smo_steps” needs “solver” among this step's panels."),
        ("alpha[2]", "alpha[4]", "step 1 › question › why: There is no point 4"),
        (
            'id = "squeeze"',
            'id = "squeeze"\nsetup.select = 4',
            "step 2 › setup › select: There is no point 4",
        ),
        ("[step.solution]", "[step.solution]\nkernel = 'RBF'", "step 2 › solution › kernel: “RBF” is not"),
        ("show:band", "show:bnad", "step 1 › text: “bnad” is not known here."),
        ("show:band", "show:", "step 1 › text: “” is not known here."),
        *(
            ("show:band", slip, f"{slip}{end}” is not a link to the plot.")
            for slip, end in [("shwo:band", ""), ("Show:band", ""), ("show：band", ""), ("show: band", ")")]
        ),
        ("point:2", "point:9", "step 1 › question › text: There is no point 9"),
        ("point:2", "point:0", "question › text: “point:0” names no point."),
        ("point:2", "point:two", "question › text: “point:two” names no point."),
        *(("{{width}}", slip, "step 1 › text: A brace has no partner") for slip in ("{{width}", "{width}}")),
        ("{{width}}", "{width}", "step 1 › text: “{width}” needs two braces on each side"),
        ("{{alpha[2]}}", "{{alpha[2]}", "step 1 › question › why: A brace has no partner"),
        ("{{width}}", "$\\frac{1}{2$", "step 1 › text: A brace has no partner in “\\frac{1}{2”."),
        ("{{width}}", "\n\n$$\nw^2}\n$$\n\n", "step 1 › text: A brace has no partner in “w^2}”."),
        ("{{width}}", "$w = 1", "step 1 › text: The formula at “$w = 1.” has no closing $."),
        (
            '{ en = "No" }',
            '{ en = "No"',
            "mine.toml: The file is not valid TOML: Unclosed inline table (at line",
        ),
        *(
            (
                "Drag any point.",
                f"${command}$",
                f"step 2 › text: Double quotes swallow the backslash of “{command}”",
            )
            for command in (r"\beta", r"\frac", r"\rho", r"\theta", r"\nu", r"\neq")
        ),
    ],
)
def test_a_mistake_is_named_with_its_file_and_place(tmp_path, old, new, message):
    assert old in EXAMPLE
    assert message in own_entry(tmp_path, EXAMPLE.replace(old, new, 1)).mistake


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Drag any point.", r"$\\beta$, then\n\n$$\na = b\n\tc\n$$\n\nnext\tto it"),
        ("{{width}}", "\n\n$$\nu = 1\n$$\n\n"),
        ("{{width}}", r"\$x, `{{` or \{\{, the set {n}, {{1, 2}, {3}}, $\{x$ and $\frac{{w}^2}{2}$ for $5"),
        ("show:band", "https://example.org/show:it"),
        ("show:band", "show:ghost"),
        ("width < 1", "role[1] == role[-3] and 'rbf' != kernel and y[n] == -1 and count(support)"),
        (
            "[[step.goal]]",
            'setup.tools=["spray"]\n[[step.goal]]\ntext.en = "[9](point:9)"\ncheck = "xi[9]"\n[[step.goal]]',
        ),
        (
            "[[step.goal]]",
            '[[step.button]]\ntext.en = "Add [it](point:4)"\nsetup.add = [[0, 0, -1]]\n[[step.goal]]',
        ),
    ],
)
def test_what_only_resembles_a_slip_is_read(tmp_path, old, new):
    assert old in EXAMPLE
    assert own_entry(tmp_path, EXAMPLE.replace(old, new, 1)).mistake is None


@pytest.mark.parametrize("name", ["mine.TOML", "mine.toml.txt", "mine.tml"])
def test_a_wrong_ending_is_named(tmp_path, name):
    message = f"{name}: A lesson's name must end in .toml. Rename it mine.toml."
    assert own_entry(tmp_path, EXAMPLE, name).mistake == message


def test_of_two_files_with_one_name_the_one_left_out_is_named(tmp_path):
    for name in ("03-mine.toml", "mine.toml", "mine.toml.bak", "mine.toml~"):
        (tmp_path / name).write_text(EXAMPLE, "utf-8")
    assert [(entry.file_name, entry.mistake) for entry in read_course(tmp_path)[len(COURSE) :]] == [
        ("mine.toml", None),
        (
            "03-mine.toml",
            "03-mine.toml: It is left out, as mine.toml has the same name, “mine”. Rename one of them.",
        ),
    ]


def test_a_file_in_another_encoding_is_named(tmp_path):
    assert "mine.toml: The file is not UTF-8" in own_entry(tmp_path, EXAMPLE.encode("gbk")).mistake


def test_a_missing_folder_is_named_and_the_course_remains(tmp_path):
    *lessons, missing = read_course(tmp_path / "absent")
    assert lessons == COURSE
    assert "absent: It cannot be read" in missing.mistake


TOKENS = ["xi", "n", "sum", "open", "1", "1e999", "9" * 99, "'a'", "\0", " not ", " if ", *"()[]+-*<=.,: "]


@given(st.lists(st.sampled_from(TOKENS), max_size=12).map("".join) | st.text(max_size=20))
def test_any_expression_is_parsed_or_refused(source):
    try:
        tree = parse(source)
    except LessonMistake as mistake:
        tree = str(mistake)
    assert "'open'" not in repr(tree) or isinstance(tree, str)


def test_html_and_scripts_in_a_text_stay_text():
    page = markup.blocks('<img src=x> [a](javascript:alert(1)) $<b>$ [b](show:"><i>)')
    assert re.findall(r"<(\w+)", page) == ["p", "span", "a"]
    assert "href" not in page


def test_a_server_shows_own_lessons_and_their_mistakes_without_a_restart(tmp_path):
    file = tmp_path / "我的课.toml"
    file.write_text(EXAMPLE, "utf-8")
    with running_server(env={"SVM_LESSONS_DIR": str(tmp_path)}) as server, client_for(server.url) as client:
        address = re.findall(r'href="\.(/lessons/[^"]+)"', client.get("/lessons").text)[-1]
        assert '<span lang="en">Squeeze it</span>' in client.get(address, params={"lang": "zh"}).text

        file.write_text(EXAMPLE.replace("width < 1", "<b>"), "utf-8")
        for page in ("/lessons", address):
            text = client.get(page, params={"lang": "zh"}).text
            assert html.escape("我的课.toml › step 2 › goal 1 › check：“<b>") in text
        file.write_text(EXAMPLE.replace("width < 1", "width"), "utf-8")
        assert all("把数值当成了条件" in client.get(page).text for page in ("/lessons", address))
        assert "<title>ν and novelty · SVM Playground</title>" in client.get("/lessons/nu?lang=en").text
        assert client.get("/lessons/line").status_code == 200
        assert client.get("/lessons/absent").status_code == 404


def test_the_course_has_no_warning():
    assert [warning for entry in COURSE for warning in entry.warnings] == []
    assert read_lesson(EXAMPLE.encode()).warnings == []


CHECK = "width < 1 and not not_separable"


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({CHECK: "width"}, "step 2 › goal 1 › check: “width” uses a number as a condition"),
        ({CHECK: "fitted and xi[2]"}, "“fitted and xi[2]” uses a number as a condition"),
        ({CHECK: "1"}, "“1” uses a number as a condition"),
        ({CHECK: "support[2] and not errors"}, None),
        ({"Drag any point.": "It is $2/w wide."}, "step 2 › text: The $ in “$2/w” has no partner."),
        ({"Drag any point.": "Make w$ longer."}, "The $ in “w$” has no partner."),
        ({"Drag any point.": "Let $2 + w be small."}, "The $ in “$2” has no partner."),
        ({"Drag any point.": "A lone $ here."}, "The $ in “$” has no partner."),
        ({"Drag any point.": "It costs $5 each"}, None),
        ({"{{width}}": r"\$ and `$`"}, None),
        (
            {CHECK: "test_score > 0.5"},
            "check: “test_score” has no value in this step. Its setup needs a line",
        ),
        ({CHECK: "test_score > 0.5", 'C = "inf"': "test_every = 2"}, None),
        ({"{{width}}": "{{logistic_p[1]}}"}, "step 1 › text: “logistic_p” has no value in this step."),
        ({"{{width}}": "{{logistic_p[1]}}", 'C = "inf"': "options.rival.shown = true"}, None),
        ({CHECK: "nu > 0.5"}, "such as: nu = 0.2"),
        ({CHECK: "machine_errors == 0"}, "“machine_errors” has no value"),
        ({CHECK: "w1 > 0", 'C = "inf"': 'kernel = "rbf"'}, 'such as: kernel = "linear"'),
        (
            {'C = "inf"': "locked = true"},
            "step 2 › goal 1 › check: Only editing the points can meet this goal",
        ),
        ({'C = "inf"': 'locked = true\ncontrols = ["C"]'}, None),
        ({'C = "inf"': 'locked = true\ncontrols = ["C"]', CHECK: "moved[2] and C < 1"}, "locked = true."),
        ({'C = "inf"': 'locked = true\ncontrols = ["C"]', CHECK: "added > 0"}, "locked = true."),
        ({'C = "inf"': 'locked = true\ncontrols = ["C"]', CHECK: "count(moved) == 0 and C < 1"}, None),
    ],
)
def test_a_slip_that_a_lesson_can_run_with_is_named_and_the_lesson_opens(tmp_path, changes, warning):
    source = EXAMPLE
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new, 1)
    entry = own_entry(tmp_path, source)
    assert entry.mistake is None
    assert [warning in each for each in entry.warnings] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        (r"$\nu$ and *novelty*", "ν and novelty"),
        (r"From $2/\|w\|$ to $\tfrac12\|w\|^2$", "From 2/‖w‖ to ½‖w‖²"),
        (r"$0 \le \alpha_i \le C$ <b>", "0 ≤ αᵢ ≤ C <b>"),
        (r"$\min \frac{a + 1}{\lambda}$, $\hat\gamma$, $\varepsilon$ at {{C}}", "min (a + 1)/λ, γ, ε at …"),
    ],
)
def test_a_title_without_markup_has_symbols_for_its_formulas(source, plain):
    assert markup.plain(source) == plain


@pytest.mark.parametrize("entry", COURSE, ids=lambda entry: entry.name)
def test_titles_show_no_tex_and_no_text_assumes_a_mouse(entry):
    for location, text in texts_of(entry.lesson.content):
        assert not re.search(r"\b(click|hover)|单击|鼠标", text.en + text.zh, re.IGNORECASE), location
        if location[-1] == "title":
            assert not re.search(r"[\\${}^_]", markup.plain(text.en) + markup.plain(text.zh)), location


def test_a_class_that_arrives_at_once_has_each_lesson_parsed_once():
    read_lesson.cache_clear()
    with ThreadPoolExecutor(4) as students:
        list(students.map(read_course, [None] * 4))
    assert read_lesson.cache_info().misses == len(COURSE)
