"""Exercises to solve by hand: drawn from a seed, marked exactly, and diagnosed."""
