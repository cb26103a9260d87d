"""The live classroom: rooms in which a class's answers meet."""
