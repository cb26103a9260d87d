"""The compiled methods that find an optimum. dual.py states their problem, and rounds.py is their loop."""
