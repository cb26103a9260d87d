"""Compiled loops over vectors, which know nothing of SVMs."""
