"""Lesson 2's two rotas: one with a rest after nights, and one with wishes.

Rotas multiply fast. Four nurses can fill a day in 24 ways, and so three days in 13,824. To keep
the lists short, an instance has either few nurses or few days.
"""

from itertools import product
from random import Random

from ortools.sat.python.cp_model import CpModel, IntVar

from cpmodel.course.references import Built, Instance, ModelExercise, generated

Works = dict[tuple[int, int, str], IntVar]  # by nurse, day and shift
Wish = tuple[int, list[int]]  # a nurse, and the days that they would like free

SHIFTS = ("early", "late", "night")
COST_OF_REFUSAL = 3


def basic_rota(nurses: int, days: int) -> tuple[CpModel, Works]:
    """Build the part that the lesson hands to the student."""
    model = CpModel()
    works = {}
    for nurse, day, shift in product(range(nurses), range(days), SHIFTS):
        works[nurse, day, shift] = model.new_bool_var(f"works[{nurse}, {day}, {shift}]")
    for day, shift in product(range(days), SHIFTS):
        rule = model.add_exactly_one(works[nurse, day, shift] for nurse in range(nurses))
        rule.with_name("one nurse on each shift")
    for nurse, day in product(range(nurses), range(days)):
        rule = model.add_at_most_one(works[nurse, day, shift] for shift in SHIFTS)
        rule.with_name("at most one shift a day")
    return model, works


def rota(nurses: int, days: int) -> Built:
    """Build the reference: after a night, a nurse rests or works another night."""
    model, works = basic_rota(nurses, days)
    for nurse, day, shift in product(range(nurses), range(days - 1), ("early", "late")):
        rule = model.add_implication(works[nurse, day, "night"], ~works[nurse, day + 1, shift])
        rule.with_name(f"no {shift} shift after a night")
    return model, list(works.values())


# An instance is only two numbers, so there is nothing to leave to chance. With three nurses, one
# works every night, and even eight days can be listed. The large ones are sampled.
ROTA_SIZES = [(4, 2), (3, 1), (3, 2), (3, 3), (3, 4), (3, 5), (3, 8), (4, 1), (5, 1)]
LARGE_ROTAS = [(6, 4), (12, 2), (4, 32)]

ROTA = ModelExercise(rota, ROTA_SIZES + LARGE_ROTAS)


def rota_with_wishes(nurses: int, days: int, wishes: list[Wish]) -> Built:
    """Build the reference: minimise the cost of refused wishes, plus one nurse's most nights."""
    model, works = basic_rota(nurses, days)

    # The largest of some booleans is true exactly when any of them is.
    refused = []
    for nurse, free_days in wishes:
        unwanted = [works[nurse, day, shift] for day, shift in product(free_days, SHIFTS)]
        is_refused = model.new_bool_var("")
        model.add_max_equality(is_refused, unwanted)
        refused.append(is_refused)

    nights = []
    for nurse in range(nurses):
        nights.append(sum(works[nurse, day, "night"] for day in range(days)))
    most_nights = model.new_int_var(0, days, "")
    model.add_max_equality(most_nights, nights)

    model.minimize(COST_OF_REFUSAL * sum(refused) + most_nights)
    return model, list(works.values())


def random_wishes(random: Random) -> Instance:
    """Return a rota in which a nurse may have several wishes, each for any set of days."""
    nurses, days = random.choice([(3, 2), (3, 3), (4, 1), (4, 2), (5, 1)])
    wishes = []
    for _ in range(random.randint(1, 3)):
        nurse = random.randrange(nurses)
        free_days = random.sample(range(days), random.randint(1, days))
        wishes.append((nurse, sorted(free_days)))
    return nurses, days, wishes


NO_WISHES: Instance = (3, 2, [])
OVERLAPPING_WISHES = (4, 2, [(0, [0, 1]), (1, [0]), (1, [1])])

# These are too large to list, and so are sampled. With three nurses, every wish is refused.
LARGE_WISHES = [
    (5, 4, [(4, [0, 2, 3]), (1, [0, 3])]),
    (3, 35, [(0, list(range(35))), *[(1, [day]) for day in range(35)]]),
]

WISHES = ModelExercise(
    rota_with_wishes,
    [*generated(random_wishes, count=12), NO_WISHES, OVERLAPPING_WISHES, *LARGE_WISHES],
)
