"""Depth-first search. It shares no shortcut and no answer with cp/, so each checks the other."""
