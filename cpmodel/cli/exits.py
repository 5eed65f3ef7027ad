"""The exit codes. Scripts depend on them, so none ever changes its meaning."""

from collections.abc import Collection
from enum import IntEnum


class Exit(IntEnum):
    PROVED = 0
    WRONG_ANSWER = 1
    BAD_INPUT = 2
    UNPROVED = 3
    CONTRADICTION = 4
    INTERRUPTED = 130  # these two are what a shell reports for SIGINT and SIGPIPE
    PIPE_CLOSED = 141


def gravest(causes: Collection[Exit]) -> Exit:
    """Return the most serious of the causes, as the one exit code of the whole command."""
    for cause in (Exit.CONTRADICTION, Exit.WRONG_ANSWER, Exit.BAD_INPUT, Exit.UNPROVED):
        if cause in causes:
            return cause
    return Exit.PROVED
