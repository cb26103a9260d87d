"""Each edit by mouse, and that one undo takes it back."""

import pytest
from playwright.sync_api import expect

POINTS = [(2, 2, 1), (3, 1, 1), (3, 3, 1), (-2, -2, -1)]


@pytest.fixture
def playground(playground):
    return playground.load(POINTS)


def assert_one_step(playground):
    edited = playground.state()["rows"]
    assert edited != [{"values": [x, y], "class": int(label < 0), "weight": 1} for x, y, label in POINTS]
    playground.page.click("#undo")
    assert playground.points() == POINTS
    expect(playground.page.locator("#undo")).to_be_disabled()
    playground.page.click("#redo")
    assert playground.state()["rows"] == edited


def test_a_click_adds_the_chosen_class_to_two_decimals(playground):
    x, y, label = playground.tool("negative").click(-1.234, 0.567).points()[-1]
    assert (x, y, label) == (pytest.approx(-1.234, abs=0.03), pytest.approx(0.567, abs=0.03), -1)
    assert (x, y) == (round(x, 2), round(y, 2))
    assert_one_step(playground)


def test_the_fit_follows_a_drag_which_is_one_step(playground):
    playground.drag((2, 2), (1, 1), steps=12, release=False)
    assert playground.result()["margin"]["width"] == pytest.approx(3 * 2**0.5, abs=0.05)
    playground.page.mouse.up()
    assert len(playground.points()) == len(POINTS)
    assert_one_step(playground)


def test_two_drags_are_two_steps(playground):
    playground.drag((2, 2), (1, 1)).drag((1, 1), (0, 1)).press("Control+z")
    assert playground.points()[0][:2] == pytest.approx((1, 1), abs=0.03)


def test_escape_takes_back_a_drag(playground):
    playground.drag((2, 2), (0, 0), release=False).press("Escape")
    playground.page.mouse.up()
    assert playground.points() == POINTS
    expect(playground.page.locator("#undo")).to_be_disabled()


def test_delete_does_nothing_in_the_middle_of_a_drag(playground):
    playground.drag((2, 2), (0, 0), release=False).press("Delete")
    playground.page.mouse.up()
    assert playground.points()[1:] == POINTS[1:]


def test_snapping_puts_a_dragged_point_on_the_grid(playground):
    playground.page.click("#snap")
    assert playground.drag((2, 2), (0.8, -1.3)).points()[0] == (1, -1, 1)


def test_a_right_click_deletes(playground):
    assert playground.click(3, 1, button="right").points() == [POINTS[0], *POINTS[2:]]
    assert_one_step(playground)


def test_a_quick_stroke_of_the_eraser_misses_nothing(playground):
    assert playground.tool("erase").drag((3, 0), (3, 4), steps=1).points() == [POINTS[0], POINTS[3]]
    assert_one_step(playground)


def test_the_spray_adds_a_cloud_of_the_last_class(playground):
    cloud = playground.tool("negative").tool("spray").drag((-3, 1), (-1, 1)).points()[len(POINTS) :]
    assert len(cloud) > 12
    assert all(label == -1 and abs(y - 1) < 3 for _, y, label in cloud)
    assert_one_step(playground)


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        ("x", "−1.255", -1.255),
        ("y", "1/4", 0.25),
        ("y", "０．５", 0.5),
        ("x", "1,5", 1.5),
        ("weight", "3", 3),
    ],
)
def test_a_selected_point_takes_typed_values(playground, field, typed, value):
    playground.click(2, 2).page.fill(f"#point-{field}", typed)
    assert playground.press("Enter").plotted()[0][field] == value
    assert_one_step(playground)


def test_a_bad_value_is_refused_with_its_cause(playground):
    playground.click(2, 2)
    for field, typed, cause in [
        ("x", "abc", "x⁽¹⁾ must be a number"),
        ("y", "", "x⁽²⁾ must be a number"),
        ("x", "1,500", "could mean two numbers"),
        ("weight", "-1", "Weight must be at least 0"),
    ]:
        playground.page.fill(f"#point-{field}", typed)
        playground.press("Enter")
        expect(playground.page.locator("#notices")).to_contain_text(cause)
    expect(playground.page.locator("#undo")).to_be_disabled()


def test_a_typed_value_is_kept_when_another_point_is_clicked(playground):
    playground.click(2, 2).page.fill("#point-x", "1")
    assert playground.click(3, 1).points() == [(1, 2, 1), *POINTS[1:]]


@pytest.mark.parametrize(("button", "first"), [("flip", (2, 2, -1)), ("delete", (3, 1, 1))])
def test_a_selected_point_is_flipped_or_deleted(playground, button, first):
    playground.click(2, 2).page.click(f"#point-{button}")
    assert playground.points()[0] == first
    assert_one_step(playground)


def test_swapping_the_classes_turns_w_round(playground):
    w = playground.result()["hyperplane"]["w"]
    playground.page.click("#swap")
    assert playground.result()["hyperplane"]["w"] == pytest.approx([-w[0], -w[1]])
    assert_one_step(playground)


def test_balancing_gives_both_classes_the_same_weight(playground):
    playground.page.click("#balance")
    assert playground.signal("core/fit.js", "request")["sample_weight"] == pytest.approx([2 / 3] * 3 + [2])
    assert_one_step(playground)


def test_clearing_can_be_undone(playground):
    playground.page.click("#clear")
    assert playground.points() == []
    assert_one_step(playground)


def test_C_can_be_typed(playground):
    playground.page.fill("#C-value", "0.37")
    assert playground.press("Enter").result()["params"]["C"] == 0.37


def test_panning_and_zooming_move_the_view_and_no_point(playground):
    grabbed = playground.position(-1, 2)
    playground.drag((-3, 3), (-1, 2))
    assert playground.position(-3, 3) == pytest.approx(grabbed, abs=1)

    playground.page.mouse.wheel(0, -120)
    playground.wait_for_state("({ view }) => view.x[1] - view.x[0] < 9")
    assert playground.position(-3, 3) == pytest.approx(grabbed, abs=1.5)

    playground.page.click("#fit-view")
    view = playground.state()["view"]
    assert (sum(view["x"]), sum(view["y"])) == pytest.approx((1, 1))
    assert playground.points() == POINTS
    expect(playground.page.locator("#undo")).to_be_disabled()
