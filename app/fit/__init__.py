"""Fitting a model, and probing it at a point."""
