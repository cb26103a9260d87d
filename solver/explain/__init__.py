"""How an answer comes about: in fractions, step by step, along C, in a lift and beside perceptrons."""
