"""Linear expressions that belong to no one model.

An expression of OR-Tools is tied to the model that made it, and the checker works on many copies.
A copy numbers its variables as the original does. So an expression is kept as those numbers.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import INT_MAX, INT_MIN, CpModel, Domain, IntVar, LinearExpr
from ortools.sat.python.cp_model_helper import BoundedLinearExpression, FlatIntExpr

Condition = Any  # what `model.add` takes: a comparison, or True or False

NO_LIMIT = (INT_MIN, INT_MAX)  # as the ends of a domain


class LinearSum(NamedTuple):
    """The sum Σ coefficient × variable + offset, with each variable as its index in a model."""

    variables: tuple[int, ...]
    coefficients: tuple[int, ...]
    offset: int = 0

    @property
    def is_variable(self) -> bool:
        return self.coefficients == (1,) and self.offset == 0

    def in_model(self, model: CpModel) -> LinearExpr:
        variables = [IntVar(model.proto, index) for index in self.variables]
        total: LinearExpr = LinearExpr.weighted_sum(variables, self.coefficients) + self.offset
        return total

    def shifted(self, distance: int) -> "LinearSum":
        """Return the same sum for a model that has `distance` other variables before these."""
        return self._replace(variables=tuple(index + distance for index in self.variables))

    def bounds(self, model: CpModel) -> tuple[int, int]:
        """Return the least and the greatest value that the variables' domains allow."""
        least = most = self.offset
        for index, coefficient in zip(self.variables, self.coefficients):
            ends = [coefficient * end for end in items_of(model.proto.variables[index].domain)]
            least += min(ends)
            most += max(ends)
        return least, most


def weighted(sums: Iterable[LinearSum], weights: Iterable[int]) -> LinearSum:
    """Return Σ weight × sum."""
    coefficients: dict[int, int] = defaultdict(int)
    offset = 0
    for total, weight in zip(sums, weights):
        offset += weight * total.offset
        for index, coefficient in zip(total.variables, total.coefficients):
            coefficients[index] += weight * coefficient
    return LinearSum(tuple(coefficients), tuple(coefficients.values()), offset)


def flattened(expression: LinearExpr | int) -> FlatIntExpr:
    """Return the expression multiplied out, with its variables in the order of their indexes."""
    return FlatIntExpr(LinearExpr.sum([expression]))


def sum_of_flat(flat: FlatIntExpr) -> LinearSum:
    indexes = tuple(variable.index for variable in flat.vars)
    return LinearSum(indexes, tuple(flat.coeffs), flat.offset)


def sum_of_proto(stored: Any) -> LinearSum:
    """Return the sum in an expression or a linear constraint, as a model stores it."""
    offset = getattr(stored, "offset", 0)
    return LinearSum(tuple(items_of(stored.vars)), tuple(items_of(stored.coeffs)), offset)


def items_of(field: Any) -> list[Any]:
    """Return a model's repeated field as a list. list() ends on a C++ exception, which is slow."""
    return [field[index] for index in range(len(field))]


def add_within(
    model: CpModel, total: LinearSum, domain: Iterable[int], only_if: Iterable[int] = ()
) -> None:
    """Keep the sum in a domain, given as the least and the greatest value of each interval.

    This writes straight into the model, since a check adds thousands of these.
    """
    constraint = model.proto.constraints.add()
    for literal in only_if:
        constraint.enforcement_literal.append(literal)
    linear = constraint.linear
    linear.vars.extend(total.variables)
    linear.coeffs.extend(total.coefficients)
    linear.domain.extend([end if end in NO_LIMIT else end - total.offset for end in domain])


def set_domains(model: CpModel, domains: Mapping[int, Iterable[int]]) -> None:
    """Give each variable, by its index, these ends in place of its own."""
    for index, ends in domains.items():
        domain = model.proto.variables[index].domain
        domain.clear()
        domain.extend(ends)


def keep_within(model: CpModel, index: int, limit: int) -> None:
    """Cut a variable's own range down to the limit, on either side of 0."""
    limit = min(limit, INT_MAX)
    ends = items_of(model.proto.variables[index].domain)
    narrowed = Domain.from_flat_intervals(ends).intersection_with(Domain(-limit, limit))
    set_domains(model, {index: narrowed.flattened_intervals()})


def outside(value: LinearExpr, domain: Domain) -> Condition:
    return BoundedLinearExpression(value, domain.complement())


def implying(model: CpModel, conditions: Iterable[Condition]) -> IntVar:
    """Return a new boolean that can be true only where all the conditions hold."""
    literal = model.new_bool_var("")
    for condition in conditions:
        model.add(condition).only_enforce_if(literal)
    return literal


def indicator(model: CpModel, value: LinearExpr, domain: Domain) -> IntVar:
    """Return a new boolean that is true exactly where the value lies in the domain."""
    literal = implying(model, [BoundedLinearExpression(value, domain)])
    model.add(outside(value, domain)).only_enforce_if(~literal)
    return literal


def truth_of(model: CpModel, literal: int) -> LinearExpr:
    """Return an expression that is 1 where a stored literal is true. ~i negates variable i."""
    variable = IntVar(model.proto, max(literal, ~literal))
    return variable if literal >= 0 else 1 - variable


def equals(model: CpModel, value: LinearExpr, number: int) -> IntVar:
    return indicator(model, value, Domain(number, number))


def at_most(model: CpModel, left: LinearExpr, right: LinearExpr) -> LinearExpr:
    return indicator(model, right - left, Domain(0, INT_MAX))


def amount_if(model: CpModel, amount: LinearSum, truths: list[LinearExpr]) -> LinearExpr:
    """Return an expression that is the amount where all the truths are 1, and 0 elsewhere."""
    counts = equals(model, LinearExpr.sum(truths), len(truths))
    if not amount.variables:
        constant: LinearExpr = amount.offset * counts
        return constant
    least, most = amount.bounds(model)
    counted = model.new_int_var(min(least, 0), max(most, 0), "")
    model.add(counted == amount.in_model(model)).only_enforce_if(counts)
    model.add(counted == 0).only_enforce_if(~counts)
    return counted
