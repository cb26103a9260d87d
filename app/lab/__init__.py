"""The lab: test rows, scores, predictions and the search for settings."""
