"""Finding the points on which to compare two models."""
