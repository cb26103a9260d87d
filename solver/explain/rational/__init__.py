"""The optimum of a small problem in exact fractions."""
