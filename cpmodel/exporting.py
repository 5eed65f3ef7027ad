"""The function `export`, which writes a puzzle's model for another solver.

This checks the arguments, and cp/writers.py writes the text. The two are apart so that the
command can list the formats without waiting for OR-Tools to load.
"""

from cpmodel.errors import InputError
from cpmodel.reading import PuzzleLike, WeightsLike, as_puzzle, as_weights
from cpmodel.scoring import TARGET

FORMATS = ("lp", "minizinc", "cpsat")


def export(puzzle: PuzzleLike, to: str, weights: WeightsLike = TARGET) -> str:
    """Return the text of a file that gives the puzzle's model to another solver.

    Args:
        puzzle, weights: As for `solve`.
        to: "lp" (CPLEX LP), "minizinc", or "cpsat" (a CpModelProto in text format).

    Raises:
        InputError: For any bad argument.

    >>> "alldifferent" in export("." * 81, "minizinc")
    True
    """
    if not isinstance(to, str) or to not in FORMATS:
        raise InputError(f"no format is called {to!r:.40}: choose from {', '.join(FORMATS)}")
    from cpmodel.cp.writers import WRITERS

    write = WRITERS[to]
    return write(as_puzzle(puzzle), as_weights(weights))
