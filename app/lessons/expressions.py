"""The small language of checks and live numbers.

An expression is parsed here, so that a mistake shows when the file is read. The page evaluates the
tree on each new fit (static/js/lessons/evaluate.js). Nothing in a lesson file is ever run as code.
"""

import ast
import math

from svm_playground.app.lessons.errors import LessonMistake, unknown_name

# A number, a string, or [operation, operand, ...].
Tree = float | str | list["Tree"]

MAX_LENGTH = 300

# static/js/lessons/quantities.js gives these their values.
PER_POINT = frozenset(
    {"x1", "x2", "y", "weight", "held_out", "moved", "stacked"}
    | {"f", "yf", "correct", "alpha", "xi", "support", "role", "my_yf", "my_correct"}
)
QUANTITIES = PER_POINT | {
    *("n", "added", "kept", "closest", "selected", "C", "C_chosen", "kernel", "gamma", "degree", "coef0"),
    *("fitted", "errors", "not_separable"),
    *("w1", "w2", "b", "b_low", "b_high", "norm", "width", "primal", "dual"),
    *("my_w1", "my_w2", "my_b", "my_norm", "probe_x1", "probe_x2", "probe_f"),
    *("smo_steps", "smo_shown", "smo_converged", "smo_clipped", "perceptron_seed", "validation", "inf"),
}
FUNCTIONS = frozenset({"abs", "sqrt", "min", "max", "sum", "count", "any", "all"})
OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "**",
    ast.USub: "negate",
    ast.Not: "not",
    ast.And: "and",
    ast.Or: "or",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}


def parse(source: str) -> Tree:
    """The tree of an expression that has one value."""
    if len(source) > MAX_LENGTH:
        raise LessonMistake("An expression may have at most {limit} characters.", limit=MAX_LENGTH)
    try:
        tree = _tree(ast.parse(" ".join(source.split()), mode="eval").body)
    except SyntaxError:
        raise _unreadable(source) from None
    if _is_per_point(tree):
        raise LessonMistake(
            "“{source}” has a value for every point. Pick one, as in xi[3], or combine them, as in sum(xi).",
            source=source.strip(),
        )
    return tree


def _tree(node: ast.expr) -> Tree:
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Constant(value=int(number) | float(number)) if math.isfinite(number):
            return float(number)
        case ast.Name(id=name):
            return ["quantity", _known(name, QUANTITIES)]
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]):
            return [_known(name, FUNCTIONS), _tree(argument)]
        case ast.Subscript(value=values, slice=number) if _is_per_point(per_point := _tree(values)):
            return ["point", per_point, _tree(number)]
        case ast.UnaryOp(op=op, operand=operand) if type(op) in OPERATORS:
            return [OPERATORS[type(op)], _tree(operand)]
        case ast.BinOp(left=left, op=op, right=right) if type(op) in OPERATORS:
            return [OPERATORS[type(op)], _tree(left), _tree(right)]
        case ast.BoolOp(op=op, values=operands):
            return _chain(OPERATORS[type(op)], [_tree(operand) for operand in operands])
        case ast.Compare(left=left, ops=ops, comparators=rest) if all(type(op) in OPERATORS for op in ops):
            sides = [_tree(side) for side in (left, *rest)]
            return _chain("and", [[OPERATORS[type(op)], *sides[k : k + 2]] for k, op in enumerate(ops)])
    raise _unreadable(ast.unparse(node))


def _chain(operation: str, operands: list[Tree]) -> Tree:
    first, *rest = operands
    return [operation, first, _chain(operation, rest)] if rest else first


def _is_per_point(tree: Tree) -> bool:
    match tree:
        case ["quantity", name]:
            return name in PER_POINT
        case ["point", _, number]:
            return _is_per_point(number)
        case ["min" | "max" | "sum" | "count" | "any" | "all", _]:
            return False
        case [_, *operands]:
            return any(map(_is_per_point, operands))
    return False


def _known(name: str, names: frozenset[str]) -> str:
    if name not in names:
        raise unknown_name(name, names)
    return name


def _unreadable(source: str) -> LessonMistake:
    return LessonMistake("“{source}” is not an expression that a lesson can use.", source=source.strip())
