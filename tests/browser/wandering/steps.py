"""What a student might do next. Each step tells the walk what it is, and what it may change."""

import numpy as np
from playwright.sync_api import Error

from tests.app.data.files import text
from tests.browser.data.steps import as_file, close_dialog
from tests.browser.depictions.drawing import draw
from tests.browser.wandering.rights import (
    EVERYTHING,
    FEATURES,
    KERNEL,
    POINTS,
    REPLACING,
    SEARCHED,
    SOFTNESS,
    changes,
    rights_of,
)
from tests.browser.wandering.truth import check_bounds

TYPED = ["0.001", "0.05", "0.3", "1/2", "1", "2", "3", "10", "100", "-1", "0", "inf", "", "x"]
# Of φ and of K, with slips, holes, poles and asymmetry among them.
FORMULAS = [
    *("x1^2", "x1, x1^2", "x1*x2, abs(x1), 1", "log(x1 + 5), sin(x1)", "x1, x1^2, x1^3, x1^4", "sqrt(x1)"),
    *("exp(-dist(x, z))", "(x1*z1 + 1)^3", "tanh(dot(x, z)/4)", "x1 - z1", "2x1", "(x1", "0"),
]
KEYS = [
    "n",
    "p",
    "f",
    "Delete",
    "Enter",
    "ArrowLeft",
    "ArrowUp",
    "Shift+ArrowRight",
    "g",
    "+",
    "-",
    "0",
    "Escape",
]
WINDOWS = [(1366, 768), (1280, 800), (1920, 1080), (820, 1180), (390, 844)]


def operate(walk, control):
    element, random = walk.visitor.element(control), walk.random
    if control.type == "select":
        count = element.evaluate("(menu) => menu.length")
        element.select_option(index=random.randrange(count), force=True)
    elif control.type == "range":
        element.focus()
        for key in random.choices(["ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Home", "End"], k=2):
            walk.page.keyboard.press(key)
    elif control.name == "formula":
        element.fill(walk.note(random.choice(FORMULAS)))
        walk.visitor.rest().page.evaluate("() => document.activeElement.blur()")
    elif control.type in {"text", "number", "textarea"}:
        element.fill(walk.note(random.choice(TYPED[:3] if control.type == "number" else TYPED)))
        walk.page.keyboard.press("Enter")
        walk.page.evaluate("() => document.activeElement.blur()")
    else:
        element.click()


def touch_a_control(walk):
    touch(walk, walk.choose(walk.visitor.controls()))


def touch(walk, control):
    name = f"{control.place}: {control.name}"
    rights = walk.dialog_rights if control.place == "dialog" else rights_of(control)
    if control.place not in {"dialog", "notice"}:
        walk.dialog_rights = OPENS.get(control.name, [])
    with walk.step(f"{name} “{control.text}”", rights, replaces=bool(REPLACING.match(name))):
        try:
            operate(walk, control)
        except Error:
            # Such as a Stop button, once the work has ended by itself.
            if walk.visitor.element(control).is_visible():
                raise


# What the dialog that a control opens may change.
OPENS = {
    "type-points": POINTS,
    "revise-import": POINTS + FEATURES + ["task", "settings"],
}


def leave_the_dialog(walk):
    with walk.step("close the dialog", []):
        close_dialog(walk.visitor)


def spot(walk):
    """In the window: on a point or anywhere on the plot, as likely as not."""
    points = walk.visitor.script('return (await load("core/scene.js")).scene.value.points')
    point = walk.random.choice(points) if points else {"x": 0, "y": 0}
    x, y = walk.visitor.position(point["x"], point["y"])
    box = walk.page.locator("#plot").bounding_box()
    if walk.random.random() < 0.5 or not (
        0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]
    ):
        x = box["x"] + box["width"] * walk.random.uniform(0.1, 0.9)
        y = box["y"] + box["height"] * walk.random.uniform(0.1, 0.9)
    return round(x), round(y)


def plot_rights(walk):
    """A view on the stage takes the plot's gestures, and the edge of a tube can be dragged."""
    if walk.page.query_selector(".plot-box > :not(#plot):not([hidden]) *"):
        return [*POINTS, *SEARCHED]
    return [*POINTS, "settings.epsilon", "settings.nu"] if walk.work["task"] == "regress" else POINTS


def click_the_plot(walk):
    place, button = spot(walk), walk.random.choice(["left"] * 5 + ["right"])
    with walk.step(f"{button} click at {place}", plot_rights(walk), by_hand=True):
        walk.page.mouse.click(*place, button=button)


def drag_on_the_plot(walk):
    start, end = spot(walk), spot(walk)
    with walk.step(f"drag from {start} to {end}", plot_rights(walk), by_hand=True):
        walk.page.mouse.move(*start)
        walk.page.mouse.down()
        walk.page.mouse.move(*end, steps=3)
        walk.page.mouse.up()


def press_a_key(walk):
    key = walk.random.choice(KEYS)
    with walk.step(f"press {key}", POINTS, by_hand=True):
        walk.page.focus("#plot")
        walk.page.keyboard.press(key)


def draw_a_digit(walk):
    """Now and then it loads the digits, whose controls the other steps then find."""
    if not walk.page.query_selector("#try-a-row") or not walk.page.query_selector("#picture-shape"):
        if walk.work["task"] == "classify":
            with walk.step("load the digits", EVERYTHING, replaces=True):
                walk.visitor.preset("digits")
        return
    stroke = [
        (walk.random.randint(5, 95), walk.random.randint(5, 95)) for _ in range(walk.random.randint(1, 4))
    ]
    with walk.step(f"draw {stroke}", []):
        walk.page.click("#try-a-row")
        if walk.visitor.rest().result():
            draw(walk.visitor, [stroke])


def start_from_two_points(walk):
    """The smallest problems have the most ties, and the smallest values of f."""
    with walk.step("Clear", EVERYTHING):
        walk.page.dispatch_event("#clear", "click")
    for _ in range(2):
        place = spot(walk)
        with walk.step(f"add a point at {place}", plot_rights(walk), by_hand=True):
            walk.random.choice(
                walk.page.locator(".classes button[data-tool]").all() or [walk.page.locator("#plot")]
            ).click()
            walk.page.mouse.click(*place)


def there_and_back(walk):
    """Switches a few things, and then switches them back in the opposite order."""
    before, ways_back = walk.work, []
    for _ in range(walk.random.randint(1, 3)):
        groups = walk.page.locator(".kernel-picker:visible, #loss:visible, #dataset .segmented:visible")
        if walk.random.random() < 0.3 or not groups.count():
            old, new = walk.work["task"], walk.random.choice(["classify", "regress", "novelty"])
            with walk.step(f"task {new}", EVERYTHING):
                walk.page.select_option("#task", new)
            ways_back.append(lambda old=old: walk.page.select_option("#task", old))
        else:
            group = walk.random.choice(groups.all())
            is_kernel = "kernel-picker" in (group.get_attribute("class") or "")
            pressed = (walk.page.locator(".kernel-picker") if is_kernel else group).locator(
                "[aria-pressed=true]"
            )
            if not pressed.count():
                continue
            old, new = pressed.get_attribute("data-value"), walk.random.choice(group.locator("button").all())
            with walk.step(f"switch {old} to {new.get_attribute('data-value')}", EVERYTHING):
                new.click()
            ways_back.append(
                lambda old=old: walk.page.locator(f".controls [data-value={old}]").dispatch_event("click")
            )
    for way_back in reversed(ways_back):
        with walk.step("and back", EVERYTHING):
            way_back()
    assert not changes(before, walk.work), f"there and back has changed {changes(before, walk.work)}"


def write_a_formula(walk):
    """The way to the box is folded away, so chance alone would seldom find it."""
    kernel = walk.random.choice(["features", "formula"])
    with walk.step(f"choose the kernel {kernel}", KERNEL + SOFTNESS):
        walk.page.dispatch_event(f"#own-kernels [data-value={kernel}]", "click")
    control = walk.choose([each for each in walk.visitor.controls() if each.place == "formula"])
    with walk.step(f"formula: {control.name} “{control.text}”", rights_of(control)):
        operate(walk, control)


def set_multipliers(walk):
    """My α is two presses deep. Whatever is dragged in it, the points stay and the bounds hold."""
    tab = walk.page.query_selector("[data-panel=my-alpha]")
    if not tab:
        return
    with walk.step("open My α", []):
        if tab.get_attribute("aria-expanded") != "true":
            tab.dispatch_event("click")
        if begin := walk.visitor.rest().page.query_selector("#my-alpha-begin"):
            begin.dispatch_event("click")
    if not walk.page.query_selector(".my-alpha") or walk.page.query_selector(".enlarged"):
        return
    x, y = spot(walk)
    with walk.step(f"raise a multiplier at {x, y}", []):
        walk.page.mouse.move(x, y)
        walk.page.mouse.down()
        walk.page.mouse.move(x, y - walk.random.randrange(10, 90), steps=3)
        walk.page.mouse.up()
    check_bounds(walk.visitor)
    own = [each for each in walk.visitor.controls() if "my-alpha" in each.name + each.place]
    control = walk.choose(own)
    with walk.step(f"{control.place}: {control.name}", rights_of(control)):
        operate(walk, control)
    check_bounds(walk.visitor)


def reload(walk):
    with walk.step("reload", [], new_page=True):
        walk.page.reload()


def change_the_language(walk):
    with walk.step("the other language", [], new_page=True), walk.page.expect_navigation():
        walk.page.click("#language")


def resize(walk):
    width, height = walk.random.choice(WINDOWS)
    with walk.step(f"a window of {width} × {height}", []):
        walk.page.set_viewport_size({"width": width, "height": height})


def make_a_link(walk):
    with walk.step("make a link", []):
        walk.page.click("[data-action=share]")
        walk.page.wait_for_selector("#save-state")
        if walk.visitor.rest().page.query_selector("#share-link"):
            walk.links.append((walk.page.input_value("#share-link").partition("#")[2], walk.work))
        close_dialog(walk.visitor)


def open_a_link(walk):
    if not walk.links:
        make_a_link(walk)
        return
    index = walk.random.randrange(len(walk.links))
    fragment, work = walk.links[index]
    with walk.step(f"open link {index}", EVERYTHING, replaces=True):
        walk.page.evaluate("(fragment) => { location.hash = fragment }", fragment)
        walk.page.wait_for_function("() => !location.hash")
    assert not changes(work, walk.work), f"the link has changed {changes(work, walk.work)}"


def table(seed, labels):
    random = np.random.default_rng(seed)
    X = random.normal(size=(24, 3))
    amounts = (X[:, 0] + X[:, 1] ** 2 + random.normal(size=24) / 3).round(3)
    y = {"amounts": amounts, "two": np.where(amounts > 0.6, "high", "low"), "three": ["a", "b", "c"] * 8}[
        labels
    ]
    rows = zip(*(X * [1, 30, 0.1] + [0, 200, 3]).round(3).T.tolist(), y, strict=True)
    return text([["u", "v", "w", "target"], *rows])


def accept_import(walk):
    """With the dialog's own choices, and the first answer to any question."""
    walk.page.wait_for_selector("dialog [aria-busy=false] :is(table, .callout)")
    question = walk.visitor.rest().page.query_selector("dialog .callout button")
    if question and not walk.page.query_selector("#accept-import:enabled"):
        question.click()
    if walk.visitor.rest().page.query_selector("#accept-import:enabled"):
        walk.page.click("#accept-import")
        walk.page.wait_for_selector("dialog", state="detached")
    else:
        close_dialog(walk.visitor)


def import_a_file(walk):
    walk.labels = walk.random.choice(["two", "two", "three", "amounts"])
    with walk.step(f"import a file with {walk.labels}", EVERYTHING, replaces=True):
        walk.page.click("[data-action=import]")
        file = as_file(table(walk.random.randrange(1000), walk.labels), "first.csv")
        walk.page.set_input_files("dialog input[type=file]", file)
        accept_import(walk)


def read_again(walk):
    """Adds a test file or unticks a column. That is about the data alone."""
    if not walk.page.query_selector("#revise-import"):
        import_a_file(walk)
        return
    adds_file = walk.random.random() < 0.5
    with walk.step("add a test file" if adds_file else "tick or untick a column", [*POINTS, "axes"]):
        walk.page.click("#revise-import")
        walk.page.wait_for_selector("dialog [aria-busy=false] table")
        if adds_file and walk.page.query_selector("#second-file"):
            file = as_file(table(walk.random.randrange(1000), walk.labels), "second.csv")
            walk.page.set_input_files("#second-file", file)
        else:
            walk.page.locator("dialog table input[type=checkbox]").nth(2).click()
        accept_import(walk)


# Each step, and how often it is taken.
ON_THE_PAGE = {
    touch_a_control: 60,
    click_the_plot: 8,
    drag_on_the_plot: 5,
    press_a_key: 5,
    there_and_back: 3,
    draw_a_digit: 1,
    write_a_formula: 4,
    set_multipliers: 2,
    start_from_two_points: 1,
    import_a_file: 1,
    read_again: 3,
    make_a_link: 1,
    open_a_link: 2,
    reload: 2,
    change_the_language: 1,
    resize: 2,
}
IN_A_DIALOG = {touch_a_control: 3, leave_the_dialog: 1}
