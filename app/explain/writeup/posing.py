"""The first half of a write-up: the exercise, the primal, the Gram matrix and the dual."""

from fractions import Fraction
from itertools import combinations_with_replacement

from svm_playground.app.explain.writeup import tex
from svm_playground.app.explain.writeup.blocks import Block, Formula, PointTable, Prose, SolutionSection
from svm_playground.app.language import translate
from svm_playground.solver.explain.rational.problem import ExactProblem

# With more points than this, the dual's sum has too many terms to be worth writing out.
MOST_EXPANDED = 6
ALPHA = r"\alpha"


def exercise(problem: ExactProblem) -> SolutionSection:
    if problem.C is None:
        task = translate("Find the hard-margin support vector machine for these points.")
    else:
        task = translate(
            "Find the soft-margin support vector machine for these points, with {C}.",
            C=f"$C = {tex.given(problem.C)}$",
        )
    table = PointTable(["i", "x_i", "y_i"], [])
    for i, (x, y) in enumerate(zip(problem.X, problem.y, strict=True)):
        table.rows.append([str(i + 1), tex.vector(map(tex.given, x)), f"{int(y):+}"])
    blocks: list[Block] = [Prose(task), table]
    if is_weighted(problem):
        table.head.append("s_i")
        for row, weight in zip(table.rows, problem.weight, strict=True):
            row.append(tex.given(weight))
        blocks.append(Prose(translate("Point $i$ has the weight $s_i$. At weight 0 it has no say.")))
    if not problem.linear:
        blocks += [Prose(translate("Use the polynomial kernel")), Formula(f"K(x, z) = {kernel(problem)}")]
    return SolutionSection("exercise", translate("Exercise"), blocks)


def primal(problem: ExactProblem) -> SolutionSection:
    soft = problem.C is not None
    counted = [i for i, weight in enumerate(problem.weight) if weight]
    w = [tex.sub("w", k) for k in range(problem.X.shape[1])]
    norm = rf"\left({' + '.join(f'{entry}^2' for entry in w)}\right)" if problem.linear else r"\|w\|^2"
    objective = [rf"\frac{{1}}{{2}}{norm}"]
    if problem.C is not None:
        price = "" if problem.C == 1 else tex.given(problem.C)
        objective.append(rf"+ {price}\sum_i {'s_i' * is_weighted(problem)}\xi_i")
    rows = [(r"\min_{w, b, \xi}" if soft else r"\min_{w, b}") + rf" \quad & {tex.wrap(objective)}"]
    for i in counted:
        y = problem.y[i]
        if problem.linear:
            terms = [(tex.given(y * x), entry) for x, entry in zip(problem.X[i], w, strict=True)]
        else:
            terms = [(str(y), rf"w \cdot \phi({tex.sub('x', i)})")]
        floor = "1 - " + tex.sub(r"\xi", i) if soft else "1"
        lead = r"\text{s.t.} \quad " * (i == counted[0])
        rows.append(f"{lead}& " + tex.wrap([*tex.signed([*terms, (str(y), "b")]), rf"\ge {floor}"]))
    if soft:
        rows.append(r"& \xi_i \ge 0")
        idea = translate("Make the margin wide and the slack small. Each point gives one constraint.")
    else:
        idea = translate("The widest margin has the shortest $w$. Each point gives one constraint.")
    blocks: list[Block] = [Prose(idea), Formula(tex.aligned(rows))]
    if not problem.linear:
        feature_map = r"$K(x, z) = \phi(x) \cdot \phi(z)$"
        blocks.append(Prose(translate("Here $w$ lies in the feature space, where {rule}.", rule=feature_map)))
    return SolutionSection("primal", translate("The primal problem"), blocks)


def gram(problem: ExactProblem) -> SolutionSection:
    entry = r"$K_{ij} = x_i \cdot x_j$" if problem.linear else "$K_{ij} = K(x_i, x_j)$"
    matrix = tex.array("r" * len(problem.y), ([tex.given(value) for value in row] for row in problem.gram))
    blocks: list[Block] = [
        Prose(translate("The dual sees the points only through their inner products {entry}.", entry=entry)),
        Formula(rf"K = \left({matrix}\right)"),
    ]
    return SolutionSection("gram", translate("The Gram matrix"), blocks)


def dual(problem: ExactProblem) -> SolutionSection:
    y, size = problem.y, len(problem.y)
    alpha = [tex.sub(ALPHA, i) for i in range(size)]
    general = r"\sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i \alpha_j y_i y_j K_{ij}"
    rows = [rf"\max_\alpha \quad & {general}"]
    if size <= MOST_EXPANDED:
        terms = [("1", symbol) for symbol in alpha]
        for i, j in sorted(combinations_with_replacement(range(size), 2), key=lambda ij: ij[0] != ij[1]):
            factor = -y[i] * y[j] * problem.gram[i, j] * (Fraction(1, 2) if i == j else 1)
            terms.append((tex.given(factor), f"{alpha[i]}^2" if i == j else alpha[i] + alpha[j]))
        rows.append(r"{}= \; & " + tex.wrap(tex.signed(terms), indent="{}"))
    balance = tex.signed((str(sign), symbol) for sign, symbol in zip(y, alpha, strict=True))
    rows += [r"\text{s.t.} \quad & " + tex.wrap([*balance, "= 0"]), f"& {_box(problem)}"]
    idea = translate(
        "Give each constraint a multiplier, and set the Lagrangian's derivatives to zero. This remains:"
    )
    return SolutionSection("dual", translate("The dual problem"), [Prose(idea), Formula(tex.aligned(rows))])


def is_weighted(problem: ExactProblem) -> bool:
    return bool((problem.weight != 1).any())


def kernel(problem: ExactProblem, left: str = "x", right: str = "z") -> str:
    inner = tex.signed(
        [(tex.given(problem.gamma), rf"\,{left} \cdot {right}"), (tex.given(problem.coef0), "")]
    )
    return rf"\left({' '.join(inner)}\right)^{{{problem.degree}}}"


def _box(problem: ExactProblem) -> str:
    if problem.C is not None:
        return rf"0 \le \alpha_i \le {tex.signed([(tex.given(problem.C), 's_i' * is_weighted(problem))])[0]}"
    return r"\alpha_i \ge 0" + r",\quad s_i = 0 \Rightarrow \alpha_i = 0" * (0 in problem.weight)
