"""The sentences and formulas that a write-up asks of a loss."""

from abc import ABC, abstractmethod
from fractions import Fraction
from itertools import combinations_with_replacement

from svm_playground.app.explain.writeup import tex
from svm_playground.app.explain.writeup.blocks import Block, PointTable
from svm_playground.solver.explain.rational.arithmetic import Fractions
from svm_playground.solver.explain.rational.problem import ExactProblem
from svm_playground.solver.explain.rational.solution import ExactSolution

ALPHA = r"\alpha"
XI = r"\xi"

Terms = list[tuple[str, str]]  # the factor and the symbol of each term of a sum


class Wording(ABC):
    """Prose is translated, and everything else is TeX."""

    multipliers: tuple[str, ...] = (r"\alpha_i",)  # one for each of a point's constraints
    beta = r"\alpha_i y_i"  # a point's factor in w
    slacks = r"\xi"
    loss = r"\xi_i"

    def __init__(self, problem: ExactProblem) -> None:
        self.problem = problem
        self.is_weighted = bool((problem.weight != 1).any())
        self.weight = "s_i" if self.is_weighted else ""
        self.ceiling = f"C {self.weight}".strip()
        self.price = r"\infty" if problem.C is None else tex.given(problem.C)

    def sub(self, symbol: str, i: int) -> str:
        """A symbol of point i."""
        return f"{symbol}_{{{self.problem.number(i)}}}"

    def multiplier(self, k: int) -> str:
        return self.sub(ALPHA, k)

    def box(self) -> str:
        problem, multipliers = self.problem, ", ".join(self.multipliers)
        if problem.C is not None and problem.loss != "squared_hinge":
            return rf"0 \le {multipliers} \le {tex.signed([(tex.given(problem.C), self.weight)])[0]}"
        return r"\alpha_i \ge 0" + r",\quad s_i = 0 \Rightarrow \alpha_i = 0" * (0 in problem.weight)

    @abstractmethod
    def question(self) -> str: ...

    @abstractmethod
    def target(self, y: Fraction) -> str: ...

    @abstractmethod
    def primal_idea(self) -> str: ...

    @abstractmethod
    def constraint(self, k: int, signed_f: Terms) -> list[str]:
        """The pieces of constraint k, given the terms of its sign times f at its point."""

    @abstractmethod
    def slack_rule(self) -> str | None: ...

    @abstractmethod
    def dual_idea(self) -> str: ...

    @abstractmethod
    def dual_gain(self) -> str:
        """The dual objective without its ½‖w‖²."""

    @abstractmethod
    def dual_form(self) -> str: ...

    @abstractmethod
    def dual_terms(self) -> Terms:
        """The dual objective in the exercise's numbers."""

    @abstractmethod
    def balance(self) -> Terms: ...

    @abstractmethod
    def free_idea(self) -> str:
        """Why a multiplier off its bounds gives an equation."""

    @abstractmethod
    def free_equations(self) -> list[str]:
        """Those equations in symbols."""

    @abstractmethod
    def edge(self, k: int) -> str:
        """f at the point of a free multiplier, in symbols."""

    @abstractmethod
    def conclusion(self, solution: ExactSolution, function: Block) -> list[Block]: ...

    @abstractmethod
    def kkt_rules(self) -> list[str]: ...

    @abstractmethod
    def kkt_table(self, solution: ExactSolution) -> PointTable: ...


def quadratic_terms(matrix: Fractions, symbols: list[str]) -> Terms:
    """−½vᵀMv, with the squares first."""
    pairs = sorted(combinations_with_replacement(range(len(symbols)), 2), key=lambda ij: ij[0] != ij[1])
    return [
        (tex.given(-matrix[i, j] / 2), f"{symbols[i]}^2")
        if i == j
        else (tex.given(-matrix[i, j]), symbols[i] + symbols[j])
        for i, j in pairs
    ]


def compared(value: Fraction, limit: Fraction, name: str) -> str:
    """The value, and how it stands to the limit."""
    return tex.fraction(value) + ("" if value == limit else f" {'>' if value > limit else '<'} {name}")
