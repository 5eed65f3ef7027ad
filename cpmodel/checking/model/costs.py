"""A model's objective as a *cost*, which is exact, and of which less is always better.

A model that maximises has its objective negated. Costs are whole numbers or fractions, never
floats, so that 1 still counts beside a penalty of 10**15. The only doubt is in the coefficients
as they were written: 0.1 + 0.2 is not quite 0.3. So a cost carries its greatest rounding error,
which is 0 if every coefficient is a whole number.

Coefficients that were held as float32 are far less exact, and such an error in a penalty could hide
a whole term. But it is the same in every solution that pays the penalty. So those errors are kept
apart, one for each coefficient, and they cancel when two costs are compared.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel

from cpmodel.checking.model.linear import LinearSum, items_of, weighted
from cpmodel.checking.model.single_precision import doubt_in

Exact = int | Fraction

# How far a float may be from what was meant, as a share of it. One operation is off by 1e-16.
# The rest is room for a long sum, or a difference such as 1000.1 - 1000.
ROUNDING = Fraction(1, 10**12)
CANCELLATION = Fraction(1, 10**13)
SMALLEST_PENALTY = 10_000
FLOAT_STEP = Fraction(1, 2**52)  # from one float to the next, at most, as a share of it

MOST_SCALED = 2**58  # a scaled objective stays below this, well within CP-SAT's 64 bits
COARSE = Fraction(1, 10**6)  # a scaled coefficient that is off by this share of itself may mislead
TERM_GROWTH = 1000  # in looking for a cheaper solution, no term may be this many times the whole


class Cost(NamedTuple):
    """A solution's cost, which lies within `error` of `value`. Costs sort by their values."""

    value: Exact
    error: Exact
    scaled: int  # the value of `Objective.scaled`, which is what CP-SAT minimises
    is_least: bool = True  # if not, the point has this cost, but may have a lower one too
    doubts: tuple[float, ...] = ()  # how far float32 may have moved each term, with the term's sign

    def doubt_between(self, other: "Cost") -> Exact:
        """Return how far float32 may have moved the gap between two costs of one model."""
        if not self.doubts:
            return 0
        return Fraction(sum(abs(own - others) for own, others in zip(self.doubts, other.doubts)))

    def is_worse_than(self, other: "Cost") -> bool:
        """Return whether it exceeds another cost of the same model, even allowing for float32."""
        return self.value - other.value > self.error + other.error + self.doubt_between(other)

    def exceeds(self, other: "Cost") -> bool:
        """Return whether it is greater, by more than the rounding of doubles could explain."""
        return self.value - other.value > self.error + other.error

    def differs_from(self, other: "Cost") -> bool:
        return self.exceeds(other) or other.exceeds(self)


@dataclass(frozen=True)
class Objective:
    """An objective as a cost: Σ coefficient × variable + offset. With no objective, that is 0."""

    coefficients: dict[int, Exact]  # by the variable's index
    offset: Exact
    scaled: LinearSum  # a multiple of that with whole coefficients, which CP-SAT can minimise
    is_maximised: bool
    is_present: bool = True
    factor: Exact = 1  # by which `scaled` was multiplied, before it was rounded
    doubt: float = 0  # the share of each coefficient that float32 may have changed

    @cached_property
    def is_whole(self) -> bool:
        """Return whether `scaled` is exactly the cost, apart from a whole offset."""
        unscaled = tuple(self.coefficients.values())
        is_exact = isinstance(self.offset, int) and not self.doubt
        return is_exact and unscaled == self.scaled.coefficients

    @cached_property
    def is_coarse(self) -> bool:
        """Return whether `scaled` has lost much of a coefficient, as when 0.04 becomes 0.

        That happens if a large penalty is on a variable with a huge range, so that there is no room
        to scale up. A solution that is best by `scaled` then need not be the cheapest.
        """
        if self.is_whole:
            return False
        for coefficient, scaled in zip(self.coefficients.values(), self.scaled.coefficients):
            exact = self.factor * coefficient
            is_real = magnitude(coefficient) > self.least_error
            if is_real and magnitude(scaled - exact) > COARSE * magnitude(exact):
                return True
        return False

    def limits_around(self, values: dict[int, int]) -> dict[int, int]:
        """Return for each variable a size far beyond what any cheaper solution could need."""
        sizes = {index: magnitude(value) for index, value in self.coefficients.items() if value}
        whole = sum(size * max(1, abs(values[index])) for index, size in sizes.items())
        return {index: TERM_GROWTH * whole // size for index, size in sizes.items()}

    def cost_of(self, values: dict[int, int], scaled: int) -> Cost:
        """Return the cost of a solution, from the values of its variables by their indexes."""
        terms = [(self.offset, 1)]
        terms += [(self.coefficients[index], value) for index, value in values.items() if value]
        total: Exact = 0
        error: Exact = 0
        for coefficient, value in terms:
            total += coefficient * value
            if not isinstance(coefficient, int):
                error += (ROUNDING * magnitude(coefficient) + self.least_error) * abs(value)
        return Cost(total, error, scaled, doubts=self.doubts_in(values))

    def doubts_in(self, values: dict[int, int]) -> tuple[float, ...]:
        """Return `Cost.doubts`. Equal coefficients have equal errors, so they make one term."""
        if not self.doubt:
            return ()
        amounts: dict[float, int] = defaultdict(int)
        for index, coefficient in self.coefficients.items():
            amounts[float(coefficient)] += values[index]
        return tuple(self.doubt * coefficient * amount for coefficient, amount in amounts.items())

    @cached_property
    def least_error(self) -> Exact:
        """Return the least error of any decimal coefficient, however small that is.

        0.3 - 0.1 - 0.2 comes to -3e-17, which is all error, from numbers that are gone. They were
        probably as large as the other coefficients, though not as large as a penalty. Or they are
        in the offset: in (1e6 + 0.1) * b + 1e6 * (1 - b), the 0.1 keeps only as many decimals as a
        float near 1e6 has.
        """
        largest = max([1, *map(magnitude, self.coefficients.values())])
        from_the_offset = FLOAT_STEP * magnitude(self.offset)
        return CANCELLATION * min(largest, SMALLEST_PENALTY) + from_the_offset

    def reversed(self) -> "Objective":
        """Return the objective with minimise and maximise swapped."""
        coefficients = {index: -coefficient for index, coefficient in self.coefficients.items()}
        scaled = weighted([self.scaled], [-1])
        negative = replace(self, coefficients=coefficients, offset=-self.offset, scaled=scaled)
        return replace(negative, is_maximised=not self.is_maximised)

    def is_fixed_by(self, sums: Sequence[LinearSum]) -> bool:
        """Return whether the cost is a combination of these sums, and so follows from them.

        It takes a multiple of each away in turn, and sees if anything is left. A wrong "no" only
        costs a solve.
        """
        left = {index: value for index, value in self.coefficients.items() if value}
        for total in sums:
            if not total.variables or not left.get(total.variables[0]):
                continue
            multiple = simplest(Fraction(left[total.variables[0]], total.coefficients[0]))
            for index, coefficient in zip(total.variables, total.coefficients):
                left[index] = left.get(index, 0) - multiple * coefficient
        return not any(left.values())


def read_objective(model: CpModel, reference: Objective | None) -> Objective:
    """Return a model's objective. `reference` is the reference's, or None if this is that one."""
    objective = stored_objective(model)
    expected = None if reference is None else reference.coefficients.values()
    return replace(objective, doubt=doubt_in(objective.coefficients.values(), expected))


def stored_objective(model: CpModel) -> Objective:
    """Return the objective, which OR-Tools stores either with floats or with whole numbers."""
    proto = model.proto
    if proto.has_floating_point_objective():
        floats = proto.floating_point_objective
        sign = -1 if floats.maximize else 1
        terms = zip(items_of(floats.vars), items_of(floats.coeffs))
        coefficients = {index: sign * simplest(Fraction(value)) for index, value in terms}
        offset = sign * simplest(Fraction(floats.offset))
        factor = scale_for(coefficients, model)
        scaled = scaled_up(coefficients, factor)
        return Objective(coefficients, offset, scaled, floats.maximize, factor=factor)

    if proto.has_objective():
        # CP-SAT has already made this one a cost. A negative factor says that it was maximised.
        whole = proto.objective
        scaled = LinearSum(tuple(items_of(whole.vars)), tuple(items_of(whole.coeffs)))
        coefficients = dict(zip(scaled.variables, scaled.coefficients))
        offset = simplest(Fraction(whole.offset))
        return Objective(coefficients, offset, scaled, whole.scaling_factor < 0)

    return Objective({}, 0, LinearSum((), ()), is_maximised=False, is_present=False)


def scale_for(coefficients: dict[int, Exact], model: CpModel) -> Fraction:
    """Return the power of 10 that makes the coefficients whole, or else the largest that fits.

    CP-SAT would scale a float objective itself, but less finely.
    """
    greatest: Exact = 0
    for index, coefficient in coefficients.items():
        ends = items_of(model.proto.variables[index].domain)
        greatest += magnitude(coefficient) * max(1, *map(abs, ends))

    factor = Fraction(1)
    while factor * greatest > MOST_SCALED:
        factor /= 10
    while 10 * factor * greatest <= MOST_SCALED:
        if all(is_nearly_whole(factor * value) for value in coefficients.values()):
            break
        factor *= 10
    return factor


def scaled_up(coefficients: dict[int, Exact], factor: Fraction) -> LinearSum:
    rounded = tuple(round(factor * value) for value in coefficients.values())
    return LinearSum(tuple(coefficients), rounded)


def is_nearly_whole(number: Fraction) -> bool:
    return abs(number - round(number)) <= ROUNDING * abs(number)


def magnitude(number: Exact) -> Exact:
    """Return the absolute value. mypy cannot type abs() of an `Exact`."""
    return number if number >= 0 else -number


def simplest(number: Fraction) -> Exact:
    """Return a whole number as an int, which is quicker, and which marks it as exact."""
    return number.numerator if number.denominator == 1 else number
