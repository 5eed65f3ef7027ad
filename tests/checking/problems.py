"""Problems for the checker. Each has several right formulations, and its rules in plain Python.

A formulation takes a `Mutator` first, as `s`, and passes its loops, bounds, domains, constraints
and implications through it. Left alone, that changes nothing. Armed, it makes one mistake at one
place.
"""

import os
import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import combinations, pairwise, permutations, product

from ortools.sat.python.cp_model import CpModel

from cpmodel.grid import UNITS

# Every case, which takes several minutes. Otherwise the slowest tests try a fixed share of theirs.
EXHAUSTIVE = bool(os.environ.get("EXHAUSTIVE"))


class Mutator:
    def __init__(self, place=None, mistake=None, only=None):
        """With `only`, the mistake is made on that visit to the place, and not in a whole loop."""
        self.armed, self.only = (place, mistake), only
        self.visits = Counter()

    def pick(self, right, **wrong):
        caller = sys._getframe(2)
        for mistake in wrong:
            key = ((caller.f_code.co_name, caller.f_lineno, caller.f_lasti), mistake)
            self.visits[key] += 1
            if key == self.armed and self.only in (None, self.visits[key]):
                return wrong[mistake]
        return right

    def loop(self, items):
        items = list(items)
        return self.pick(items, first_left_out=items[1:], last_left_out=items[:-1])

    def bound(self, number):
        return self.pick(number, one_more=number + 1, one_less=number - 1)

    def domain(self, least, most):
        return self.pick((least, most), low_end=(least + 1, most), high_end=(least, most - 1))

    def keep(self):
        return self.pick(True, dropped=False)

    def implies(self, first, second):
        return self.pick((first, second), reversed=(second, first))


def right(formulation):
    return partial(formulation, Mutator())


def mutants(formulation, instance):
    """Every mistake at every place: throughout a loop, and at just one turn of it."""
    mutator = Mutator()
    formulation(mutator, *instance)
    for (place, mistake), visits in mutator.visits.items():
        for only in [None, visits // 2 + 1][:visits]:

            def build(*instance, armed=(place, mistake, only)):
                return formulation(Mutator(*armed), *instance)

            label = f"{place[0]}:{place[1]} {mistake}"
            yield (f"{label} once" if only else label), build


@dataclass
class Task:
    """The first formulation is the reference. `cost` is None for an illegal point."""

    formulations: list
    small: list
    large: tuple
    points: object
    cost: object
    keep: str = "all"


# Fixed charges: make products for profit, within the hours. Each line that runs has a set-up cost.


def charges_reified(s, profits, hours, setups, most, total):
    model = CpModel()
    make = [model.new_int_var(*s.domain(0, most), f"make{i}") for i in range(len(profits))]
    runs = [model.new_bool_var(f"runs{i}") for i in range(len(profits))]
    for i in s.loop(range(len(profits))):
        if s.keep():
            model.add(make[i] <= s.bound(0)).only_enforce_if(~runs[i])
    if s.keep():
        used = sum(h * m for h, m in s.loop(zip(hours, make)))
        model.add(used <= s.bound(total)).with_name("the hours")
    if s.keep():
        model.add(sum(s.loop(runs)) <= s.bound(len(runs) - 1)).with_name("one line rests")
    model.maximize(sum(p * m - c * r for p, m, c, r in s.loop(zip(profits, make, setups, runs))))
    return model, make


def charges_big_m(s, profits, hours, setups, most, total):
    model = CpModel()
    make = [model.new_int_var(*s.domain(0, most), "") for _ in profits]
    runs = [model.new_bool_var("") for _ in profits]
    for m, r in s.loop(zip(make, runs)):
        if s.keep():
            model.add(m <= s.bound(most) * r)
    used = model.new_int_var(*s.domain(0, total), "used")
    if s.keep():
        model.add(used == sum(h * m for h, m in s.loop(zip(hours, make))))
    if s.keep():
        model.add_bool_or(~r for r in s.loop(runs))
    model.minimize(sum(c * r - p * m for p, m, c, r in zip(profits, make, setups, runs)))
    return model, make


def charges_one_hot(s, profits, hours, setups, most, total):
    model, make, idle = CpModel(), [], []
    for _ in profits:
        amount = [model.new_bool_var("") for _ in range(s.bound(most) + 1)]
        if s.keep():
            model.add_exactly_one(amount)
        make.append(sum(k * chosen for k, chosen in enumerate(amount)))
        idle.append(model.new_bool_var(""))
        if s.keep():
            model.add_implication(*s.implies(idle[-1], amount[0]))
    model.add(sum(h * m for h, m in zip(hours, make)) < s.bound(total + 1))
    model.add(sum(idle) >= s.bound(1))
    model.maximize(sum(0.1 * (p * m - c * ~i) for p, m, c, i in zip(profits, make, setups, idle)))
    return model, make


def charges_cost(make, profits, hours, setups, most, total):
    if all(make) or sum(h * m for h, m in zip(hours, make)) > total:
        return None
    return sum(c * (m > 0) - p * m for p, m, c in zip(profits, make, setups))


# Either-or rules: a job shop. A job is its steps in order, each a machine and a duration.


def shop_frame(s, jobs, horizon):
    model = CpModel()
    steps = [step for job in jobs for step in job]
    starts = [
        model.new_int_var(*s.domain(0, horizon - length), f"start{i}")
        for i, (_, length) in enumerate(steps)
    ]
    at = 0
    for job in jobs:
        for a, b in s.loop(pairwise(range(at, at + len(job)))):
            if s.keep():
                model.add(starts[a] + s.bound(steps[a][1]) <= starts[b]).with_name("a job's order")
        at += len(job)
    rivals = [(a, b) for a, b in combinations(range(at), 2) if steps[a][0] == steps[b][0]]
    return model, steps, starts, [start + step[1] for start, step in zip(starts, steps)], rivals


def shop_intervals(s, jobs, horizon):
    model, steps, starts, ends, _ = shop_frame(s, jobs, horizon)
    for machine in s.loop(sorted({machine for machine, _ in steps})):
        busy = [
            model.new_fixed_size_interval_var(start, s.bound(length), "")
            for start, (where, length) in zip(starts, steps)
            if where == machine
        ]
        if s.keep():
            model.add_no_overlap(s.loop(busy)).with_name(f"machine {machine}")
    makespan = model.new_int_var(*s.domain(0, horizon), "makespan")
    model.add_max_equality(makespan, s.loop(ends))
    model.minimize(makespan)
    return model, starts


def shop_big_m(s, jobs, horizon):
    model, _, starts, ends, rivals = shop_frame(Mutator(), jobs, horizon)
    for a, b in s.loop(rivals):
        first = model.new_bool_var("")
        if s.keep():
            model.add(ends[a] <= starts[b] + s.bound(horizon) * (1 - first))
        if s.keep():
            model.add(ends[b] <= starts[a] + s.bound(0) + horizon * first)
    makespan = model.new_int_var(*s.domain(0, horizon), "")
    for end in s.loop(ends):
        model.add(makespan >= end)
    model.maximize(-makespan)
    return model, starts


def shop_reified(s, jobs, horizon):
    model, _, starts, ends, rivals = shop_frame(Mutator(), jobs, horizon)
    for a, b in rivals:
        before, after = model.new_bool_var(""), model.new_bool_var("")
        model.add(ends[a] <= starts[b] + s.bound(0)).only_enforce_if(before)
        model.add(ends[b] <= starts[a]).only_enforce_if(after)
        if s.keep():
            model.add_implication(*s.implies(~before, after))
    spare = model.new_int_var(*s.domain(0, horizon), "")
    for end in ends:
        if s.keep():
            model.add(end + spare <= s.bound(horizon))
    model.maximize(spare)
    return model, starts


def shop_points(jobs, horizon):
    return product(*(range(horizon - length + 1) for job in jobs for _, length in job))


def shop_cost(starts, jobs, horizon):
    steps = [(number, *step) for number, job in enumerate(jobs) for step in job]
    for (s, (job, machine, d)), (t, (other, where, e)) in combinations(zip(starts, steps), 2):
        if t < s + d and (job == other or (machine == where and s < t + e)):
            return None
    return max(start + step[2] for start, step in zip(starts, steps))


# A min-max objective: share tasks so that the busiest worker has least to do. The first two tasks
# go to different workers, and nobody takes more than `most`.


def share_booleans(s, sizes, workers, most):
    model = CpModel()
    x = [[model.new_bool_var("") for _ in range(workers)] for _ in sizes]
    for row in s.loop(x):
        if s.keep():
            model.add_exactly_one(row)
    peak = model.new_int_var(*s.domain(0, sum(sizes)), "peak")
    for w in s.loop(range(workers)):
        if s.keep():
            model.add(peak >= sum(size * row[w] for size, row in s.loop(zip(sizes, x))))
        if s.keep():
            model.add(sum(row[w] for row in s.loop(x)) <= s.bound(most)).with_name("a full desk")
        if s.keep():
            model.add_implication(*s.implies(x[0][w], ~x[1][w])).with_name("kept apart")
    model.minimize(peak)
    return model, [sum(w * chosen for w, chosen in enumerate(row)) for row in x]


def share_cumulative(s, sizes, workers, most):
    model = CpModel()
    who = [model.new_int_var(*s.domain(0, workers - 1), "") for _ in sizes]
    slots = [model.new_fixed_size_interval_var(worker, 1, "") for worker in who]
    peak = model.new_int_var(*s.domain(max(sizes), sum(sorted(sizes)[-most:])), "")
    if s.keep():
        model.add_cumulative(slots, [s.bound(size) for size in sizes], peak)
    if s.keep():
        counted = s.loop(slots)
        model.add_cumulative(counted, [1] * len(counted), s.bound(most))
    if s.keep():
        model.add_forbidden_assignments(who[:2], [(w, w) for w in s.loop(range(workers))])
    model.minimize(2 * peak + 5)
    return model, who


def share_cost(who, sizes, workers, most):
    if who[0] == who[1] or max(Counter(who).values()) > most:
        return None
    return max(sum(size for size, w in zip(sizes, who) if w == worker) for worker in who)


# Symmetry: colour a graph with the fewest colours.


def colour_plain(s, nodes, edges, colours):
    model = CpModel()
    x = [[model.new_bool_var("") for _ in range(colours)] for _ in range(nodes)]
    used = [model.new_bool_var("") for _ in range(colours)]
    for row in x:
        model.add_exactly_one(row)
        for c in s.loop(range(colours)):
            if s.keep():
                model.add_implication(*s.implies(row[c], used[c]))
    for (a, b), c in product(s.loop(edges), s.loop(range(colours))):
        if s.keep():
            model.add(x[a][c] + x[b][c] <= s.bound(1)).with_name("neighbours differ")
    model.minimize(sum(s.loop(used)))
    return model, [sum(c * chosen for c, chosen in enumerate(row)) for row in x]


def colour_highest(s, nodes, edges, colours):
    """It counts from 0, and charges for the colours that it skips."""
    model = CpModel()
    colour = [model.new_int_var(*s.domain(0, min(n, colours - 1)), "") for n in range(1, nodes)]
    colour.insert(0, 0)
    for a, b in s.loop(edges):
        if s.keep():
            model.add(colour[a] != colour[b] + s.bound(0))
    highest = model.new_int_var(*s.domain(0, colours - 1), "")
    for chosen in s.loop(colour):
        model.add(highest >= chosen)
    model.minimize(highest)
    return model, colour


def colour_in_order(s, nodes, edges, colours):
    """A colour appears only after the one before it."""
    model, colour = colour_plain(Mutator(), nodes, edges, colours)
    seen = -1
    for chosen in colour:
        if s.keep():
            model.add(chosen <= seen + s.bound(1))
        before, seen = seen, model.new_int_var(*s.domain(0, colours - 1), "")
        model.add_max_equality(seen, [before, chosen])
    return model, colour


def colour_cost(colour, nodes, edges, colours):
    return None if any(colour[a] == colour[b] for a, b in edges) else len(set(colour))


# Soft rules: who is on each night. Nobody works three in a row, and two in a row cost 3.


def rota_linear(s, nurses, nights, need):
    model, cost = CpModel(), 0
    on = [[model.new_bool_var(f"on{n}_{d}") for d in range(nights)] for n in range(nurses)]
    for d in s.loop(range(nights)):
        if s.keep():
            model.add(sum(row[d] for row in s.loop(on)) >= s.bound(need)).with_name("cover")
    for row in on:
        for d in s.loop(range(nights - 2)):
            if s.keep():
                model.add(sum(row[d : d + 3]) <= s.bound(2)).with_name("rest")
        for a, b in s.loop(pairwise(row)):
            twice = model.new_bool_var("")
            if s.keep():
                model.add(twice >= a + b - s.bound(1))
            cost += s.bound(3) * twice
    model.minimize(cost + sum(map(sum, on)))
    return model, [works for row in on for works in row]


def rota_automaton(s, nurses, nights, need):
    """Its variables say who is off, so that its decisions are negated literals."""
    model, cost = CpModel(), 0
    off = [[model.new_bool_var("") for _ in range(nights)] for _ in range(nurses)]
    for night in zip(*off):
        model.add(sum(night) <= s.bound(nurses - need))
    for row in s.loop(off):
        moves = s.loop([(0, 0, 1), (0, 1, 0), (1, 1, 0), (2, 1, 0), (1, 0, 2)])
        if s.keep():
            model.add_automaton(s.loop(row), 0, [0, 1, 2], moves)
        for a, b in pairwise(row):
            rested = model.new_bool_var("")
            if s.keep():
                model.add_bool_or(s.loop([a, b])).only_enforce_if(rested)
            cost += 3 * ~rested
    model.minimize(cost - sum(map(sum, off)))
    return model, [~rests for row in off for rests in row]


def rota_cost(point, nurses, nights, need):
    rows = [point[start : start + nights] for start in range(0, len(point), nights)]
    if min(map(sum, zip(*rows))) < need or any("111" in "".join(map(str, row)) for row in rows):
        return None
    return sum(point) + 3 * sum(a * b for row in rows for a, b in pairwise(row))


# A round trip: the town that follows each town.


def tour_circuit(s, miles):
    model, towns = CpModel(), range(len(miles))
    arc = {pair: model.new_bool_var("") for pair in s.loop(permutations(towns, 2))}
    model.add_circuit([(a, b, taken) for (a, b), taken in arc.items()]).with_name("one loop")
    model.minimize(sum(miles[a][b] / 4 * taken for (a, b), taken in s.loop(arc.items())))
    return model, [sum(b * arc.get((a, b), 0) for b in towns) for a in towns]


def tour_ranks(s, miles):
    model, size, cost = CpModel(), len(miles), 0
    following = [model.new_int_var(*s.domain(0, size - 1), "") for _ in miles]
    ranks = [size] + [model.new_int_var(*s.domain(1, size - 1), "") for _ in miles[1:]]
    if s.keep():
        model.add_all_different(s.loop(following))
    for town in s.loop(range(size)):
        if s.keep():
            model.add_element(following[town], ranks, (ranks[town] if town else 0) + 1)
    for town, row in enumerate(miles):
        leg = model.new_int_var(*s.domain(0, max(row)), "")
        if s.keep():
            model.add_element(following[town], row, leg)
        cost += leg
    model.minimize(cost)
    return model, following


def tour_cost(following, miles):
    town, seen = 0, set()
    for _ in miles:
        town = following[town]
        seen.add(town)
    is_loop = len(seen) == len(miles) and town == 0
    return sum(row[to] for row, to in zip(miles, following)) if is_loop else None


def distances(size):
    return [[(7 * a + 3 * b * b + a * b) % 17 + 1 for b in range(size)] for a in range(size)]


WHEEL = [(0, n) for n in range(1, 6)] + [(n, n % 5 + 1) for n in range(1, 6)]
WEB = [(a, b) for a, b in combinations(range(14), 2) if (a * a + 3 * b + a * b) % 7 < 2]
THREE_JOBS = [[(0, 3), (1, 2), (2, 2)], [(0, 2), (2, 1), (1, 4)], [(1, 4), (2, 3), (0, 1)]]

TASKS = {
    "fixed charges": Task(
        [charges_reified, charges_big_m, charges_one_hot],
        [([5, 4, 7, 3], [2, 1, 3, 2], [6, 3, 9, 1], 4, 14)],
        ([5, 4, 7, 3, 9, 6, 8], [2, 1, 3, 2, 5, 4, 3], [6, 3, 9, 1, 12, 5, 7], 20, 170),
        lambda profits, hours, setups, most, total: product(range(most + 1), repeat=len(profits)),
        charges_cost,
    ),
    "job shop": Task(
        [shop_intervals, shop_big_m, shop_reified],
        [([[(0, 2), (1, 1)], [(1, 2), (0, 1)], [(0, 1)]], 6)],
        (THREE_JOBS, 25),
        shop_points,
        shop_cost,
    ),
    "min-max": Task(
        [share_booleans, share_cumulative],
        [([4, 2, 3, 1, 2], 3, 3)],
        ([4, 2, 3, 1, 2, 7, 5, 9, 6, 8, 3], 4, 4),
        lambda sizes, workers, most: product(range(workers), repeat=len(sizes)),
        share_cost,
    ),
    "colouring": Task(
        [colour_plain, colour_highest, colour_in_order],
        [(6, WHEEL, 5), (5, [(0, 1), (1, 2), (2, 3), (3, 4)], 3)],
        (14, WEB, 6),
        lambda nodes, edges, colours: product(range(colours), repeat=nodes),
        colour_cost,
        keep="optimum",
    ),
    "soft rules": Task(
        [rota_linear, rota_automaton],
        [(2, 5, 1)],
        (5, 10, 2),
        lambda nurses, nights, need: product((0, 1), repeat=nurses * nights),
        rota_cost,
    ),
    "round trip": Task(
        [tour_circuit, tour_ranks],
        [(distances(5),)],
        (distances(9),),
        lambda miles: product(range(len(miles)), repeat=len(miles)),
        tour_cost,
    ),
}


# A Sudoku variant: both diagonals hold each digit once, a thermometer rises, and low scores win.

DIAGONALS = [range(0, 81, 10), range(8, 73, 8)]
THERMOMETER = [2, 12, 29, 39]  # no unit holds two neighbours, so that < and <= differ


def variant_rest(s, model, cells, puzzle, weights):
    for a, b in s.loop(pairwise(THERMOMETER)):
        model.add(cells[a] + s.bound(1) <= cells[b]).with_name("the thermometer")
    for cell in s.loop(range(81)):
        if puzzle[cell]:
            model.add(cells[cell] == puzzle[cell])
    model.minimize(sum(weight * cell for weight, cell in s.loop(zip(weights, cells))))
    return model, cells


def variant_integers(s, puzzle, weights):
    model = CpModel()
    cells = [model.new_int_var(*s.domain(1, 9), "") for _ in range(81)]
    for unit in UNITS:
        model.add_all_different(cells[cell] for cell in unit)
    for diagonal in DIAGONALS:
        if s.keep():
            model.add_all_different(cells[c] for c in s.loop(diagonal)).with_name("a diagonal")
    return variant_rest(s, model, cells, puzzle, weights)


def variant_booleans(s, puzzle, weights):
    model = CpModel()
    x = [[model.new_bool_var("") for _ in range(9)] for _ in range(81)]
    for row in x:
        model.add_exactly_one(row)
    for unit, digit in product([*UNITS, *s.loop(DIAGONALS)], range(9)):
        model.add(sum(x[cell][digit] for cell in unit) == 1)
    cells = [sum(digit * chosen for digit, chosen in enumerate(row, 1)) for row in x]
    return variant_rest(Mutator(), model, cells, puzzle, weights)
