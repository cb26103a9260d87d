"""What a student does to finish each step that has goals, and a near miss for each challenge."""

from tests.browser.depictions.drawing import ONE, THREE, draw

SPARE_POINTS = [(6, 7), (8, 6), (5, 8.5), (8, 8), (1, 4), (2, 2.5), (4, 1), (1, 1), (5.5, 0.5)]


def erase_the_spare_points(lesson):
    for place in SPARE_POINTS:
        lesson.click(*place)


def scale_line(lesson, power):
    return slide(lesson, "my-line-lambda", power)


def weigh(lesson, weight):
    lesson.page.fill("#point-weight", str(weight))
    return lesson.press("Enter")


def write(lesson, english, chinese):
    is_chinese = lesson.page.get_attribute("html", "lang").startswith("zh")
    lesson.page.fill("#message", chinese if is_chinese else english)
    return lesson.settle()


def choose(lesson, value):
    return lesson.push(f"[data-value={value}]")


def slide(lesson, name, value):
    lesson.page.fill(f"#{name}", str(value))
    return lesson.settle()


def answered(lesson):
    lesson.page.wait_for_selector(".explain-answer[data-status=done]")
    return lesson.settle()


def squeeze_and_cheat(lesson):
    lesson.type("my-alpha-3", 2).type("my-alpha-1", 0.5)
    lesson.page.wait_for_selector(".step:not([hidden]) [data-goal].done ~ [data-goal].done")
    return lesson.push("#my-alpha-balanced").type("my-alpha-4", 0.2)


def pick_the_best_cell(lesson):
    lesson.page.wait_for_selector("#search[data-status=done]")
    return lesson.push("#validation-map .best")


def choose_a_support_vector(lesson):
    result = lesson.result()
    places = [result["projection"]["points"][row] for row in result["support_vectors"]]
    return lesson.click(*max(places, key=lambda place: place[1]))


SOLVE = {
    "line#two-classes": lambda at: at.stroke((0.5, 7.5), (7.5, 0.5)),
    "line#normal": lambda at: at.stroke((0, 2), (8, 2)),
    "line#decision": lambda at: at.hover(8, 8).hover(0, 0),
    "line#swap": lambda at: at.push("[data-button]"),
    "line#challenge": lambda at: at.stroke((0, -0.7), (7, 7.2)),
    "margins#perceptrons": lambda at: at.push("#new-starts"),
    "margins#functional": lambda at: at.stroke((0.5, 7.5), (7.5, 0.5)),
    "margins#scale": lambda at: scale_line(at, 0.4),
    "margins#geometric": lambda at: scale_line(at, 0.4).stroke((7.5, 0.5), (0.5, 7.5)),
    "margins#challenge": lambda at: scale_line(at.stroke((0.5, 7.5), (7.5, 0.5)), -0.15),
    "hard-margin#band": lambda at: at.drag((4, 3), (2.5, 2.5)),
    "hard-margin#width": lambda at: at.drag((3.5, 3.5), (5, 5)),
    "hard-margin#hulls": lambda at: at.drag((3.5, 3.5), (6, 6)),
    "hard-margin#challenge": lambda at: at.stroke((0.5, 5.4), (8.5, 3.2)),
    "support-vectors#the-others": erase_the_spare_points,
    "support-vectors#remove-one": lambda at: at.click(3.5, 3.5),
    "support-vectors#add": lambda at: at.click(7, 8).click(5, 5),
    "support-vectors#units": lambda at: at.push("[data-button]"),
    "support-vectors#challenge": lambda at: at.tool("negative").click(4.5, 4.5),
    "dual#multipliers": lambda at: at.drag((3, 3), (3, 3.3)).type("my-alpha-value", "1/4"),
    "dual#arrows": lambda at: at.drag((-2, 0), (-2, 0.6)),
    "dual#objectives": squeeze_and_cheat,
    "dual#kkt": lambda at: at.click(2, 3).drag((2, 3), (2, 1.5)),
    "dual#challenge": lambda at: at.drag((4, 3), (4, 2)),
    "soft-margin#outlier": lambda at: at.drag((7.5, 4.5), (2.6, 4.5)).drag((2.6, 4.5), (1.5, 4.5)),
    "soft-margin#penalty": lambda at: at.set("C", 0.01).set("C", 200),
    "soft-margin#large-c": lambda at: at.set("C", 10).push("#C").press("End"),
    "soft-margin#cases": lambda at: at.drag((8, 5), (6, 5)).drag((6, 5), (5, 5)).drag((5, 5), (3, 5)),
    "soft-margin#challenge": lambda at: at.drag((8, 5), (4, 5)).drag((1, 5), (6, 5)),
    "hinge-loss#hinge": lambda at: at.drag((7.5, 4.5), (5, 4.5)).drag((5, 4.5), (3, 4.5)),
    "hinge-loss#regularisation": lambda at: at.set("C", 0.025),
    "hinge-loss#weight": lambda at: weigh(at, 10),
    "hinge-loss#balance": lambda at: at.push("[data-button]"),
    "hinge-loss#challenge": lambda at: at.drag((1, 1), (2.4, 2.4)),
    "kernels#trick": lambda at: at.kernel("poly"),
    "kernels#degree": lambda at: at.set("degree", 3),
    "kernels#challenge": lambda at: at.drag((-2, 2), (0, 0)).drag((2, -2), (4, 4)),
    "rbf#bumps": lambda at: at.click(0, 2).click(3, 3).tool("negative").click(0, -2),
    "rbf#gamma": lambda at: at.set("gamma", 30).set("gamma", 0.01),
    "rbf#overfitting": lambda at: at.set("gamma", 100),
    "rbf#choosing": lambda at: at.push("#validation-map .best"),
    "rbf#challenge": lambda at: at.set("gamma", 0.03).set("C", 300),
    "smo#pairs": lambda at: at.push("#smo-next").push("#smo-next"),
    "smo#box": lambda at: at.push("#smo-next").push("#smo-next").push("#smo-next").push("#smo-next"),
    "smo#stopping": lambda at: at.push("#smo-last"),
    "smo#slow": lambda at: at.set("C", 1000),
    "smo#challenge": lambda at: at.drag((3, 3), (0, 3)),
    "losses#squared": lambda at: choose(at.drag((1.2, 6), (-0.5, 6)), "squared_hinge"),
    "losses#no-bound": lambda at: at.set("C", 100),
    "losses#logistic": lambda at: at.drag((6.2, 1), (9, 1)),
    "losses#probability": lambda at: at.drag((5, 6), (2.8, 6)),
    "losses#challenge": lambda at: choose(at, "squared_hinge").drag((5, 6), (0, 6)),
    "more-classes#pairs": lambda at: at.click(-2, -3).tool("class-4").click(3, -3),
    "more-classes#one-machine": lambda at: at.machine("0-1").drag((2, -1.8), (2, 1)),
    "more-classes#vote": lambda at: at.click(-1, 3.5).click(0, 0),
    "more-classes#rest": lambda at: choose(at, "ovr").click(0, 2),
    "more-classes#challenge": lambda at: at.drag((4.2, 1), (4.2, -1)),
    "regression#tube": lambda at: at.drag((5, 3.4), (5.3, 3.9)).drag((5.3, 3.9), (5, 6)),
    "regression#epsilon": lambda at: at.set("epsilon", 2.5),
    "regression#multipliers": lambda at: at.drag((5, 5.5), (5, 8)),
    "regression#kernel": lambda at: at.kernel("rbf"),
    "regression#challenge": lambda at: at.set("epsilon", 0.3).set("gamma", 0.2),
    "nu#share": lambda at: at.set("nu", 0.6),
    "nu#same-machine": lambda at: at.set("nu", 0.1),
    "nu#one-class": lambda at: at.set("nu", 0.5),
    "nu#new-points": lambda at: at.set("gamma", 3),
    "nu#challenge": lambda at: at.set("gamma", 0.1).set("nu", 0.15),
    "valid-kernels#test": lambda at: at.drag((-3, 1), (-1.1, 2.4)),
    "valid-kernels#building": lambda at: at.kernel("laplacian").drag((2, 1), (1, 0)),
    "valid-kernels#sigmoid": lambda at: at.click(-1.5, -1.5),
    "valid-kernels#local": lambda at: at.kernel("rbf"),
    "valid-kernels#challenge": lambda at: at.drag((0, 2), (0.8, 0)).drag((2, 0), (4.5, 0)),
    "digits#all-pixels": choose_a_support_vector,
    "digits#hard-cases": lambda at: at.set("C", 0.0001),
    "digits#your-own": lambda at: draw(draw(at, ONE).push("#wipe-pad"), THREE),
    "digits#challenge": lambda at: at.set("gamma", 0.0005),
    "messages#write": lambda at: write(at, "Click to claim your free prize", "立即点击链接，免费领取"),
    "messages#new-words": lambda at: write(at, "Cl@im fr33 c@sh", "兔費領娶"),
    "messages#challenge": lambda at: write(at, "free " * 5 + "tonight " * 12, "免费，" * 5 + "谢谢，" * 12),
    "own-kernels#parabola": lambda at: at.formula("x1, x1^2"),
    "own-kernels#fewer": lambda at: at.formula("x1^2, x2^2").formula("x1^2 + x2^2"),
    "own-kernels#same": lambda at: choose(at, "formula").formula("dot(x, z)^2"),
    "own-kernels#refute": lambda at: at.drag((1, 1), (-2, 1)),
    "own-kernels#building": lambda at: at.formula("dot(x, z)^2 + dot(x, z)"),
    "own-kernels#challenge": lambda at: at.formula("sin(x1)"),
    "real-data#accuracy": lambda at: at.set("C", 1000),
    "real-data#scale": lambda at: choose(at, "standard"),
    "real-data#search": pick_the_best_cell,
    "real-data#threshold": lambda at: at.set("threshold", -0.7),
    "real-data#challenge": lambda at: pick_the_best_cell(choose(at, "standard")),
    "descent#pull": lambda at: slide(at, "descent-step", 6),
    "descent#rate": lambda at: answered(answered(at.set("descent-rate", 0.01)).set("descent-rate", 50)).push(
        "#descent-next"
    ),
    "descent#falling": lambda at: answered(at.push("#descent-falling")).push("#descent-last"),
    "descent#stochastic": lambda at: slide(answered(choose(at, "one")), "descent-step", 20),
    "descent#perceptron": lambda at: at.push("#perceptron-last"),
    "descent#challenge": lambda at: at.drag((1, 1), (2.6, 2.6)),
    "why-the-margin#fresh": lambda at: slide(at, "fresh-line", 39).push("#fresh-again"),
    "why-the-margin#leave-one-out": lambda at: at.push("[data-left-out='4']").push("[data-left-out='10']"),
    "why-the-margin#warning": lambda at: answered(answered(at.set("gamma", 0.5)).set("gamma", 3)),
    "why-the-margin#challenge": lambda at: at.click(6, 1.6),
    "programme#half-planes": lambda at: at.set("tried-w", 0.5).set("tried-w", 1.5),
    "programme#corner": lambda at: at.drag((2.5, 0), (0.7, 0.5)),
    "programme#soft": lambda at: at.set("C", 0.2),
    "programme#saddle": lambda at: slide(slide(at, "saddle-alpha", 1), "saddle-w", 1),
    "programme#challenge": lambda at: at.drag((1.5, 0), (2, 0)).drag((-0.5, 0), (1, 0)),
}

# Each with the goals that it leaves ticked.
MISS = {
    "line": (lambda at: at.stroke((0, 0.7), (8, 8)), [True, False]),
    "margins": (lambda at: at.stroke((0.5, 7.5), (7.5, 0.5)), [True, False]),
    "hard-margin": (lambda at: at.stroke((0.5, 5.2), (8.5, 3)), [False]),
    "support-vectors": (lambda at: at.drag((3.5, 3.5), (4.5, 4.5)), [False, True]),
    "dual": (lambda at: at.drag((4, 3), (4, 1)), [False]),
    "soft-margin": (lambda at: at.drag((8, 5), (4, 5)).drag((1, 5), (5, 5)), [True, False]),
    "hinge-loss": (lambda at: at.drag((1, 1), (1.8, 1.8)), [False]),
    "kernels": (lambda at: at.drag((-2, 2), (2, 2)), [False, True]),
    "rbf": (lambda at: at.set("gamma", 0.1).set("C", 300), [True, False]),
    "smo": (lambda at: at.drag((3, 3), (3, 3.7)), [True, False]),
    "losses": (lambda at: at.drag((5, 6), (0, 6)), [False, True]),
    "more-classes": (lambda at: at.drag((0, 0.6), (0, 2)), [True, False]),
    "regression": (lambda at: at.set("epsilon", 0.6).set("gamma", 0.2), [False, True]),
    "nu": (lambda at: at.set("nu", 0.3), [True, False]),
    "valid-kernels": (lambda at: at.drag((0, 2), (1, 0)), [False]),
    "digits": (lambda at: at.set("gamma", 0.0001), [True, False]),
    "messages": (lambda at: write(at, "See you at lunch", "我们吃午饭吧"), [False, True]),
    "own-kernels": (lambda at: at.formula("sin(x1), x2"), [True, False]),
    "real-data": (pick_the_best_cell, [False]),
    "descent": (lambda at: answered(at.drag((1, 1), (1.5, 1.5))), [True, False]),
    "why-the-margin": (lambda at: answered(at.click(1, 6)), [True, False]),
    "programme": (lambda at: at.drag((1.5, 0), (0.5, 0)), [True, False]),
}
