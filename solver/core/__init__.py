"""The compiled methods that find an optimum. table.py states their problem, and rounds.py is their loop."""
