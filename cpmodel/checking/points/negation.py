"""The opposite of a constraint, for every kind that CP-SAT has.

A constraint can be broken in several *ways*, and each way is a list of conditions that all hold.
For all_different(x, y, z) they are [x == y], [x == z] and [y == z]. A way may need new
variables, but those never rule anything out by themselves. Reservoirs never come this far:
see decomposition.py.

A new kind of constraint needs a method of `Negator`, under CP-SAT's name for that kind. If it holds
variables under a new field name, add that name to VARIABLE_FIELD in rules.py.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import prod
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import INT_MAX, CpModel, Domain, IntVar, LinearExpr

from cpmodel.checking.model.linear import (
    Condition,
    amount_if,
    at_most,
    equals,
    implying,
    items_of,
    outside,
    sum_of_proto,
    truth_of,
)
from cpmodel.checking.model.rules import kind_of

Way = list[Condition]

DEPOT = 0  # the node at which every route of add_multiple_circuit starts


class Span(NamedTuple):
    """An interval, which counts only where all its `presence` literals are true."""

    start: LinearExpr
    end: LinearExpr
    presence: list[LinearExpr]


class Negator:
    """A writer of negations: those of constraints in `source`, into `model`, with its variables.

    For each kind of constraint, the method with that name yields the ways to break it. The method
    is given the constraint as the model stores it.
    """

    def __init__(self, model: CpModel, source: CpModel) -> None:
        self.model = model
        self.source = source

    def literals_that_break(self, index: int) -> list[IntVar]:
        """Return a new boolean for each way to break that constraint, true only in that case."""
        constraint = self.source.proto.constraints[index]
        is_enforced = [truth == 1 for truth in self.truths(constraint.enforcement_literal)]
        return [implying(self.model, is_enforced + way) for way in self.ways(constraint)]

    def ways(self, constraint: Any) -> Iterable[Way]:
        """Return the ways to break a constraint that is enforced. Any one of them is enough."""
        kind = kind_of(str(constraint))
        if kind in ("int_prod", "int_div", "int_mod"):
            return self.arithmetic(constraint, kind)
        ways: Iterable[Way] = getattr(self, kind)(getattr(constraint, kind))
        return ways

    # Numbers and logic.

    def linear(self, linear: Any) -> Iterator[Way]:
        domain = Domain.from_flat_intervals(items_of(linear.domain))
        yield [outside(self.value(linear), domain)]

    def bool_or(self, bool_or: Any) -> Iterator[Way]:
        yield [self.count(bool_or.literals) == 0]

    def bool_and(self, bool_and: Any) -> Iterator[Way]:
        yield [self.count(bool_and.literals) < len(bool_and.literals)]

    def at_most_one(self, at_most_one: Any) -> Iterator[Way]:
        yield [self.count(at_most_one.literals) > 1]

    def exactly_one(self, exactly_one: Any) -> Iterator[Way]:
        count = self.count(exactly_one.literals)
        yield [count > 1]
        yield [count == 0]

    def bool_xor(self, bool_xor: Any) -> Iterator[Way]:
        """Yield the way to break an exclusive or: an even number of true literals."""
        half = self.model.new_int_var(0, len(bool_xor.literals), "")
        yield [self.count(bool_xor.literals) == 2 * half]

    def all_diff(self, all_diff: Any) -> Iterator[Way]:
        for first, second in combinations(self.values(all_diff.exprs), 2):
            yield [first == second]

    def lin_max(self, lin_max: Any) -> Iterator[Way]:
        """Yield the ways to break a maximum: the target is above every value, or below one."""
        target = self.value(lin_max.target)
        values = self.values(lin_max.exprs)
        yield [value < target for value in values]
        for value in values:
            yield [value > target]

    def arithmetic(self, constraint: Any, kind: str) -> Iterator[Way]:
        """Yield the way in which the target differs from the true result.

        A copy of the constraint works out that result.
        """
        stated = getattr(constraint, kind)
        sizes = [self.greatest_size(operand) for operand in stated.exprs]
        limit = prod(sizes) if kind == "int_prod" else sizes[0]
        limit = min(limit, INT_MAX // 2)
        result = self.model.new_int_var(-limit, limit, "")

        copy = self.model.proto.constraints.add()
        copy.enforcement_literal.extend(items_of(constraint.enforcement_literal))
        worked_out = getattr(copy, kind)
        for operand in stated.exprs:
            worked_out.exprs.add().copy_from(operand)
        worked_out.target.vars.append(result.index)
        worked_out.target.coeffs.append(1)
        yield [self.value(stated.target) != result]

    # Looking things up.

    def element(self, element: Any) -> Iterator[Way]:
        """Yield the ways to break target == items[index]: no such item, or a different one."""
        index = self.value(element.linear_index)
        target = self.value(element.linear_target)
        items = self.values(element.exprs)
        yield [outside(index, Domain(0, len(items) - 1))]
        for position, item in enumerate(items):
            yield [index == position, target != item]

    def table(self, table: Any) -> Iterator[Way]:
        """Yield the way to break a table: the same rows, with allowed and forbidden swapped."""
        is_opposite = self.model.new_bool_var("")
        opposite = self.model.proto.constraints.add()
        opposite.enforcement_literal.append(is_opposite.index)
        opposite.table.copy_from(table)
        opposite.table.negated = not table.negated
        yield [is_opposite == 1]

    def automaton(self, automaton: Any) -> Iterator[Way]:
        """Yield the way to break an automaton: follow the labels, and reach no final state."""
        tails = items_of(automaton.transition_tail)
        heads = items_of(automaton.transition_head)
        labels = items_of(automaton.transition_label)
        reached = {automaton.starting_state: self.model.new_int_var(1, 1, "")}
        for step in self.values(automaton.exprs):
            reads = {label: equals(self.model, step, label) for label in sorted(set(labels))}
            reached_next = {head: self.model.new_bool_var("") for head in sorted(set(heads))}
            for tail, label, head in zip(tails, labels, heads):
                if tail in reached:
                    self.model.add_bool_or(~reached[tail], ~reads[label], reached_next[head])
            reached = reached_next
        yield [reached[state] == 0 for state in automaton.final_states if state in reached]

    def inverse(self, inverse: Any) -> Iterator[Way]:
        """Yield the ways in which `backward` fails to undo `forward`, which covers both."""
        forward = [IntVar(self.model.proto, index) for index in inverse.f_direct]
        backward = [IntVar(self.model.proto, index) for index in inverse.f_inverse]
        for source, image in enumerate(forward):
            yield [outside(image, Domain(0, len(backward) - 1))]
            for target, preimage in enumerate(backward):
                yield [image == target, preimage != source]

    # Routing.

    def routes(self, graph: Any) -> Iterator[Way]:
        return self.circuit(graph, has_depot=True)

    def circuit(self, graph: Any, has_depot: bool = False) -> Iterator[Way]:
        """Yield the ways to break a tour: a node is not entered and left once, or a subtour."""
        arcs = list(zip(items_of(graph.tails), items_of(graph.heads), self.truths(graph.literals)))
        leaving = defaultdict(list)
        entering = defaultdict(list)
        for tail, head, is_used in arcs:
            leaving[tail].append(is_used)
            entering[head].append(is_used)
        nodes = sorted({*leaving, *entering})
        for node in nodes:
            if not (has_depot and node == DEPOT):
                yield [LinearExpr.sum(leaving[node]) != 1]
                yield [LinearExpr.sum(entering[node]) != 1]

        yield self.separate_loop(nodes, arcs, has_depot)

    def separate_loop(
        self, nodes: list[int], arcs: list[tuple[int, int, LinearExpr]], has_depot: bool
    ) -> Way:
        """Return the way to have a subtour: an *island* of nodes, which no used arc leaves.

        In one true tour, an island that has any of its nodes has them all. So the rule is broken
        if there is a move on the island, while the depot or some other move is off it.
        """
        on_island = {node: self.model.new_bool_var("") for node in nodes}
        moves = [arc for arc in arcs if arc[0] != arc[1]]  # an arc to itself only skips a node
        none_leaves, moves_on, moves_off = [], [], []
        for tail, head, is_used in moves:
            none_leaves.append(on_island[tail] + is_used - on_island[head] <= 1)
            moves_on.append(implying(self.model, [is_used == 1, on_island[tail] == 1]))
            moves_off.append(implying(self.model, [is_used == 1, on_island[tail] == 0]))

        way = [*none_leaves, LinearExpr.sum(moves_on) >= 1]
        if has_depot:
            return [*way, on_island[DEPOT] == 0]
        return [*way, LinearExpr.sum(moves_off) >= 1]

    # Scheduling.

    def interval(self, interval: Any) -> Iterator[Way]:
        """Yield the ways to break start + size == end, or to have a negative size."""
        start, size, end = map(sum_of_proto, (interval.start, interval.size, interval.end))
        is_fixed_size = not size.variables and size.offset >= 0
        if is_fixed_size and end == start._replace(offset=start.offset + size.offset):
            return  # it holds by the way that it is written
        yield [self.value(interval.size) < 0]
        yield [self.value(interval.start) + self.value(interval.size) != self.value(interval.end)]

    def no_overlap(self, tasks: Any) -> Iterator[Way]:
        return self.overlaps(tasks.intervals)

    def no_overlap_2d(self, rectangles: Any) -> Iterator[Way]:
        return self.overlaps(rectangles.x_intervals, rectangles.y_intervals)

    def overlaps(self, *axes: Any) -> Iterator[Way]:
        """Yield a way for each pair of tasks or rectangles: they overlap along every axis."""
        shapes = zip(*(self.spans(axis) for axis in axes))
        for one_shape, other_shape in combinations(shapes, 2):
            way = []
            for one, other in zip(one_shape, other_shape):
                way += [truth == 1 for truth in one.presence + other.presence]
                way += [one.start < other.end, other.start < one.end]
            yield way

    def cumulative(self, cumulative: Any) -> Iterator[Way]:
        """Yield the ways to exceed the capacity. If that ever happens, it does as a task starts."""
        spans = self.spans(cumulative.intervals)
        capacity = self.value(cumulative.capacity)
        yield [capacity < 0]
        for now in (span.start for span in spans):
            load = []
            for span, demand in zip(spans, cumulative.demands):
                has_started = at_most(self.model, span.start, now)
                has_not_ended = at_most(self.model, now + 1, span.end)
                is_running = [has_started, has_not_ended, *span.presence]
                load.append(amount_if(self.model, sum_of_proto(demand), is_running))
            yield [LinearExpr.sum(load) > capacity]

    # From what a model stores to expressions.

    def value(self, stored: Any) -> LinearExpr:
        return sum_of_proto(stored).in_model(self.model)

    def values(self, stored: Any) -> list[LinearExpr]:
        return [self.value(item) for item in items_of(stored)]

    def greatest_size(self, stored: Any) -> int:
        least, most = sum_of_proto(stored).bounds(self.model)
        return max(-least, most)

    def truths(self, literals: Any) -> list[LinearExpr]:
        return [truth_of(self.model, literal) for literal in items_of(literals)]

    def count(self, literals: Any) -> LinearExpr:
        return LinearExpr.sum(self.truths(literals))

    def spans(self, indexes: Any) -> list[Span]:
        spans = []
        for index in items_of(indexes):
            constraint = self.source.proto.constraints[index]
            start = self.value(constraint.interval.start)
            end = self.value(constraint.interval.end)
            spans.append(Span(start, end, self.truths(constraint.enforcement_literal)))
        return spans
