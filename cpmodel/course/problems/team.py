"""Lesson 4's team: the most skill, with rivals kept apart and no junior without their mentors."""

from itertools import permutations
from random import Random

from ortools.sat.python.cp_model import CpModel

from cpmodel.course.references import Built, Instance, ModelExercise, Pair, generated


def team(skills: list[int], size: int, rivals: list[Pair], mentors: list[Pair]) -> Built:
    model = CpModel()
    people = range(len(skills))
    picked = [model.new_bool_var(f"picked[{person}]") for person in people]
    model.add(sum(picked) == size).with_name("the team's size")
    for a, b in rivals:
        model.add_at_most_one(picked[a], picked[b]).with_name(f"{a} and {b} are rivals")
    for junior, mentor in mentors:
        rule = model.add_implication(picked[junior], picked[mentor])
        rule.with_name(f"junior {junior} needs mentor {mentor}")
    model.maximize(sum(skills[person] * picked[person] for person in people))
    return model, picked


def random_team(random: Random) -> Instance:
    """Return a few people, each of whom may be in several pairs of either kind."""
    count = random.randint(3, 7)
    skills = [random.randint(1, 9) for _ in range(count)]
    size = random.randint(1, count - 1)
    pairs = list(permutations(range(count), 2))
    rivals = random.sample(pairs, random.randint(0, 2))
    mentors = random.sample(pairs, random.randint(0, 3))
    return skills, size, rivals, mentors


# The lesson's model has three mistakes, one in each kind of rule. These come first, and bring in
# one kind at a time, so that the student gets an example of each mistake on its own.
ONE_KIND_OF_RULE: list[Instance] = [
    ([3, 1, 4, 2], 2, [], []),
    ([3, 1, 4, 2], 2, [(0, 2)], []),
    ([3, 1, 4, 2], 2, [], [(1, 0)]),
]

# A dict of the pairs, whichever way round it is keyed, loses one of these.
IN_SEVERAL_PAIRS: list[Instance] = [
    ([3, 1, 4, 2], 2, [(0, 1), (0, 2), (3, 2)], []),
    ([3, 1, 4, 2, 5], 3, [], [(1, 0), (1, 2), (3, 0)]),
]

LARGE: list[Instance] = [
    ([2_000_003, 1_999_999, 2_000_001, 7], 2, [(0, 2)], [(1, 3)]),
    (list(range(101, 126)), 23, [(24, 23)], [(22, 0)]),
]

TEAM = ModelExercise(team, [*ONE_KIND_OF_RULE, *generated(random_team), *IN_SEVERAL_PAIRS, *LARGE])
