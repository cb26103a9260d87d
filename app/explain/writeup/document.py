"""The whole write-up, as sections and as a LaTeX file."""

from svm_playground.app.explain.writeup import posing, solving, tex
from svm_playground.app.explain.writeup.blocks import Block, Formula, Prose, SolutionSection
from svm_playground.app.language import ENGLISH, current_language, translate
from svm_playground.solver.budget import UNLIMITED, Budget
from svm_playground.solver.explain.rational.solution import ExactSolution

ROWS_AT_ONCE = 15

PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper,margin=25mm]{geometry}
\usepackage{amsmath,graphicx}
\setlength{\parindent}{0pt}
% A displayed formula, shrunk if it would not fit on the page.
\newsavebox{\formulabox}
\newcommand{\shrink}[2]{\sbox{\formulabox}{\resizebox{#1}{#2}{\usebox{\formulabox}}}}
\newcommand{\formula}[1]{%
  \sbox{\formulabox}{$\displaystyle #1$}%
  \ifdim\wd\formulabox>\linewidth \shrink{\linewidth}{!}\fi
  \ifdim\ht\formulabox>.45\textheight \shrink{!}{.45\textheight}\fi
  \[\usebox{\formulabox}\]}"""

CHINESE = r"""\usepackage{iftex}
\ifPDFTeX
  \usepackage{CJKutf8}
  \AtBeginDocument{\begin{CJK}{UTF8}{gbsn}}
  \AtEndDocument{\clearpage\end{CJK}}
\else
  \usepackage{ctex}
\fi"""


def write_up(solution: ExactSolution, budget: Budget = UNLIMITED) -> list[SolutionSection]:
    problem = solution.problem
    sections = [
        posing.exercise(problem),
        posing.primal(problem),
        posing.gram(problem),
        posing.dual(problem),
        solving.multipliers(solution, budget),
        solving.model(solution),
        solving.check(solution),
    ]
    if any(tex.CUT_SHORT in _set(block) for section in sections for block in section.blocks):
        note = translate(
            "A number that ends in dots is a fraction too long to print. The check used all of its digits."
        )
        sections[-1].blocks.append(Prose(note))
    return sections


def question_tex(sections: list[SolutionSection], title: str | None = None) -> str:
    """The exercise alone, as a part of a document. `title` is TeX."""
    exercise = sections[0]
    return "\n".join([rf"\section*{{{title or exercise.title}}}", *map(_set, exercise.blocks)])


def answer_tex(sections: list[SolutionSection], title: str | None = None) -> str:
    """The solution alone, as a part of a document. `title` is TeX."""
    parts = [rf"\section*{{{title or translate('Solution')}}}"]
    for number, step in enumerate(sections[1:], start=1):
        parts += ["", rf"\subsection*{{{number}.\ {step.title}}}", *map(_set, step.blocks)]
    return "\n".join(parts)


def latex(*pages: str) -> str:
    """A whole document, in which each of these parts starts a page."""
    head = [PREAMBLE, *[CHINESE] * (current_language.get() != ENGLISH), r"\begin{document}"]
    return "\n".join([*head, "", "\n\n\\clearpage\n".join(pages), "", r"\end{document}", ""])


def _set(block: Block) -> str:
    if isinstance(block, Prose):
        return block.text
    if isinstance(block, Formula):
        return rf"\formula{{{block.tex}}}"
    # In pieces, so that a page can break between them.
    pieces = [block.rows[start : start + ROWS_AT_ONCE] for start in range(0, len(block.rows), ROWS_AT_ONCE)]
    arrays = [tex.array("c" * len(block.head), rows, block.head) for rows in pieces]
    return "\n".join(rf"\formula{{\def\arraystretch{{1.4}}{array}}}" for array in arrays)
