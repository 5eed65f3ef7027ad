"""The checks of lessons 1 to 4 refuse plausible wrong answers, and pass unusual right ones."""

import other_models
import pytest
from course_support import LESSONS, altered, assert_refused, exercises_in
from support import slow

from cpmodel.course import check
from cpmodel.cp.formulations import reduced

# Pieces of the worked solutions that several answers replace.
FOUR_WAYS = "a == b + 1, b == a + 1, a == 2 * b, b == 2 * a"
NO_RISE = "model.add(left >= right).only_enforce_if(~up)"
AFTER_A_NIGHT = 'model.add_implication(works[nurse, day, "night"], ~works[nurse, day + 1, shift])'
MOST_NIGHTS = "model.add_max_equality(most_nights, nights)"
EACH_WISH = "in zip(wishes, refused)"
TINS = "model.add(trays[i] == 0).only_enforce_if(~hired[i])"
FEWEST_SLOTS = "model.minimize(last)"
EACH_MACHINE = "for intervals in on_machine.values():"
NO_OVERLAP = "model.add_no_overlap(intervals)"
MAKESPAN = 'deadline, "makespan"'
ARRIVAL = 'model.new_int_var(0, due[c], "")'
DRIVE = "arrival[b] >= arrival[a] + minutes[a][b]"
SHRINK = "for position in list(conflict):"
MOST_KEPT = "model.maximize(sum(kept.values()))"


def exams_with(line):
    """Return the change that adds one line to the solution of the exams."""
    return FEWEST_SLOTS, f"{FEWEST_SLOTS}\n    {line}"


def machines_in(numbers):
    """Return the change that keeps steps apart only on the machines with these numbers."""
    return EACH_MACHINE, f"for intervals in [on_machine.get(m, []) for m in {numbers}]:"


# For each exercise: a piece of its solution, what replaces it, and a pattern for the feedback.
WRONG = {
    "knapsack": [
        ("<= capacity", "< capacity", "Too tight"),
        ("<= capacity", "== capacity", "Too tight"),
        ("<= capacity", "<= capacity + 1", "Too loose.*the capacity"),
        ("    model.maximize", "    model.add_bool_or(take)\n    model.maximize", "Too tight"),
        ("zip(values, take)", "zip(sizes, take)", "Wrong objective"),
        ("zip(values, take)", "zip(values[:5], take)", "Wrong objective"),
        ("return model, take", "return model", "Wrong form"),
        ("<= capacity", "<= min(capacity, 1_000_000)", "Too tight"),
        ("    model.maximize", "    model.add(sum(take) <= 20)\n    model.maximize", "Too tight"),
    ],
    "sudoku": [
        ("in cpmodel.UNITS:", "in cpmodel.UNITS[:18]:", "Missing box rule"),
        ("if given:", "if cells[cell] > 0:", "Python on variables"),
    ],
    "dots": [
        (", b == 2 * a]", "]", "Too tight"),
        (FOUR_WAYS, FOUR_WAYS + ", a == 3 * b", "Too loose"),
        (FOUR_WAYS, FOUR_WAYS + ", a == b + 8", "Too loose"),
        ("model.add_bool_or(chosen)", "pass", "Too loose.*the dot between"),
        ("cells[left], cells[right]", "cells[left], cells[left - 1]", "Too"),
        ("in dots:", "in dots[:8]:", "Too loose"),
        ("in dots:", "in dict(dots).items():", "Too loose"),
        ("a == b + 1, b == a + 1", "a == b + 1 or b == a + 1", "Too tight|Python on"),
        ("a == b + 1, b == a + 1", "abs(a - b) == 1", "Python on variables"),
    ],
    "rises": [
        (NO_RISE, "", "Too loose.*exactly"),
        ("model.add(left < right).only_enforce_if(up)", "", "Too loose.*exactly"),
        ("sum(ups) == count", "sum(ups) == 8 - count", "Too tight"),
        ("pairwise(cells)", "pairwise(cells[:8])", "Too"),
        ("sum(ups) == count", "sum(ups) == max(count, 1)", "Too"),
    ],
    "rota": [
        ('("early", "late"):', '("early",):', "Too loose.*no late shift after a night"),
        ('("early", "late"):', "SHIFTS:", "Too tight"),
        ("in range(days - 1):", "in range(1, days - 1):", r"Too loose.*0, night\]=1"),
        ("in range(days - 1):", "in range(min(days - 1, 6)):", r"Too loose.*6, night\]=1"),
        ("in range(days - 1):", "in range(-1, days - 1):", r"answer.py:\d+: KeyError"),
        (AFTER_A_NIGHT, AFTER_A_NIGHT + " if nurse < 5 else None", "Too loose"),
        (AFTER_A_NIGHT, AFTER_A_NIGHT + " if nurse < 10 else None", "Too loose"),
        ("in range(days - 1):", "in range(min(days - 1, 30)):", "Too loose"),
    ],
    "wishes": [
        (".only_enforce_if(~is_refused)", "", "Too tight"),
        (MOST_NIGHTS, "", "Wrong objective"),
        (MOST_NIGHTS, "model.add_min_equality(most_nights, nights)", "Wrong objective"),
        (" + most_nights)", " + max(nights))", "Python on variables"),
        (EACH_WISH, "in zip(dict(wishes).items(), refused)", "Wrong objective"),
        ("for day in free", "for day in range(free[0], free[-1] + 1)", "Wrong objective"),
        ("for day in free", "for day in free[:2]", "Wrong objective"),
        ("new_int_var(0, days,", "new_int_var(0, 31,", "Too tight"),
        ("3 * sum(refused)", "2 * sum(refused)", "Wrong objective"),
    ],
    "bakery": [
        (TINS, "pass", "Wrong objective"),
        (TINS, "model.add(trays[i] <= 100 * hired[i])", "Too tight"),
        ("round(100 * hours[i])", "int(100 * hours[i])", "Too loose.*the oven's hours"),
        ("round(100 * oven)", "int(100 * oven)", "Too tight"),
        ("round(100 * profits[i])", "int(100 * profits[i])", "Wrong objective"),
        ("round(100 * hours[i])", "10 * round(10 * hours[i])", "Too"),
        ("(0, most, ", "(0, min(most, int(oven // hours[i])), ", "Too tight"),
        ("(0, most, ", "(0, min(most, int(oven / hours[i])), ", "Too tight"),
        (TINS, "model.add(trays[i] <= 10_000 * hired[i])", "Too tight"),
        ("    return model", "    model.add(takings <= 10**6)\n    return model", "Too tight"),
        ("100 * charges[i]", "charges[i]", "Wrong objective"),
        ("    # In pence.", "    model.add(sum(trays) <= most)", "Too tight"),
        ("round(100 * hours[i])", "hours[i]", "integer|whole"),
    ],
    "exams": [
        ("for exam in sits)", "for exam in sits[:2])", "Too loose.*a student sits"),
        ("for exam in sits)", "for exam in range(count))", "Too tight"),
        (FEWEST_SLOTS, "", "No objective"),
        (FEWEST_SLOTS, "model.minimize(sum(slots))", "Wrong objective"),
        (*exams_with("model.add(slots[0] == 1); model.add(slots[1] == 2)"), "Too tight"),
        (*exams_with("model.add(slots[0] != slots[-1])"), "Too tight"),
        (*exams_with("[model.add(a <= b) for a, b in zip(slots, slots[1:])]"), "Too tight"),
        (*exams_with("model.add(last <= max(map(len, students)))"), "Too tight"),
        (*exams_with("model.add(last <= max(map(len, students)) + 1)"), "Too tight"),
        (*exams_with("model.add(last <= 4)"), "Too tight"),
        (*exams_with("model.add(last <= 10)"), "Too tight"),
        (*exams_with("model.add(last >= 2)"), "Wrong objective|Too tight"),
    ],
    "job shop": [
        ("model.add(start >= ready)", "", "Too loose.*the order of job"),
        ("model.add(start >= ready)", "model.add(start == ready)", "Too tight"),
        (NO_OVERLAP, "pass", "Too loose.*one step at a time"),
        (NO_OVERLAP, "model.add_no_overlap(intervals[:3])", "Too loose"),
        (*machines_in("range(3)"), "Too loose.*one step at a time"),
        (*machines_in("range(5)"), "Too loose.*one step at a time"),
        (*machines_in("range(len(jobs))"), "Too loose.*one step at a time"),
        (*machines_in("range(max(map(len, jobs)))"), "Too loose.*one step at a time"),
        (*machines_in("range(max(on_machine))"), "Too loose.*one step at a time"),
        (*machines_in("dict(jobs[0])"), "Too loose.*one step at a time"),
        (*machines_in("range(10)"), "Too loose.*one step at a time"),
        (MAKESPAN, 'min(deadline, 14), "makespan"', "Too tight"),
        (MAKESPAN, 'min(deadline, 10_000), "makespan"', "Too tight"),
        ("ends.append(ready)", "ends.append(start)", "Too loose.*the deadline"),
        ("model.minimize(makespan)", "model.minimize(sum(ends))", "Wrong objective"),
        ("model.minimize(makespan)", "model.minimize(ends[-1])", "Wrong objective"),
    ],
    "deliveries": [
        ("add_multiple_circuit", "add_circuit", "Too tight"),
        ("<= vans", "== vans", "Too tight"),
        ("<= vans", "<= vans + 1", "Too loose.*the number of vans"),
        ("arcs + loops", "arcs", "Too tight"),
        ("for c in refunds}", "for c in customers}; refunds = due | refunds", "cannot be skipped"),
        ("if b != KITCHEN:", "if True:", "Too tight"),
        ("if b != KITCHEN:", "if a != KITCHEN and b != KITCHEN:", "Too loose.*in time"),
        (DRIVE, "arrival[b] == arrival[a] + minutes[b][a]", "Too"),
        (DRIVE, "arrival[b] == minutes[a][b]", "Too loose"),
        (ARRIVAL, 'model.new_int_var(0, due[c] - 1, "")', "Too tight"),
        (ARRIVAL, 'model.new_int_var(minutes[0][c], due[c], "")', "Wrong form|Too tight"),
        ("for a, b in leg)\n    refunded", "for a, b in leg if b)\n    refunded", "objective"),
        (ARRIVAL, 'model.new_int_var(0, min(due[c], 100_000), "")', "Too tight"),
        ("driving + refunded", "driving", "Wrong objective"),
    ],
    "team": [
        ("sum(picked) == size", "sum(picked) <= size", "Too loose.*the team's size"),
        ("add_at_most_one", "add_exactly_one", "Too tight"),
        ("[junior], picked[mentor]", "[mentor], picked[junior]", "needs mentor"),
        ("in mentors:", "in dict(mentors).items():", "needs mentor"),
        ("== size", "== min(size, 20)", "Too"),
        ("skills[p] *", "min(skills[p], 10**6) *", "Wrong objective"),
        ("in rivals:", "in dict(rivals).items():", "are rivals"),
        ("add_implication(picked[junior], ", "add(picked[junior] == ", "Too tight"),
    ],
    "timetable": [
        (SHRINK, "for position in []:", "not minimal"),  # the core, as it comes
        ("conflict = rest", "return rest", "not minimal"),
        ("return conflict", "return conflict[1:]", "That is no conflict"),
        ("return conflict", "return conflict + conflict[:1]", "not minimal|list of positions"),
        ("new_int_var(1, slots", "new_int_var(1, min(slots, 5)", "they can all hold"),
        ("return []", "return [0]", "they can all hold"),
        ("new_int_var(1, slots", "new_int_var(0, slots", "cannot all hold|not minimal"),
        ("slot[a] != slot[b]", "slot[a] < slot[b]", "can all hold|no conflict"),
        ("", "lambda count, slots, pairs: pairs", "a list of positions"),
    ],
    "repair": [
        ("", "lambda puzzle, first=[]: first.extend(repair(puzzle)) or first", "not a given"),
        ("", "lambda puzzle: repair(puzzle)[:1]", "still has no completion"),
        ("", "lambda puzzle: [c for c in range(81) if puzzle[c]]", "enough to remove 1"),
        ("", "lambda puzzle: [puzzle.index(0)]", "is not a given"),
        (MOST_KEPT, "model.maximize(sum(2 ** (c // 2) * kept[c] for c in kept))", "enough to"),
        (MOST_KEPT, MOST_KEPT + "; model.add(sum(kept.values()) < len(kept))", "remove 0"),
    ],
}

# For each exercise: a piece of its solution and what replaces it, or "" and a whole answer.
UNUSUAL = {
    "knapsack": [("model.maximize(sum(value *", "model.minimize(sum(-2 * value *")],
    "sudoku": [("", reduced)],
    "dots": [("model.add_bool_or(chosen)", "model.add_exactly_one(chosen)")],
    "rises": [(NO_RISE, "model.add(right - left <= 8 * up)")],
    "rota": [(AFTER_A_NIGHT, AFTER_A_NIGHT.replace("implication(", "bool_or(~"))],
    "wishes": [(MOST_NIGHTS, "[model.add(most_nights >= count) for count in nights]")],
    "bakery": [
        (TINS, "model.add(trays[i] <= most * hired[i])"),
        ("", other_models.bakery_by_table),
    ],
    "exams": [
        ("", other_models.exams_with_booleans),
        exams_with("[model.add(slots[exam] <= exam + 1) for exam in range(count)]"),
        exams_with("[model.add(slots[exam] == n) for n, exam in enumerate(students[0], 1)]"),
        exams_with("model.add(last <= 1 + sum(len(sits) - 1 for sits in students))"),
    ],
    "job shop": [
        (NO_OVERLAP, "model.add_cumulative(intervals, [2] * len(intervals), 3)"),
        machines_in("range(len(on_machine))"),
        ("", other_models.job_shop_by_pairs),
    ],
    "deliveries": [
        (DRIVE, "arrival[b] == arrival[a] + minutes[a][b]"),
        ("", other_models.deliveries_van_by_van),
    ],
    "team": [("add_implication(picked[junior], ", "add(picked[junior] <= ")],
    "timetable": [(SHRINK, "conflict = range(len(pairs))\n    for position in conflict[::-1]:")],
    "repair": [("sum(kept.values())", "sum((10_000 + c) * kept[c] for c in kept)")],
}


def cases(table):
    for exercise, rows in table.items():
        for number, row in enumerate(rows):
            yield pytest.param(exercise, *row, id=f"{exercise}-{number}")


@slow
@pytest.mark.parametrize(("exercise", "old", "new", "reason"), list(cases(WRONG)))
def test_a_wrong_model_is_told_why(exercise, old, new, reason):
    assert_refused(exercise, altered(exercise, old, new), reason)


@slow
@pytest.mark.parametrize(("exercise", "old", "new"), list(cases(UNUSUAL)))
def test_an_unusual_right_model_passes(exercise, old, new):
    feedback = check(exercise, altered(exercise, old, new))
    assert feedback, feedback


def test_every_modelling_exercise_has_wrong_and_unusual_answers():
    exercises = []
    for lesson in LESSONS:
        if lesson.name < "5":
            exercises += exercises_in(lesson)
    assert list(WRONG) == exercises
    assert list(UNUSUAL) == exercises
