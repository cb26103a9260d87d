"""Each machine poses a dual, and reads its solution back as a model."""
