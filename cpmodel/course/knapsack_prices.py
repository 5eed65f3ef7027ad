"""Lesson 6's last exercise: prices for a knapsack that has several limits.

The lesson prices Sudoku's rules, which all say "exactly one". A limit says "at most", so its price
may not be negative, and the demand for it is a total size and not a count. A student has to see
both. Most of the knapsacks have a limit that is tight, and many have one with room to spare.

A bound is judged in three steps. It must be true: no packing may beat it. Its prices must prove it,
so that a lucky number does not pass. Only then must it be sharp.
"""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from itertools import islice

from cpmodel.course.feedback import NotYet, StudentFunction, is_number, wrong_form
from cpmodel.course.knapsacks import (
    ROUNDING,
    Knapsack,
    knapsacks,
    lp_bound,
    refuse_false_bound,
    sum_of_products,
)
from cpmodel.scoring import whole_bound

NEAR_THE_LP = 5  # no prices can prove less than the LP's value, and these must come within this


def check_limits(find_prices: StudentFunction) -> str:
    """Check that the function returns a price for each limit, and a sharp bound that they prove."""
    for knapsack in knapsacks():
        returned = find_prices(*deepcopy(knapsack))
        prices, bound = as_prices_and_bound(returned, len(knapsack.limits))
        refuse_poor_prices(knapsack, prices, bound)
    return (
        f"Your prices prove a bound within {NEAR_THE_LP} of the LP's, "
        f"on each of {len(knapsacks())} knapsacks."
    )


def as_prices_and_bound(returned: object, count: int) -> tuple[list[float], float]:
    """Return the two parts of an answer that has `count` prices. Raise NotYet for another form."""
    if not isinstance(returned, tuple | list) or len(returned) != 2 or not is_number(returned[1]):
        raise wrong_form("two things: the prices, and their bound as a number", returned)
    given, bound = returned
    prices = []
    # A dict would be read as its keys, and an endless iterable would never be read at all.
    if isinstance(given, Iterable) and not isinstance(given, Mapping):
        prices = list(islice(given, count + 1))
    if len(prices) != count or not all(map(is_number, prices)):
        wanted = f"the prices as a list, with one number for each limit ({count} here)"
        raise wrong_form(wanted, returned)
    return [float(price) for price in prices], float(bound)


def refuse_poor_prices(knapsack: Knapsack, prices: list[float], bound: float) -> None:
    """Raise NotYet unless the bound is true, proved by the prices, and sharp.

    A negative price is named first, since it is the cause of the false bound that would follow.
    """
    values, sizes, limits = knapsack
    rounded = [round(price, 2) for price in prices]
    claim = (
        f"For values={values}, sizes={sizes}, limits={limits} "
        f"your prices are {rounded} and your bound is {bound:.2f}"
    )
    if min(prices) < -ROUNDING:
        raise NotYet(
            f"{claim}. A negative price proves nothing here. A packing need not use all of a "
            "limit: what does such a price do to one that leaves room to spare?"
        )
    refuse_false_bound(claim, bound, knapsack)

    # Every packing is worth a whole number, so the student may round the bound down.
    proved = priced_bound(knapsack, prices)
    if bound < whole_bound(proved) - ROUNDING:
        raise NotYet(f"{claim}, but your prices prove only {proved:.2f}.")

    sharpest = lp_bound(knapsack)
    if bound > sharpest + NEAR_THE_LP:
        raise NotYet(
            f"{claim}. It is true, but the best prices give {sharpest:.2f}. Would you take an item "
            "that costs more than it is worth? How much of each limit do the items that you take "
            "ask for, and how much is there?"
        )


def priced_bound(knapsack: Knapsack, prices: list[float]) -> float:
    """Return the cost of all of every limit, plus the gain on each item that is worth its cost.

    A packing is worth what it pays, plus its items' gains. It pays for no more than the limits, and
    it can do no better than to take just the items that gain. So none is worth more than this.

    For 10 kg at 5 a kilo, an item of 4 kg that is worth 36, and one of 6 kg that is worth 18, that
    is 50, plus 16 for the first item, plus nothing for the second.
    """
    bound = sum_of_products(prices, knapsack.limits)
    for item, value in enumerate(knapsack.values):
        item_sizes = [row[item] for row in knapsack.sizes]
        cost = sum_of_products(prices, item_sizes)
        bound += max(0, value - cost)
    return bound
