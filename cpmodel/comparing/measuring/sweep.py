"""A sweep: random puzzles with more and more givens, which show where the lead changes.

The defaults set CP against both things that "DFS" can mean: the published search, and our tuned
one. The limit is short, since the published search cannot finish the sparse puzzles.
"""

from collections.abc import Iterable, Iterator

from cpmodel.generating.puzzles import generate
from cpmodel.reading import Record

GIVENS = (20, 24, 28, 32, 40)
COUNT = 5  # of puzzles, for each number of givens
SOLVERS = "cp,dfs:classic,dfs"
TIME_LIMIT = 1  # seconds


def puzzles(givens: Iterable[int], count: int) -> Iterator[Record]:
    """Yield `count` puzzles for each number of givens, each cut from a grid of its own.

    With one seed for all, every number of givens would get the same grids. The puzzles would then
    not be independent, and the report's intervals would be too narrow.
    """
    for number in sorted(set(givens)):
        for place, puzzle in enumerate(generate(givens=number, count=count, seed=number), 1):
            yield Record(f"sweep-{number}-{place}", puzzle)
