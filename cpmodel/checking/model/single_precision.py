"""Objectives whose coefficients were held as float32, which keeps only about seven digits.

A model stores every coefficient as a double, so its past shows only in its digits: 1.11 has become
1.1100000143. A coefficient with few digits, such as a penalty of 1e9, is just what was meant.
"""

import math
from collections.abc import Collection
from fractions import Fraction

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
    if has_float32_noise(coefficients):
        return ROOM_FOR_A_DIFFERENCE
    # Without that clear sign, the reference is taken to mean every digit.
    if reference is not None and may_come_from_float32(coefficients, reference):
        return FOUR_ROUNDINGS
    return 0


def has_float32_noise(coefficients: Coefficients) -> bool:
    """Return whether all are float32 values, and some decimal has more digits than anyone types."""
    decimals = [number for number in coefficients if not isinstance(number, int)]
    is_noisy = any(has_more_digits(number, NOISY_DIGITS) for number in decimals)
    return is_noisy and all(map(is_single, coefficients))


def may_come_from_float32(coefficients: Coefficients, reference: Coefficients) -> bool:
    """Return whether these could be float32 values that were large, or were scaled or rounded.

    Those leave no clear sign. But two objectives in whole numbers are exact, unless the model's
    numbers are all float32 values, and are so large that float32 would have changed them.
    """
    long = [number for number in coefficients if has_more_digits(number, SURE_DIGITS)]
    if not all(isinstance(number, int) for number in [*coefficients, *reference]):
        return bool(long)
    is_large = any(math.fabs(number) > WHOLE_LIMIT for number in long)
    return is_large and all(map(is_single, coefficients))


def has_more_digits(number: int | Fraction, digits: int) -> bool:
    """Return whether it takes more significant digits than that. 0.1 + 0.2 takes just one."""
    rounded = float(f"{float(number):.{digits}g}")
    return not math.isclose(number, rounded, rel_tol=1e-13)


def is_single(number: int | Fraction) -> bool:
    """Return whether a float32 can hold exactly this number."""
    double = float(number)
    return abs(double) <= MOST_SINGLE and float(numpy.float32(double)) == number
