"""Pictures of a fitted function: its level curves, and its projection onto a plane."""
