"""The standard procedure on real data: split, scale, search, fit and score."""
