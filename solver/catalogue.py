"""The kernels as plain data, for the page."""

from typing import Any

_GAMMA = {"name": "gamma", "default": "scale", "min": 1e-100, "max": 1e100, "whole": False}
_DEGREE = {"name": "degree", "default": 3, "min": 1, "max": 10, "whole": True}
_COEF0 = {"name": "coef0", "default": 0.0, "min": 0.0, "max": 1e100, "whole": False}


def describe_kernels() -> list[dict[str, Any]]:
    """Each kernel's name, title, formula, parameters and abilities."""
    explicit = ["points", "definite", "coordinates", "separated", "rational"]
    return [
        {"name": "linear", "title": "Linear", "formula": "x·z", "parameters": [], "abilities": explicit},
        {
            "name": "poly",
            "title": "Polynomial",
            "formula": "({gamma} x·z + {coef0})^{degree}",
            "parameters": [_DEGREE, _GAMMA, _COEF0],
            "abilities": explicit,
        },
        {
            "name": "rbf",
            "title": "RBF",
            "formula": "exp(−{gamma} ‖x − z‖²)",
            "parameters": [_GAMMA],
            "abilities": ["points", "definite", "separated", "shift_invariant"],
        },
    ]
