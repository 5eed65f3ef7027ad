"""Calling a user's `build`, and advising on what goes wrong there."""
