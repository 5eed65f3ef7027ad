"""Lesson 1's knapsack: pack the most value that fits."""

from random import Random

from ortools.sat.python.cp_model import CpModel

from cpmodel.course.references import Built, Instance, ModelExercise, generated


def knapsack(values: list[int], sizes: list[int], capacity: int) -> Built:
    model = CpModel()
    items = range(len(values))
    take = [model.new_bool_var(f"take[{item}]") for item in items]
    packed = sum(sizes[item] * take[item] for item in items)
    model.add(packed <= capacity).with_name("the capacity")
    model.maximize(sum(values[item] * take[item] for item in items))
    return model, take


def random_knapsack(random: Random) -> Instance:
    """Return a knapsack with small numbers, so that items often tie or fill the bag exactly."""
    count = random.randint(2, 6)
    values = [random.randint(1, 9) for _ in range(count)]
    sizes = [random.randint(1, 6) for _ in range(count)]
    capacity = random.randint(1, sum(sizes))
    return values, sizes, capacity


# The best bag is then the empty one, which a model must allow.
NOTHING_FITS = ([4, 1], [9, 8], 7)

LARGE = [
    ([7_000_003, 5_000_011, 4_999_999], [3_000_001, 2_000_003, 1_999_999], 5_000_003),
    (list(range(101, 126)), list(range(11, 36)), 555),
]

KNAPSACK = ModelExercise(knapsack, [*generated(random_knapsack), NOTHING_FITS, *LARGE])
