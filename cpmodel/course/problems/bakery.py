"""Lesson 3a's bakery: whole trays, hours with decimals, and a fixed charge for each cake."""

from random import Random

from ortools.sat.python.cp_model import CpModel

from cpmodel.course.references import Built, Instance, ModelExercise, generated


def bakery(
    profits: list[float], hours: list[float], charges: list[int], oven: float, most: int
) -> Built:
    """Build the reference: earn the most, less the hire of tins for each cake that is baked.

    The objective is in pounds. One in pence ranks the plans in the same way, and so passes too.
    """
    model = CpModel()
    cakes = range(len(profits))
    trays = [model.new_int_var(0, most, f"trays[{cake}]") for cake in cakes]
    hired = [model.new_bool_var("") for cake in cakes]
    for cake in cakes:
        model.add(trays[cake] > 0).only_enforce_if(hired[cake])
        model.add(trays[cake] == 0).only_enforce_if(~hired[cake])

    # In hundredths of an hour, since a constraint takes only whole numbers.
    oven_time = sum(round(100 * hours[cake]) * trays[cake] for cake in cakes)
    model.add(oven_time <= round(100 * oven)).with_name("the oven's hours")

    takings = sum(profits[cake] * trays[cake] for cake in cakes)
    hire = sum(charges[cake] * hired[cake] for cake in cakes)
    model.maximize(takings - hire)
    return model, trays


def random_bakery(random: Random) -> Instance:
    """Return a bakery where some plan fits exactly, or is over by 0.01, to catch bad rounding."""
    cakes = range(random.randint(1, 4))
    most = random.randint(1, 7 - len(cakes))
    profits = [random.randint(100, 999) / 100 for cake in cakes]
    charges = [random.randint(0, 9) for cake in cakes]
    hundredths = [random.randint(5, 150) for cake in cakes]

    plan = [random.randint(1, most) for cake in cakes]
    plan_time = sum(hundredths[cake] * plan[cake] for cake in cakes)
    oven = (plan_time - random.choice([0, 1])) / 100
    hours = [time / 100 for time in hundredths]
    return profits, hours, charges, oven, most


# 100 times 9.95, 0.29, 0.58 or 1.15 falls just short of a whole number, which catches int().
SHORT_OF_WHOLE = [
    ([2.4, 5.1, 9.95], [0.29, 0.58, 1.15], [4, 2, 6], 2.31, 8),
    ([1.5, 3], [0.05, 0.4], [9, 0], 1.15, 20),
]

# Each has an oven that one cake fills exactly. They catch a domain that is worked out in decimals.
JUST_FITS = [
    ([5], [0.1], [0], 1, 20),  # 1 // 0.1 is 9
    ([5, 2], [0.1, 0.07], [0, 1], 0.7, 20),  # int(0.7 / 0.1) is 6, and int(0.7 / 0.07) is 9
]
LARGE = [
    ([0.57], [0.01], [2], 100.07, 10_010),
    ([18_999.99, 25_000.35], [163.89, 327.78], [12_000, 31_000], 1_311.12, 8),
]

BAKERY = ModelExercise(bakery, [*generated(random_bakery), *SHORT_OF_WHOLE, *JUST_FITS, *LARGE])
