"""A built model, and the questions that can be put to it."""
