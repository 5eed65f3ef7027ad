"""Lesson 3b's exams: give each a slot, and use the fewest. This is graph colouring.

The slots are alike, so all that is compared is which exams share one. A student may then break
symmetry in any sound way. They may also rule out timetables that are plainly wasteful, so a model
need not keep every legal timetable, only a best one.
"""

from itertools import combinations
from random import Random

from ortools.sat.python.cp_model import CpModel, IntVar

from cpmodel.course.references import Built, Instance, ModelExercise, generated


def exams(count: int, students: list[list[int]]) -> Built:
    model = CpModel()
    slots = [model.new_int_var(1, count, f"slots[{exam}]") for exam in range(count)]
    for a, b in combinations(range(count), 2):
        if any(a in sits and b in sits for sits in students):
            model.add(slots[a] != slots[b]).with_name(f"a student sits exams {a} and {b}")

    # Each slot in use has one exam that is its first, so count those. The highest slot number
    # would not do: a timetable must be worth the same, however its slots are numbered.
    firsts = []
    for exam in range(count):
        shared = [same_slot(model, slots[earlier], slots[exam]) for earlier in range(exam)]
        is_first = model.new_bool_var("")
        model.add(sum(shared) == 0).only_enforce_if(is_first)
        model.add(sum(shared) > 0).only_enforce_if(~is_first)
        firsts.append(is_first)
    model.minimize(sum(firsts))
    return model, slots


def same_slot(model: CpModel, slot: IntVar, other: IntVar) -> IntVar:
    """Return a boolean that is true exactly when the two are equal."""
    is_same = model.new_bool_var("")
    model.add(slot == other).only_enforce_if(is_same)
    model.add(slot != other).only_enforce_if(~is_same)
    return is_same


def who_shares(
    model: CpModel, slots: list[IntVar], count: int, students: list[list[int]]
) -> list[IntVar]:
    """Return whether each two exams share a slot. That is all that a timetable means."""
    shared = []
    for a, b in combinations(range(count), 2):
        shared.append(same_slot(model, slots[a], slots[b]))
    return shared


def random_exams(random: Random) -> Instance:
    """Return a few exams. Some students sit a single one, and some exams have no student."""
    count = random.randint(2, 5)
    students = []
    for _ in range(random.randint(1, count)):
        taken = min(random.choice([1, 2, 2, 2, 3]), count)
        students.append(random.sample(range(count), taken))
    return count, students


# Each of these has a best timetable that a tempting short cut loses.
AWKWARD = [
    (3, [[0], [1], [2]]),  # one slot is enough
    (5, [[3, 1, 4, 0, 2]]),  # every slot is needed
    (5, [[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]]),  # three slots, though nobody sits three exams
    (4, [[0, 2], [2, 3], [3, 1]]),  # giving each exam in turn its first free slot takes a third
    (6, [[0, 1], [0, 2], [0, 3], [1, 4], [1, 5]]),  # so does making the sum of the slots least
]

# Both need many slots, although in the first nobody sits more than two exams.
LARGE = [
    (7, [list(pair) for pair in combinations(range(7), 2)]),
    (11, [list(range(11))]),
]

EXAMS = ModelExercise(
    exams, [*generated(random_exams), *AWKWARD, *LARGE], keep="optimum", meaning=who_shares
)
