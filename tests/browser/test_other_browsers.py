"""The main flow in Firefox and WebKit, by real input and through what a user sees."""

import io

import pytest
from PIL import Image
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import other_browsers

TEXTBOOK = "0.5 x⁽¹⁾ + 0.5 x⁽²⁾ − 2 = 0"
PETS = "weight,height,kind\n3,3,dog\n4,3,dog\n1,1,cat\n0,1,cat\n"


class Visitor:
    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, 60, 0.05, [StaleElementReferenceException])

    def find(self, selector):
        return self.wait.until(lambda driver: driver.find_element("css selector", selector), selector)

    def click(self, selector):
        self.wait.until(lambda _: self.find(selector).click() or True)

    def until_equation(self, is_wanted):
        def wanted_equation(_):
            is_current = self.find("#plot").get_attribute("data-status") != "pending"
            equation = " ".join(self.find("#equation").text.split())
            return is_current and "=" in equation and is_wanted(equation) and equation

        return self.wait.until(wanted_equation)

    def on_plot(self, x, y):
        """The mouse, this many pixels from the plot's middle."""
        return ActionChains(self.driver, duration=50).move_to_element_with_offset(self.find("#plot"), x, y)

    def plot_colors(self):
        """Each pixel of the plot, as the screen shows it."""
        picture = Image.open(io.BytesIO(self.find("#plot").screenshot_as_png)).convert("RGB")
        return [color for count, color in picture.getcolors(2**24) for _ in range(count)]


@pytest.fixture(params=[other_browsers.firefox, other_browsers.oldest_firefox, other_browsers.webkit])
def visitor(request):
    with request.param() as driver:
        driver.set_window_size(1366, 850)
        yield Visitor(driver)


def test_edit_undo_reload_share_import_and_open_a_lesson(visitor, live_server, tmp_path):
    visitor.driver.get(live_server)
    visitor.until_equation(bool)
    colors = visitor.plot_colors()
    assert sum(min(color) > 180 for color in colors) > 0.8 * len(colors)
    assert sum(blue > red + 120 for red, _, blue in colors) > 100
    assert sum(red > blue + 120 for red, _, blue in colors) > 100

    visitor.click("[data-preset=example-7-1]")
    visitor.until_equation(TEXTBOOK.__eq__)
    visitor.on_plot(0, 0).click().perform()
    added = visitor.until_equation(TEXTBOOK.__ne__)
    visitor.on_plot(0, 0).click_and_hold().move_by_offset(10, 5).move_by_offset(10, 5).release().perform()
    dragged = visitor.until_equation(added.__ne__)
    ActionChains(visitor.driver).key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
    visitor.until_equation(added.__eq__)
    visitor.click("#redo")
    visitor.until_equation(dragged.__eq__)
    visitor.driver.refresh()
    visitor.until_equation(dragged.__eq__)

    visitor.click("[data-action=share]")
    link = visitor.find("#share-link").get_property("value")
    ActionChains(visitor.driver).send_keys(Keys.ESCAPE).perform()
    (tmp_path / "pets.csv").write_text(PETS)
    visitor.click("[data-action=import]")
    visitor.find("dialog input[type=file]").send_keys(str(tmp_path / "pets.csv"))
    visitor.click("dialog [aria-busy=false] #accept-import")
    visitor.until_equation(lambda equation: "weight" in equation)

    visitor.driver.get(f"{live_server}/lessons/hard-margin")
    visitor.find("#plot[data-status]:not([data-status=pending])")
    visitor.find(".katex")
    visitor.driver.get(link)
    visitor.until_equation(dragged.__eq__)
