"""Files and cells come in through a preview, and nothing is lost on the way."""

import pytest
from playwright.sync_api import expect

from tests.app.data.files import NAMES, ROWS, SIGNS, X, Y, mat, workbook
from tests.browser.data.steps import (
    PET_POINTS,
    PETS,
    accept,
    add_second,
    choose_file,
    close_dialog,
    import_file,
)
from tests.browser.playground_page import PHONE, PlaygroundPage

BIRDS = """\
species,wing,tail,mass,sex
crow,31,18,500,f
crow,33,19,540,m
tit,7,6,18,f
tit,7.5,NA,19,m
tit,8,6.5,20,m
jay,18,15,160,f
jay,19,16,170,m
"""


def test_the_preview_comes_first_and_an_import_is_one_undo_step(playground):
    page, before = playground.page, playground.state()
    choose_file(playground, PETS)
    expect(page.locator(".first-rows th")).to_contain_text(["length", "height", "animal"])
    assert playground.state() == before
    assert accept(playground).points() == PET_POINTS
    expect(page.locator("#equation")).to_contain_text("length")
    expect(page.locator("#legend")).to_contain_text("dog")
    assert playground.shows("positive", 10.5, 2, radius=6)
    assert playground.press("Control+z").state() == before


def test_a_dropped_file(playground):
    carried = playground.page.evaluate_handle(
        "(text) => { const all = new DataTransfer(); all.items.add(new File([text], 'pets')); return all }",
        PETS,
    )
    playground.page.dispatch_event("#plot", "dragover", {"dataTransfer": carried})
    expect(playground.page.locator("body")).to_have_attribute("data-drop-hint", "Drop the file to import it")
    playground.page.dispatch_event("#plot", "drop", {"dataTransfer": carried})
    assert accept(playground).points() == PET_POINTS


def test_cells_pasted_from_a_spreadsheet(new_page):
    playground = PlaygroundPage(new_page(permissions=["clipboard-read", "clipboard-write"])).open()
    playground.page.evaluate("(text) => navigator.clipboard.writeText(text)", PETS.replace(",", "\t"))
    playground.page.keyboard.press("Control+v")
    assert accept(playground).points() == PET_POINTS


def test_two_classes_of_three_or_one_against_the_rest(playground):
    page = playground.page
    choose_file(playground, BIRDS)
    expect(page.locator("#import-notes")).to_contain_text("missing value in “tail”: line 5")
    expect(page.locator("#accept-import")).to_have_text("Import 6 points")
    page.select_option("dialog [name=positive]", label="tit (2)")
    expect(page.locator("dialog")).to_contain_text("other classes are left out: 2")
    assert accept(playground).points() == [(31, 18, -1), (33, 19, -1), (7, 6, 1), (8, 6.5, 1)]

    page.click("#revise-import")
    page.select_option("dialog [name=negative]", label="All the other classes")
    assert [label for *_, label in accept(playground).points()] == [-1, -1, 1, 1, -1, -1]
    expect(page.locator("#legend")).to_contain_text("not tit")


def test_another_label_and_other_features(playground):
    page = playground.page
    choose_file(playground, BIRDS)
    page.select_option("dialog [name=label]", label="sex")
    expect(page.locator("dialog [name=positive]")).to_contain_text("m (3)")
    page.get_by_label("Use tail as a feature").uncheck()
    expect(page.locator("#accept-import")).to_have_text("Import 7 points")
    assert accept(playground).points()[:4] == [(31, 500, -1), (33, 540, 1), (7, 18, -1), (7.5, 19, 1)]


def test_another_sheet(playground):
    choose_file(playground, workbook({"All": [NAMES, *ROWS], "Few": [NAMES, *ROWS[:2]]}))
    playground.page.select_option("dialog [name=sheet]", label="Few")
    expect(playground.page.locator("#accept-import")).to_have_text("Import 2 points")


def test_a_damaged_file_names_its_line_and_leaves_the_points(playground):
    before = playground.state()
    choose_file(playground, PETS.replace("10.5,", ""))
    expect(playground.page.locator("#import-error")).to_contain_text("Line 5 has 2 cells")
    assert close_dialog(playground).state() == before


@pytest.mark.parametrize(
    ("content", "answer", "first"),
    [
        ("1,250;3;a\n2,500;4;b\n", "A comma", (1.25, 3, -1)),
        ("age,u,v,k\n<18,1.5,2,a\n30,2.5,3,b\n41,3.5,1,b\n", "Leave out this column", (1.5, 2, -1)),
    ],
)
def test_a_doubt_is_settled_with_one_click(playground, content, answer, first):
    choose_file(playground, content)
    playground.page.get_by_role("button", name=answer).click()
    assert accept(playground).points()[0] == first


def test_a_question_stands_in_the_preview_and_must_be_answered(playground):
    page = playground.page
    choose_file(playground, "p,q,r,s\nA,1.7,1.250,1\nA,1.8,2,0\nA,1.6,3,2\nB,1.9,4,1\nB,2.1,5,0\nB,2,6,2\n")
    expect(page.locator("#import-question")).to_contain_text("Either “p” or “s” could be the label")
    expect(page.locator(".first-rows th.label")).to_contain_text("p")
    expect(page.locator("#accept-import")).to_be_disabled()
    page.locator("#import-question").get_by_role("button", name="Label: s").click()
    assert accept(playground).state()["classes"] == ["0", "1", "2"]


def test_typed_rows_have_a_button(playground):
    playground.page.click("[data-action=import]")
    playground.page.fill("#paste-cells", "3, 3, +\n4, 3, +\n1, 1, -")
    playground.page.click("#read-rows")
    assert accept(playground).points() == [(3, 3, 1), (4, 3, 1), (1, 1, -1)]


def test_a_class_named_red_is_drawn_red(playground):
    import_file(playground, "3,3,red\n4,3,red\n1,1,blue\n")
    assert playground.shows("red", 4, 3, radius=6)
    assert playground.shows("blue", 1, 1, radius=6)


def test_edits_stay_unless_the_file_is_read_another_way(playground):
    page = import_file(playground, PETS).click(5, 3).page
    page.click("#swap")
    edited = playground.state()
    page.click("#revise-import")
    assert accept(playground).state() == edited

    page.click("#revise-import")
    page.click("dialog [data-value=standard]")
    assert accept(playground).state()["rows"] == edited["rows"]

    page.click("#revise-import")
    page.select_option("dialog [name=positive]", label="cat (3)")
    expect(page.locator("#import-remark")).to_contain_text("without your edits")


CARS = "mpg,weight,fuel\n" + "".join(f"{15 + i / 2},{4000 - 50 * i},{'ab'[i % 2]}\n" for i in range(40))


def test_a_label_of_amounts_is_split_at_its_median_or_regressed(playground):
    page = playground.page
    choose_file(playground, CARS)
    page.select_option("dialog [name=label]", label="mpg")
    expect(page.locator("#label-threshold")).to_have_value("24.75")
    page.get_by_label("Use fuel as a feature").check()
    state = accept(playground).state()
    assert state["classes"] == ["mpg > 24.75", "mpg ≤ 24.75"]
    assert (state["columns"]["features"], state["rows"][0]["class"]) == (["weight", "fuel=a", "fuel=b"], 1)

    page.click("#revise-import")
    page.select_option("dialog [name=task]", label="Regress")
    state = accept(playground).state()
    assert (state["task"], state["columns"]["target"], state["rows"][1]["target"]) == ("regress", "mpg", 15.5)


def test_a_file_without_a_label_can_be_searched_for_novelty(playground):
    choose_file(playground, "".join(f"{a},{b}\n" for a, b in X))
    playground.page.locator("dialog").get_by_role("button", name="Find novelty").click()
    state = accept(playground).state()
    assert (state["task"], [row["values"] for row in state["rows"]]) == ("novelty", X)


def test_test_rows_come_from_a_draw_a_second_file_or_the_file_itself(playground, live_client):
    def tested():
        return [
            (i, row["values"]) for i, row in enumerate(accept(playground).state()["rows"]) if row.get("test")
        ]

    page = playground.page
    choose_file(playground, PETS)
    page.click("#test-choice [data-value=drawn]")
    assert [i for i, _ in tested()] == live_client.post("/split", json={"y": Y}).json()["held_out"]

    page.click("#revise-import")
    add_second(playground, "animal,height\ncat,1\n")
    expect(page.locator("#import-error")).to_contain_text("no column “length”")
    add_second(playground, "animal,height,length\nhen,1,2\n")
    expect(page.locator("#import-remark")).to_contain_text("the class “hen”")
    add_second(playground, "animal,height,length\ncat,1,2\n")
    assert tested() == [(6, [2, 1])]

    choose_file(playground, mat({"X": X, "y": SIGNS, "Xval": [[7, 8], [9, 9]], "yval": [1, -1]}))
    assert tested() == [(6, [7, 8]), (7, [9, 9])]


def test_a_file_past_the_limit_is_told_so(playground, tmp_path):
    (tmp_path / "large.csv").write_bytes(b"1,2,a\n" * 6_000_000)
    playground.page.click("[data-action=import]")
    playground.page.set_input_files("dialog input[type=file]", tmp_path / "large.csv")
    expect(playground.page.locator("#import-error")).to_contain_text("32 MB")


@pytest.mark.parametrize(
    ("options", "query"), [({}, ""), ({"color_scheme": "dark", **PHONE}, "?lang=zh")], ids=["laptop", "phone"]
)
def test_the_dialogs_are_accessible_and_fit_the_screen(new_page, axe, options, query):
    playground = PlaygroundPage(new_page(**options)).open(query)
    page = playground.page

    def check(selector):
        page.wait_for_selector(selector)
        assert axe(page) == []
        assert page.locator("dialog").evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")

    choose_file(playground, "no numbers")
    check("#import-error")
    choose_file(close_dialog(playground), BIRDS)
    check("#accept-import:enabled")
    accept(playground).page.click("[data-action=export]")
    check("#export-figure")
    page.click("dialog [data-value=python]")
    check("#export-text")
    close_dialog(playground).page.click("[data-action=share]")
    check("#share-code")


def test_cancelling_while_the_test_rows_are_drawn_keeps_the_points(playground):
    page, before = playground.page, playground.state()
    choose_file(playground, PETS)
    page.click("#test-choice [data-value=drawn]")
    page.route("**/split?*", lambda _: None)
    with page.expect_request("**/split?*"):
        page.click("#accept-import")
    with page.expect_event("requestfailed", lambda request: "/split" in request.url):
        page.get_by_role("button", name="Cancel").click()
    assert playground.settle().state() == before


def test_the_offer_to_undo_an_import_ends_with_the_next_edit(playground):
    notices = import_file(playground, PETS).page.locator("#notices")
    assert "Imported 6 points" in notices.inner_text()
    playground.kernel("rbf")
    assert notices.inner_text() == ""
