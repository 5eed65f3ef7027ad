"""The clock that stops a search at its deadline.

Never compile this file. Python acts on Ctrl-C, and lets other threads run, only while it is in
interpreted code. This is the only such code that a long compiled search keeps calling.
"""

from time import perf_counter


def check(deadline: float) -> None:
    """Raise TimeoutError if the deadline has passed.

    An exception leaves the search from any depth, so no strategy has to pass the news up.
    """
    if perf_counter() >= deadline:
        raise TimeoutError
