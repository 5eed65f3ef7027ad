"""The two errors that the library raises."""


class InputError(ValueError):
    """A puzzle, a file or an argument cannot be used. The message says where, and why."""


class CrossCheckError(RuntimeError):
    """Solvers contradict each other, or one broke the rules. The message is a bug report."""
