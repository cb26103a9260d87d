"""The solver beside scikit-learn, on one core."""
