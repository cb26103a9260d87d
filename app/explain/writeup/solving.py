"""The second half of a write-up: α, then w and b, then the check."""

from fractions import Fraction

from svm_playground.app.explain.writeup import tex
from svm_playground.app.explain.writeup.blocks import Block, Formula, PointTable, Prose, SolutionSection
from svm_playground.app.explain.writeup.posing import ALPHA, is_weighted, kernel
from svm_playground.app.language import translate
from svm_playground.solver.budget import Budget
from svm_playground.solver.explain.rational.problem import Monomial
from svm_playground.solver.explain.rational.solution import ExactSolution

MOST_TERMS = 28
MOST_EQUATIONS = 6


def summary(solution: ExactSolution) -> list[str]:
    if solution.w is None:
        parts = [rf"\|w\|^2 = {tex.fraction(solution.squared_norm)}"]
    else:
        parts = [f"w = {tex.vector(map(tex.fraction, solution.w))}"]
    parts.append(f"b = {tex.fraction(solution.b)}")
    if len(solution.alpha) <= MOST_EQUATIONS:
        parts.append(f"{ALPHA} = {tex.vector(map(tex.fraction, solution.alpha))}")
    return [rf"\displaystyle {part}" for part in parts]


def multipliers(solution: ExactSolution, budget: Budget) -> SolutionSection:
    alpha, free = solution.alpha, solution.free
    idle = [i for i, value in enumerate(alpha) if value == 0]
    bounded = [i for i, value in enumerate(alpha) if value and i not in free]
    cases = [(idle, "= 0"), (bounded, f"= {_ceiling(solution)}"), (free, "> 0")]
    if solution.problem.C is not None:
        cases[2] = (free, rf"\in (0, {_ceiling(solution)})")
    rows = [rf"\alpha_i & {case} && i = {_listed(points)}" for points, case in cases if points]
    blocks: list[Block] = [
        Prose(translate("Try this split of the points. The last step proves that it is the right one.")),
        Formula(tex.aligned(rows)),
    ]
    if free:
        rule = translate(
            "A point whose multiplier is off its bounds lies on the margin, so {rule}. "
            "With the known multipliers put in, and the dual's equality, that is",
            rule="$f(x_i) = y_i$",
        )
        blocks += [Prose(rule), Formula(_equations(solution))]
        if solution.is_tied(budget):
            norm = r"$\sum_i \alpha_i^2" + " / s_i" * is_weighted(solution.problem) + "$"
            tie = translate(
                "They have many solutions, all with the same $w$. The feasible one of least {norm} is",
                norm=norm,
            )
            blocks.append(Prose(tie))
        else:
            blocks.append(Prose(translate("Their solution gives")))
    else:
        blocks.append(Prose(translate("Every multiplier is at a bound, so there is nothing left to solve:")))
    values = [f"{tex.sub(ALPHA, i)} &= {tex.with_decimal(value)}" for i, value in enumerate(alpha) if value]
    blocks.append(Formula(tex.aligned(values)))
    return SolutionSection("alpha", translate("The multipliers"), blocks)


def model(solution: ExactSolution) -> SolutionSection:
    blocks = [*_normal(solution), *_offset(solution), *_boundary(solution)]
    return SolutionSection("model", translate("The decision function"), blocks)


def check(solution: ExactSolution) -> SolutionSection:
    soft = solution.problem.C is not None
    rules = [r"\alpha_i = 0 &\Rightarrow y_i f(x_i) \ge 1"]
    if soft:
        ceiling = _ceiling(solution)
        rules.append(rf"0 < \alpha_i < {ceiling} &\Rightarrow y_i f(x_i) = 1")
        rules.append(rf"\alpha_i = {ceiling} &\Rightarrow y_i f(x_i) \le 1")
    else:
        rules.append(r"\alpha_i > 0 &\Rightarrow y_i f(x_i) = 1")
    table = PointTable(["i", r"\alpha_i", "y_i f(x_i)", *[r"\xi_i"] * soft], [])
    for i, (alpha, margin) in enumerate(zip(solution.alpha, solution.margins, strict=True)):
        verdict = "" if margin == 1 else " > 1" if margin > 1 else " < 1"
        cells = [tex.fraction(margin) + verdict, *[tex.fraction(solution.slack[i])] * soft]
        counts = solution.problem.weight[i] > 0
        table.rows.append([str(i + 1), tex.fraction(alpha), *(cell if counts else "" for cell in cells)])
    penalty = rf" + C \sum_i {'s_i' * is_weighted(solution.problem)}\xi_i" * soft
    objectives = [
        rf"\frac{{1}}{{2}}\|w\|^2{penalty} &= {tex.fraction(solution.primal)}",
        rf"\sum_i \alpha_i - \frac{{1}}{{2}}\|w\|^2 &= {tex.fraction(solution.dual)}",
    ]
    blocks: list[Block] = [
        Prose(translate("A feasible solution is optimal when every point meets the KKT conditions:")),
        Formula(tex.aligned(rules)),
        table,
        Prose(translate("They all do. The primal and dual objectives agree, as they must at the optimum:")),
        Formula(tex.aligned(objectives)),
    ]
    return SolutionSection("check", translate("The KKT check"), blocks)


def _equations(solution: ExactSolution) -> str:
    problem, free = solution.problem, solution.free
    if len(free) > MOST_EQUATIONS:
        return tex.aligned([r"\sum_j \alpha_j y_j K_{ij} + b &= y_i", r"\sum_j \alpha_j y_j &= 0"])
    known = solution.beta.copy()
    known[free] = Fraction(0)
    equations = [(problem.gram[i], "1", problem.y[i]) for i in free] + [(problem.y**2, "0", 0)]
    rows = []
    for factors, offset, target in equations:
        terms = [(tex.given(factors[j] * problem.y[j]), tex.sub(ALPHA, j)) for j in free]
        right = tex.given(target - factors @ known)
        rows.append("& " + tex.wrap([*tex.signed([*terms, (offset, "b")]), f"= {right}"]))
    return tex.aligned(rows)


def _normal(solution: ExactSolution) -> list[Block]:
    if solution.w is None:
        return []
    points = [tex.vector(map(tex.given, x)) for x in solution.problem.X]
    terms = tex.signed(zip(map(tex.fraction, solution.beta), points, strict=True))
    rows = [
        r"w &= \sum_i \alpha_i y_i x_i",
        f"&= {tex.wrap(terms)}",
        f"&= {tex.vector(map(tex.fraction, solution.w))}",
    ]
    return [Prose(translate("The support vectors add up to the normal vector:")), Formula(tex.aligned(rows))]


def _offset(solution: ExactSolution) -> list[Block]:
    low, high = solution.b_range
    b = tex.fraction(solution.b)
    if solution.free:
        j = solution.free[0]
        idea = translate("Point {n} has its multiplier off the bounds, so it gives $b$:", n=j + 1)
        y, projection = solution.problem.y[j], solution.projection[j]
        rows = [
            rf"b &= {tex.sub('y', j)} - \sum_i \alpha_i y_i K_{{i,{j + 1}}}",
            "&= " + " ".join(tex.signed([(str(y), ""), (tex.fraction(-projection), "")])),
        ]
        return [Prose(idea), Formula(tex.aligned(rows + [f"&= {b}"] * bool(projection)))]
    interval = rf"{tex.fraction(low)} \le b \le {tex.fraction(high)}"
    if low == high:
        idea = translate("No multiplier is off its bounds, but the KKT inequalities leave one value of $b$:")
    else:
        idea = translate(
            "No multiplier is off its bounds, so $b$ is not unique. "
            "The KKT inequalities leave it an interval; take the midpoint:"
        )
    return [Prose(idea), Formula(tex.aligned([f"& {interval}", f"& b = {b}"]))]


def _boundary(solution: ExactSolution) -> list[Block]:
    problem, b = solution.problem, tex.fraction(solution.b)
    if not solution.squared_norm:
        flat = translate("Since $w = 0$, the decision function is constant and there is no boundary:")
        return [Prose(flat), Formula(f"f(x) = {b}")]
    forms = []
    if not problem.linear:
        terms = [
            (tex.fraction(beta), kernel(problem, tex.sub("x", i), "x"))
            for i, beta in enumerate(solution.beta)
        ]
        forms.append(tex.signed([*terms, (b, "")]))
    if problem.term_count() <= MOST_TERMS:
        expansion = problem.expand(solution.beta)
        terms = [(tex.fraction(factor), _monomial(monomial)) for monomial, factor in expansion.items()]
        forms.append(tex.signed([*terms, (b, "")]))
    rows = [f"&= {tex.wrap(form)}" for form in forms]
    return [
        Prose(translate("The boundary is $f(x) = 0$, and a new point takes the sign of")),
        Formula(tex.aligned(["f(x) " + rows[0], *rows[1:]])),
        Prose(translate("The margin's width is")),
        Formula(rf"\frac{{2}}{{\|w\|}} {tex.root(4 / solution.squared_norm)}"),
    ]


def _monomial(features: Monomial) -> str:
    powers = {f"x^{{({k + 1})}}": features.count(k) for k in features}
    return "".join(x if power == 1 else f"({x})^{{{power}}}" for x, power in powers.items())


def _ceiling(solution: ExactSolution) -> str:
    return "C s_i" if is_weighted(solution.problem) else "C"


def _listed(points: list[int]) -> str:
    lines = [", ".join(str(i + 1) for i in points[start : start + 6]) for start in range(0, len(points), 6)]
    return ", \\\\\n& && \\phantom{i = {}}".join(lines)
