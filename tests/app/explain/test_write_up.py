import re
import subprocess
from fractions import Fraction

import numpy as np
import pytest

from svm_playground.app.explain.writeup import tex
from tests.app.problems import TEXTBOOK, clouds
from tests.servers import require_program, skip_unless_ci

POLY = {"kernel": "poly", "gamma": 1, "degree": 2, "coef0": 1}
SQUARE = {"X": [[0, 0], [0, 1], [2, 0], [2, 1]], "y": [-1, -1, 1, 1], "C": "inf"}
XOR = {"X": [[1, 1], [-1, -1], [1, -1], [-1, 1]], "y": [1, 1, -1, -1], "C": "inf"} | POLY
UNROUNDED = clouds(30) | {"X": np.random.default_rng(0).normal(size=(30, 2)).tolist()}
SQUARED = TEXTBOOK | {"C": 1 / 3, "loss": "squared_hinge"}
TUBE = {"task": "regress", "X": [[0], [1], [2], [3]], "y": [0, 2, 1, 3.5], "C": 1, "epsilon": 0.5}
PROBLEMS = [
    SQUARED,
    SQUARED | {"sample_weight": [1, 0, 2]},
    TUBE,
    TUBE | POLY | {"epsilon": 0, "sample_weight": [1, 0, 2, 0.5]},
    TUBE | {"epsilon": 9},
    TEXTBOOK,
    TEXTBOOK | {"C": 0.1},
    TEXTBOOK | {"X": [[3e-30, 1e20], [4e-30, 1e20], [1e-30, -1e20]], "y": ["%}", "%}", "$\\"]},
    SQUARE | {"sample_weight": [1, 0, 2, 0.5]},
    XOR,
    {"X": [[1], [1]], "y": [1, -1]},
    clouds(30) | {"sample_weight": [1, 0, 2] * 10},
    UNROUNDED | POLY | {"degree": 3, "gamma": "scale"},
]


def write_up(client, body, lang="en"):
    response = client.post("/solution", json=body, params={"lang": lang})
    assert response.status_code == 200, response.text
    return response.json()


def squeezed(text):
    return re.sub(r"\s|\\left|\\right|(?<=,)\\ |&", "", text.replace("{-}", "-"))


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (
            TEXTBOOK,
            [
                r"3w_{1} + 3w_{2} + b \ge 1",
                r"-w_{1} - w_{2} - b \ge 1",
                r"18 & 21 & 6 \\ 21 & 25 & 7 \\ 6 & 7 & 2",
                r"- 12.5\alpha_{2}^2",
                r"+ 6\alpha_{1}\alpha_{3}",
                r"\alpha_{1} + \alpha_{2} - \alpha_{3} = 0",
                r"18\alpha_{1} - 6\alpha_{3} + b = 1",
                r"\frac{1}{4}(3, 3) - \frac{1}{4}(1, 1)",
                r"f(x) = \frac{1}{2}x^{(1)} + \frac{1}{2}x^{(2)} - 2",
                r"2\sqrt{2}",
            ],
        ),
        (
            TEXTBOOK | {"C": 0.1},
            [r"0 \le \alpha_i \le 0.1", r"-\frac{2}{5} \le b \le -\frac{1}{5}", "not unique"],
        ),
        (
            {"X": [[0], [2], [1]], "y": [-1, 1, -1], "C": 1, "sample_weight": [1, 3, 1]},
            [r"4\alpha_{2} + b = 3"],
        ),
        (SQUARED, [r"\frac{1}{3}\sum_i \xi_i^2", r"19.5\alpha_{1} - 6\alpha_{3} + b = 1", r"-\frac{16}{11}"]),
        (
            TUBE,
            [
                r"2 - w_{1} - b \le 0.5 + \xi_{2}",
                r"-2 + w_{1} + b \le 0.5 + \xi_{2}^*",
                r"\alpha_{1}^* = \frac{11}{18}",
                r"f(x) = \frac{5}{6}x + \frac{1}{2}",
            ],
        ),
        (
            TEXTBOOK | {"numbers": [4, 7, 9]},
            [r"\alpha_{4} + \alpha_{7} - \alpha_{9} = 0", "i = 4, 9", "Point 4"],
        ),
        (SQUARE, ["many solutions"]),
        (XOR, [r"= x^{(1)}x^{(2)} \end"]),
        (UNROUNDED | POLY, [r"\ldots", "too long to print"]),
    ],
)
def test_it_reads_as_the_textbook_does(live_client, body, lines):
    document = squeezed(write_up(live_client, body)["latex"])
    assert [line for line in lines if squeezed(line) not in document] == []


def test_the_question_and_its_answer_come_apart(live_client):
    answer = write_up(live_client, TEXTBOOK)
    question, solution = answer["latex_question"], answer["latex_answer"]
    assert ("Find the hard-margin" in question, r"\alpha" in question) == (True, False)
    assert ("Find the hard-margin" in solution, r"\alpha" in solution) == (False, True)
    assert re.search(r"\\clearpage\s+\\section\*\{Solution", answer["latex"])


def test_the_chinese_has_the_same_formulas_and_no_english(live_client):
    for body in PROBLEMS:
        english, chinese = (write_up(live_client, body, lang)["sections"] for lang in ("en", "zh"))
        for ours, theirs in zip(english, chinese, strict=True):
            for one, other in zip(ours["blocks"], theirs["blocks"], strict=True):
                if one["kind"] == "prose":
                    assert sorted(one["text"].split("$")[1::2]) == sorted(other["text"].split("$")[1::2])
                    assert not re.search("[a-z]{3}", "".join(other["text"].split("$")[::2]))
                else:
                    assert one == other


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_latex_compiles_and_fits_on_its_pages(live_client, tmp_path, lang):
    pdflatex = require_program("pdflatex")
    font = subprocess.run(["kpsewhich", "c70gbsn.fd"], capture_output=True, check=False)
    if lang == "zh" and font.returncode:
        skip_unless_ci("LaTeX's Chinese font is not installed")
    # One run of LaTeX sets them all, under the preamble that they share.
    documents = [write_up(live_client, body, lang)["latex"].split(r"\begin{document}") for body in PROBLEMS]
    [preamble] = {preamble for preamble, _ in documents}
    bodies = "".join(body.replace(r"\end{document}", r"\clearpage") for _, body in documents[:-1])
    (tmp_path / "all.tex").write_text(rf"{preamble}\begin{{document}}{bodies}{documents[-1][1]}", "utf-8")
    command = [pdflatex, "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace", check=False)
    assert run.returncode == 0, run.stdout[-2000:]
    assert (tmp_path / "all.pdf").read_bytes().startswith(b"%PDF")
    assert not re.search("Overfull|Missing character", (tmp_path / "all.log").read_text(errors="replace"))


@pytest.mark.parametrize(
    ("write", "value", "expected"),
    [
        (tex.fraction, Fraction(-3, 4), r"-\frac{3}{4}"),
        (tex.fraction, Fraction(2 * 10**70 + 1, 3 * 10**70), r"0.66666666{\ldots}"),
        (tex.fraction, Fraction(1, 3 * 10**70), r"3.3333333{\ldots} \times 10^{-71}"),
        (tex.given, Fraction(1200), "1200"),
        (tex.given, Fraction(-237, 100), "-2.37"),
        (tex.given, Fraction(1, 3), r"\frac{1}{3}"),
        (tex.given, Fraction(10**20), r"1 \times 10^{20}"),
        (tex.with_decimal, Fraction(200, 91), r"\frac{200}{91} \approx 2.198"),
        (tex.root, Fraction(9, 4), r"= \frac{3}{2}"),
        (tex.root, Fraction(4, 5), r"= \frac{2}{5}\sqrt{5} \approx 0.8944"),
    ],
)
def test_numbers(write, value, expected):
    assert write(value) == expected
