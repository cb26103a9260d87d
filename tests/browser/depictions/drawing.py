"""Draws on the pad, whose side is 100."""

ONE = [[(55, 12), (48, 88)]]
THREE = [[(25, 20), (50, 12), (70, 22), (66, 40), (45, 48), (70, 58), (72, 76), (50, 88), (25, 80)]]


def draw(playground, strokes):
    """With a finger where the page has a touch screen, and else with the mouse."""
    page, pad = playground.page, playground.page.locator("#pad")
    pad.scroll_into_view_if_needed()
    box, screen = pad.bounding_box(), page.context.new_cdp_session(page)
    has_touch = page.evaluate("() => navigator.maxTouchPoints > 0")
    for stroke in strokes:
        places = [
            {"x": box["x"] + x * box["width"] / 100, "y": box["y"] + y * box["height"] / 100}
            for x, y in stroke
        ]
        if has_touch:
            for k, place in enumerate(places):
                kind = "touchMove" if k else "touchStart"
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [place]})
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            page.mouse.move(**places[0])
            page.mouse.down()
            for place in places[1:]:
                page.mouse.move(**place)
            page.mouse.up()
    page.wait_for_selector("#pulls-for", state="attached")
    return playground.settle()
