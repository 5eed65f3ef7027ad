"""Marking a class: finding each hand-in, running it safely, and writing the marks."""
