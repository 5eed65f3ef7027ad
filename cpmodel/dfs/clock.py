"""The search's clock. Never compile this file: Python acts on Ctrl-C, and lets other threads
run, only while it is in interpreted code, and this is all of it that a compiled search calls."""

from time import perf_counter


def check(deadline: float) -> None:
    if perf_counter() >= deadline:
        raise TimeoutError
