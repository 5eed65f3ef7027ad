"""Objectives whose coefficients were held as float32, which keeps only about seven digits.

A model stores every coefficient as a double, so its past shows only in its digits: 1.11 has become
1.1100000143. A coefficient with few digits, such as a penalty of 1e9, is just what was meant.
"""

from collections.abc import Collection
from fractions import Fraction
from math import isclose

import numpy

SURE_DIGITS = 6  # a float32 keeps this many digits of any decimal
NOISY_DIGITS = 10  # nobody writes a price with more
WHOLE_LIMIT = 2**24  # a float32 holds every whole number up to this one
MOST_SINGLE = float(numpy.finfo(numpy.float32).max)

# How far a coefficient may be from what was meant, as a share of it.
FOUR_ROUNDINGS = 2**-22
ROOM_FOR_A_DIFFERENCE = 2**-18  # a small margin, price - cost, has the errors of both

Coefficients = Collection[int | Fraction]


def doubt_in(coefficients: Coefficients, reference: Coefficients | None) -> float:
    """Return the share of each coefficient that float32 may have changed, which is usually 0.

    `reference` has the reference's coefficients, or is None if these are the reference's own.
    """
    long = [number for number in coefficients if has_more_digits(number, SURE_DIGITS)]
    if not long:
        return 0
    are_single = all(map(is_single, coefficients))
    decimals = [number for number in long if not isinstance(number, int)]
    if are_single and any(has_more_digits(number, NOISY_DIGITS) for number in decimals):
        return ROOM_FOR_A_DIFFERENCE
    if reference is None:  # with no such clear sign, the reference means every digit
        return 0

    # A float32 that is large, scaled or rounded leaves no clear sign. So give it the benefit of
    # the doubt, unless both objectives are in whole numbers that no float32 has changed.
    has_decimals = not all(isinstance(number, int) for number in [*coefficients, *reference])
    is_too_large = are_single and any(abs(float(number)) > WHOLE_LIMIT for number in long)
    return FOUR_ROUNDINGS if has_decimals or is_too_large else 0


def has_more_digits(number: int | Fraction, digits: int) -> bool:
    """Return whether it takes more significant digits than that. 0.1 + 0.2 takes just one."""
    rounded = float(f"{float(number):.{digits}g}")
    return not isclose(number, rounded, rel_tol=1e-13)


def is_single(number: int | Fraction) -> bool:
    """Return whether a float32 can hold exactly this number."""
    double = float(number)
    return abs(double) <= MOST_SINGLE and float(numpy.float32(double)) == number
