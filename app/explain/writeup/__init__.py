"""An exact solution, written out as a textbook would."""
