"""Depots: open some, and serve each shop from an open one, at the least cost."""

from random import Random

from ortools.sat.python.cp_model import CpModel


def random_instance(seed, scale=1):
    """Return the arguments of build, with so few depots and shops that every plan can be listed."""
    random = Random(seed)

    def number(least, most):
        return random.randint(least * scale, most * scale)

    depots = range(random.randint(2, 3))
    shops = range(random.randint(2, 3))
    rents = [number(1, 9) for _ in depots]
    capacities = [number(2, 7) for _ in depots]
    demands = [number(1, 4) for _ in shops]
    delivery = [[number(1, 9) for _ in depots] for _ in shops]
    return rents, capacities, demands, delivery


# Small numbers give ties and tight limits. Large ones show a hard-coded limit, such as a big M.
INSTANCES = [random_instance(seed) for seed in range(100)]
INSTANCES += [random_instance(seed, scale=1_000_000) for seed in range(5)]


def build(rents, capacities, demands, delivery):
    model = CpModel()
    depots = range(len(rents))
    shops = range(len(demands))
    opened = [model.new_bool_var(f"opened[{d}]") for d in depots]
    serves = [[model.new_bool_var(f"serves[{s}][{d}]") for d in depots] for s in shops]
    for s in shops:
        model.add_exactly_one(serves[s]).with_name(f"shop {s} has one depot")
        for d in depots:
            model.add_implication(serves[s][d], opened[d]).with_name("a closed depot serves nobody")
    for d in depots:
        load = sum(demands[s] * serves[s][d] for s in shops)
        model.add(load <= capacities[d]).with_name(f"depot {d}'s capacity")
    rent = sum(rents[d] * opened[d] for d in depots)
    model.minimize(rent + sum(delivery[s][d] * serves[s][d] for s in shops for d in depots))
    return model, [opened, serves]
