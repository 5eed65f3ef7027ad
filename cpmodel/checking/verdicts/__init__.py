"""Comparing two models on one instance."""
