"""The sum that gives a score or a simple bound, laid out so that it can be checked by hand.

Each cell with a weight gives a term, weight × digit. The board shows the terms in their cells and
a total beside each row, so that the sum itself is short: an offset, and at most nine totals.

A score, a settled score and the bound of `dfs:ceiling` are all the same sum, which takes each
cell's best candidate. In a score, each cell that counts has only one. For a row with three weights:

    weight        2          −1        3
    candidates    {4, 8}     {2, 5}    {6}
    term          2×8        −1×2      3×6        so the row's total is 32

The weights are usually the search's reduced ones (scoring.py), which is why most cells have none,
and why some are negative. The offset is what reducing them took off every score.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cpmodel.replay.tree import Candidates
from cpmodel.scoring import Reduced, Weights


class Term(NamedTuple):
    """One cell's part of a sum."""

    weight: int
    digit: int

    def __str__(self) -> str:
        return f"{signed(self.weight)}×{self.digit}"


class WeightedSum(NamedTuple):
    """A score or a bound, with the terms and the row totals that add up to it."""

    name: str  # of what it comes to, such as "Bound"
    offset: int  # what reducing the weights took off every score
    terms: list[Term | None]  # for each cell; None where the weight is 0
    row_totals: list[int | None]  # None for a row with no term

    @property
    def total(self) -> int:
        return self.offset + sum(total for total in self.row_totals if total is not None)

    def __str__(self) -> str:
        """Return the sum as in "Bound: 2790 + 12 − 3 + 51 = 2850"."""
        numbers = [total for total in self.row_totals if total is not None]
        if self.offset or not numbers:
            numbers.insert(0, self.offset)
        written = " + ".join(map(str, numbers)).replace("+ -", "- ")
        return signed(f"{self.name}: {written} = {self.total}")


def weighted_sum(
    name: str, candidates: Candidates, weights: Weights, reduced: Reduced | None = None
) -> WeightedSum:
    """Return the sum of each cell's best term, in the reduced weights if they are given.

    The search also divides its weights by their common factor. That is undone here, to spare the
    reader a multiplication.
    """
    if reduced is None:
        reduced = Reduced(weights, scale=1, offset=0)
    terms: list[Term | None] = []
    row_totals = []
    for start in range(0, 81, 9):
        row = slice(start, start + 9)
        row_terms, row_total = sum_of_row(reduced.weights[row], reduced.scale, candidates[row])
        terms += row_terms
        row_totals.append(row_total)
    return WeightedSum(name, reduced.offset, terms, row_totals)


@lru_cache(maxsize=4096)  # from one node to the next, most rows stay as they were
def sum_of_row(
    weights: Weights, scale: int, candidates: Candidates
) -> tuple[Sequence[Term | None], int | None]:
    """Return a row's terms, and their total, which is None if it has no terms."""
    terms = [best_term(scale * weight, digits) for weight, digits in zip(weights, candidates)]
    if not any(terms):
        return terms, None
    return terms, sum(term.weight * term.digit for term in terms if term)


def best_term(weight: int, digits: frozenset[int]) -> Term | None:
    """Return the largest term that one cell can give, or None if its weight is 0."""
    if weight > 0:
        return Term(weight, max(digits))
    if weight < 0:
        return Term(weight, min(digits))
    return None


def signed(numbers: int | str) -> str:
    """Return the text with true minus signs, which are easier to see than hyphens."""
    return str(numbers).replace("-", "−")
