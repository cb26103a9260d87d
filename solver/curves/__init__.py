"""Level curves of a decision function, for picture.py."""
