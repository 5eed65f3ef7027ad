"""export(): a puzzle's model, for another solver."""

from cpmodel.errors import InputError
from cpmodel.reading import PuzzleLike, WeightsLike, as_puzzle, as_weights
from cpmodel.scoring import TARGET
from cpmodel.solving import load_cp

FORMATS = ("lp", "minizinc", "cpsat")


def export(puzzle: PuzzleLike, to: str, weights: WeightsLike = TARGET) -> str:
    """The text of a model file: "lp" (CPLEX LP), "minizinc" or "cpsat"."""
    if to not in FORMATS:
        raise InputError(f"no format is called {to!r}: choose from {', '.join(FORMATS)}")
    load_cp()
    from cpmodel.cp.writers import WRITERS

    return WRITERS[to](as_puzzle(puzzle), as_weights(weights))
