import re

from playwright.sync_api import expect

from tests.browser.explain.driving import EXAMPLE, EXERCISE, XOR, arrived, body_of, open_panel, overlapping
from tests.browser.playground_page import PlaygroundPage


def summary(playground):
    return playground.page.locator("#solution-summary annotation")


def test_it_typesets_the_answer_and_follows_an_edit(playground):
    open_panel(playground, "solution", EXAMPLE)
    expect(summary(playground)).to_contain_text([r"\frac{1}{2},\ \frac{1}{2}", "b = -2", r"\frac{1}{4},\ 0,"])
    expect(playground.page.locator("[data-section=gram] .katex-html")).to_contain_text(["K", "18216"])
    arrived(playground.load(EXERCISE, panel="solution"))
    expect(summary(playground)).to_contain_text([r"-1,\ 2", "b = -2"])


def test_every_kind_of_write_up_is_typeset_without_error(playground):
    poly = {"kernel": "poly", "gamma": 1, "degree": 2, "coef0": 1}
    weighted = [(*point, weight) for point, weight in zip(EXERCISE, [0, 1, 2, 1, 0.5], strict=True)]
    for points, settings in (
        (XOR, poly),
        (XOR, {"C": 1}),
        (EXAMPLE, {"C": 0.1}),
        (weighted, {"C": "inf"}),
        (overlapping(14), poly | {"degree": 4, "C": 1000}),
    ):
        open_panel(playground, "solution", points, settings=settings)
        expect(playground.page.locator("[data-section=check] .katex-display")).to_have_count(2)
        expect(playground.page.locator(".katex-error")).to_have_count(0)


def test_its_table_is_linked_to_the_plot_both_ways(playground):
    open_panel(playground, "solution", EXAMPLE)
    rows = playground.page.locator("[data-section=check] tbody tr")
    rows.nth(2).hover()
    assert playground.signal("core/attention.js", "hovered") == 2
    playground.hover(4, 3)
    expect(rows.nth(1)).to_contain_class("hovered")


def test_latex_is_copied_and_saved_in_the_language_of_the_page(new_page, live_client):
    playground = PlaygroundPage(new_page(permissions=["clipboard-read", "clipboard-write"])).open("?lang=zh")
    page = open_panel(playground, "solution", EXAMPLE).page
    latex = live_client.post("/solution?lang=zh", json=body_of(EXAMPLE, C="inf")).json()["latex"]
    expect(page.locator("[data-section=dual] summary")).to_have_text("3. 对偶问题")
    page.click("#copy-latex")
    expect(page.get_by_text("已复制").first).to_be_attached()
    assert page.evaluate("() => navigator.clipboard.readText()") == latex
    with page.expect_download() as saved:
        page.click("#save-latex")
    assert saved.value.path().read_text("utf-8") == latex
    page.select_option("#latex-part", "latex_question")
    with page.expect_download() as saved:
        page.click("#save-latex")
    assert r"\alpha" not in saved.value.path().read_text("utf-8")
    page.click("[data-enlarge=solution]")
    expect(page.locator("#enlarged-view details[open]")).to_have_count(7)


def test_rounding_makes_a_tidy_exercise_and_can_be_undone(playground):
    rough = [(3.07, 2.94, 1), (4.11, 3.2, 1), (0.93, 1.12, -1)]
    open_panel(playground, "solution", rough).page.click("#round-points")
    assert playground.points() == EXAMPLE
    expect(summary(playground).nth(1)).to_contain_text("b = -2")
    assert playground.press("Control+z").points() == rough


def test_a_typed_third_stays_a_third(playground):
    page = open_panel(playground, "solution", EXERCISE).page
    page.fill("#C-value", "1/3")
    page.keyboard.press("Enter")
    expect(summary(arrived(playground)).first).to_contain_text(r"-\frac{1}{3},\ \frac{2}{3}")

    def is_short():
        return not re.search(r"\d{4}", "".join(summary(arrived(playground)).all_text_contents()))

    page.get_by_role("button", name="Balance").click()
    assert is_short()
    arrived(playground.panel("path")).page.click("#path-later")
    assert playground.panel("solution").state()["settings"]["C"] > 1 / 3
    assert is_short()


def test_too_many_support_vectors_leave_a_sample_to_work(playground):
    page = playground.load(overlapping(200), settings={"C": 0.1}).panel("solution").page
    page.click("#keep-sample")
    expect(page.locator("#solution-summary")).to_be_visible()
    assert sorted(point[2] for point in playground.points()) == [-1] * 4 + [1] * 4


def test_a_table_of_many_features_has_a_way_to_a_worked_solution(playground):
    rows = [
        {"values": [x, y, x * y], "class": int(label < 0), "weight": 1} for x, y, label in overlapping(200)
    ]
    columns = {"features": ["a", "b", "c"], "all": True}
    page = (
        playground.reset({"version": 2, "rows": rows, "columns": columns, "settings": {"C": 0.1}})
        .panel("solution")
        .page
    )
    page.click("#fit-axes")
    page.click("#keep-sample")
    expect(page.locator("#solution-summary")).to_be_visible()
