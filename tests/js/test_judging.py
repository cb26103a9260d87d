"""A goal ticks for the right move, and for no other."""

import pytest

from svm_playground.app.lessons.course import read_course
from svm_playground.app.lessons.expressions import parse

PLANS = {entry.name: entry.lesson.plan for entry in read_course(None)}
NO, YES = False, True
NEW = 99

# Each case is one edit of a fresh step: {point: its new values, or None to erase}, settings, and the ticks.
CASES = {
    "hard-margin#band": [
        ({1: (3, 5)}, {}, [NO]),
        ({1: (3, 5), 2: (4, 2.9)}, {}, [NO]),
        ({3: (4, 0)}, {}, [NO]),
        ({2: (1, 1)}, {}, [NO]),
        ({2: (0, 0)}, {}, [NO]),
        ({2: (2, 2.5)}, {}, [YES]),
    ],
    "hard-margin#width": [({5: (4, 7)}, {}, [NO]), ({5: (6, 6)}, {}, [NO])],
    "hard-margin#hulls": [({5: (5.4, 5.4)}, {}, [NO]), ({5: (9, 9)}, {}, [YES])],
    "support-vectors#remove-one": [
        ({3: None}, {}, [NO]),
        ({3: None, 7: (2, 2)}, {}, [NO]),
        *(({ringed: None}, {}, [YES]) for ringed in (1, 2, 7)),
    ],
    "support-vectors#add": [
        ({NEW: (1, 2, 1)}, {}, [NO, NO]),
        ({NEW: (7, 8, 1), 7: (3, 3)}, {}, [NO, NO]),
        ({NEW: (6, 6, 1), 1: (4, 9), 2: (9, 4)}, {}, [NO, NO]),
        ({NEW: (7, 8, 1)}, {}, [YES, NO]),
    ],
    "support-vectors#challenge": [({NEW: (6, 6.5, -1)}, {}, [YES, NO])],
    "dual#challenge": [
        ({2: (1, 1)}, {}, [NO]),
        ({2: (0, 0)}, {}, [NO]),
        ({2: (3, 3)}, {}, [NO]),
        ({3: (3, 3)}, {}, [NO]),
        ({2: (2, 4)}, {}, [YES]),
    ],
    "soft-margin#outlier": [({6: (5.5, 6)}, {}, [NO, NO]), ({6: (7, 5)}, {}, [NO, NO])],
    "soft-margin#penalty": [({}, {"C": "inf"}, [NO, YES]), ({}, {"C": 99}, [NO, NO])],
    "soft-margin#cases": [
        ({5: (7, 1), 6: (7, 6), 7: (7, 8)}, {}, [NO, NO, NO]),
        ({9: (4, 5)}, {}, [NO, NO, NO]),
    ],
    "soft-margin#challenge": [({9: (4, 5), 10: (6, 5), 4: (8, 6)}, {}, [NO, NO])],
    "hinge-loss#hinge": [({5: (7, 1), 6: (7, 6), 7: (7, 8)}, {}, [NO, NO]), ({9: (4, 4.5)}, {}, [NO, NO])],
    "hinge-loss#regularisation": [({}, {"C": "inf"}, [NO])],
    "hinge-loss#weight": [
        ({9: (3.5, 4.5, 1, 1.1), 5: (2, 1, -1, 0), 6: (2, 6, -1, 0), 7: (2, 8, -1, 0)}, {}, [NO]),
        ({9: (5, 4.5, 1, 2)}, {}, [NO]),
    ],
    "hinge-loss#challenge": [({3: (3, 3)}, {}, [NO]), ({3: (4, 3.5)}, {}, [NO])],
    "kernels#trick": [({}, {"kernel": "rbf"}, [NO])],
    "kernels#degree": [({}, {"degree": 3, "gamma": 2}, [NO]), ({}, {"degree": 4}, [NO])],
    "rbf#challenge": [({}, {"C": "inf"}, [YES, NO]), ({}, {"C": "inf", "gamma": 0.02}, [YES, YES])],
    "smo#slow": [({}, {"C": "inf"}, [YES]), ({}, {"C": 1}, [NO])],
    "smo#challenge": [({2: (1, 2), 3: (1, 2), 4: (1, 2), 5: (1, 2)}, {}, [NO, NO])],
    "losses#squared": [({9: (-1, 6)}, {"loss": "squared_hinge"}, [NO, YES]), ({7: (9, 7)}, {}, [NO, NO])],
    "losses#no-bound": [({}, {"C": "inf"}, [NO])],
    "losses#challenge": [
        ({9: (2.5, 6)}, {"loss": "squared_hinge"}, [NO, YES]),
        ({9: (0, 6), 4: (9, 3)}, {"loss": "squared_hinge"}, [YES, NO]),
    ],
    "more-classes#one-machine": [({7: (-2, 1)}, {}, [NO, NO])],
    "more-classes#challenge": [({2: (-3, -3)}, {}, [NO, YES]), ({3: (-4, -1), 6: (4, -1)}, {}, [YES, NO])],
    "regression#tube": [({1: (0.5, 6.5)}, {}, [NO, NO])],
    "regression#multipliers": [({10: (0, 8)}, {}, [NO]), ({10: (5, 0)}, {}, [NO])],
    "regression#challenge": [({}, {"epsilon": 3}, [NO, YES]), ({}, {"epsilon": 0.4}, [YES, NO])],
    "nu#challenge": [({}, {"gamma": 0.05}, [NO, YES]), ({}, {"gamma": 0.05, "nu": 0.5}, [YES, NO])],
}


def enter(logic, address):
    """Opens the step, and makes its prediction if it asks for one."""
    name, _, step_id = address.partition("#")
    [step] = [step for step in PLANS[name]["steps"] if step["id"] == step_id]
    logic.script(
        """
        await (await load("lessons/preset-data.js")).fetchPresets([argument.setup]);
        (await load("lessons/setup.js")).enter((await load("lessons/attempt.js")).freshAttempt(argument));
        if (argument.answer !== null) (await load("lessons/prediction.js")).predict(0);
        """,
        step,
    )
    return logic.settle()


def edited(rows, changes):
    rows = dict(enumerate(rows, start=1))
    for number, values in changes.items():
        if values is None:
            del rows[number]
            continue
        given = dict(zip(("class", "weight"), values[2:], strict=False))
        if "class" in given:
            given["class"] = int(given["class"] < 0)
        rows[number] = {"weight": 1, **rows.get(number, {}), "values": values[:2], **given}
    return list(rows.values())


def ticks_after(logic, changes, settings):
    state = logic.state()
    patch = {"rows": edited(state["rows"], changes), "settings": state["settings"] | settings}
    return logic.call("core/state.js", "edit", patch).signal("lessons/attempt.js", "attempt")["reached"]


@pytest.mark.parametrize("address", CASES)
def test_sideways_moves_degenerate_fits_and_an_infinite_C(logic, address):
    for changes, settings, ticks in CASES[address]:
        assert ticks_after(enter(logic, address), changes, settings) == ticks, (changes, settings)


def test_a_point_on_the_boundary_counts_as_positive(logic):
    ticks_after(enter(logic, "soft-margin#challenge"), {9: (4, 5), 10: (4, 4)}, {})
    values = logic.script(
        """
        const { quantity } = await load("lessons/quantities.js");
        const { evaluate } = await load("lessons/evaluate.js");
        return argument.map((tree) => evaluate(tree, quantity));
        """,
        [parse(source) for source in ("role[9]", "role[10]", "correct[9]", "correct[10]", "errors")],
    )
    assert values == ["on_boundary", "on_boundary", True, False, 1]


SHOW_THE_SOLUTION = """
const { attempt, earnsCredit } = await load("lessons/attempt.js");
const { missedBySolution } = await load("lessons/judge.js");
const missed = new Set();
const stop = missedBySolution.subscribe((goals) => goals.forEach(missed.add, missed));
(await load("lessons/prediction.js")).showSolution();
await until(() => attempt.value.solved);
stop();
return { missed: [...missed], isShown: attempt.value.shown, earnsCredit: earnsCredit(attempt.value) };
"""


@pytest.mark.parametrize("name", PLANS)
def test_the_solution_that_is_shown_works_but_earns_no_credit(logic, name):
    outcome = enter(logic, f"{name}#challenge").script(SHOW_THE_SOLUTION)
    assert outcome == {"missed": [], "isShown": True, "earnsCredit": False}
