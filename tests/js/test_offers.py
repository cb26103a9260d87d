"""The controls, the summary and the status describe one model, and every offer leads to an answer."""

import numpy as np
import pytest


def test_the_control_of_c_shows_the_c_in_use(logic):
    logic.preset("overlapping")
    assert logic.all("#C-value")[0]["value"] == "10"
    assert logic.text("#C-refused") == "∞ →"
    wrong = logic.result()["roles"].count("misclassified")
    assert wrong > 0
    assert logic.text("#error-count") == str(wrong)
    assert logic.preset("separable").all("#C-value")[0]["value"] == "∞"


def test_a_step_of_smo_is_not_called_optimal(logic):
    logic.preset("overlapping").panel("solver")
    logic.click("#smo-next")
    assert logic.text("#verdict") == "On the way"
    assert int(logic.text("#support-count")) <= 2


def test_a_fit_that_calls_every_point_the_same_says_why(logic):
    logic.preset("unequal").set(C=0.005)
    assert "call every point “Class −1”" in logic.text("#status")
    logic.click("#status-offer")
    assert min(logic.result()["decision"]) < 0 < max(logic.result()["decision"])


def overlapping(count, seed, scale=(1, 1), shift=(0, 0), classes=2):
    own = np.arange(count) % classes
    places = np.random.default_rng(seed).normal(0, 1.2, (count, 2)) + 1.5 * own[:, None] - 0.75
    return [(x, y, int(k)) for (x, y), k in zip((places * scale + shift).round(3).tolist(), own, strict=True)]


@pytest.mark.slow
@pytest.mark.parametrize("count", [5000, 20_000])
def test_try_a_curve_gives_a_curve_among_many_points(logic, count):
    logic.load_rows(overlapping(count, 1))
    assert logic.text("#status-offer") == "Try a curve"
    logic.click("#status-offer")
    assert logic.settle().script("""
        const { request, result } = (await load("core/fit.js")).fit.value;
        return request.kernel === "rbf" && result.curves.boundary.length > 0;
    """)


def test_a_polynomial_on_grams_and_millimetres_has_a_way_out(logic):
    logic.preset("penguins").machine("0-1").show_features(1, 3)
    assert logic.kernel("poly").result() is None
    assert logic.text("#status-offer") == "Standardise"
    logic.click("#status-offer")
    assert logic.result()["params"]["kernel"] == "poly"


@pytest.mark.slow
def test_every_offer_leads_to_an_answer(logic):
    random, taken = np.random.default_rng(5), set()
    for seed in range(40):
        task = random.choice(["classify", "classify", "classify", "regress", "novelty"])
        classes = int(random.choice([2, 2, 3]))
        scale, shift = 10.0 ** random.choice([0, 0, -3, 3], 2), random.choice([0, 0, 1e4], 2)
        settings = {
            "kernel": random.choice(["linear", "linear", "poly", "rbf"]),
            "C": ["inf", 1e-3, 1e9][random.integers(3)],
            "degree": 5,
            "nu": [None, None, 0.01, 1][random.integers(4)],
        }
        rows = overlapping(25, seed, scale, shift, classes)
        logic.load_rows(rows, task=task, classes=[""] * classes, settings=settings)
        offer = logic.texts("#status-offer")
        assert offer or logic.result(), (seed, logic.text("#status"))
        if offer:
            taken.add(label := offer[0].split(" = ")[0])
            logic.click("#status-offer")
            assert logic.result(), (seed, label, logic.text("#status"))
    assert taken >= {"Try a curve", "Standardise", "Use ν"}
