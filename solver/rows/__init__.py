"""Compiled sources of kernel rows: dense points and sparse ones."""
