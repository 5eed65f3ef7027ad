"""The exercises of lesson 4, solved."""

from ortools.sat.python import cp_model

import cpmodel
from cpmodel.course import check


def new_solver():
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    return solver


def team(skills, size, rivals, mentors):
    model = cp_model.CpModel()
    picked = [model.new_bool_var(f"picked[{p}]") for p in range(len(skills))]
    model.add(sum(picked) == size)  # <= allowed a smaller team
    for a, b in rivals:
        model.add_at_most_one([picked[a], picked[b]])  # != forbade leaving both out
    for junior, mentor in mentors:
        model.add_implication(picked[junior], picked[mentor])  # it was the wrong way round
    model.maximize(sum(skills[p] * picked[p] for p in range(len(skills))))
    return model, picked


def core(model, switch, positions):
    """Return some of these rules that cannot hold together, or None if they all can."""
    model.clear_assumptions()
    model.add_assumptions([switch[position] for position in positions])
    solver = new_solver()
    status = solver.solve(model)
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    assert status == cp_model.INFEASIBLE, solver.status_name(status)
    used = solver.sufficient_assumptions_for_infeasibility()
    return [position for position in positions if switch[position].index in used]


def timetable_conflict(count, slots, pairs):
    model = cp_model.CpModel()
    slot = [model.new_int_var(1, slots, "") for _ in range(count)]
    switch = [model.new_bool_var("") for _ in pairs]
    for (a, b), is_on in zip(pairs, switch):
        model.add(slot[a] != slot[b]).only_enforce_if(is_on)

    conflict = core(model, switch, range(len(pairs)))
    if conflict is None:
        return []
    # On this problem, the core often has rules to spare.
    for position in list(conflict):
        rest = [other for other in conflict if other != position]
        if core(model, switch, rest) is not None:
            conflict = rest
    return conflict


def repair(puzzle):
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, 9, "") for _ in range(81)]
    for unit in cpmodel.UNITS:
        model.add_all_different(cells[c] for c in unit)
    kept = {c: model.new_bool_var("") for c in range(81) if puzzle[c]}
    for c in kept:
        model.add(cells[c] == puzzle[c]).only_enforce_if(kept[c])
    model.maximize(sum(kept.values()))

    solver = new_solver()
    status = solver.solve(model)
    assert status == cp_model.OPTIMAL, solver.status_name(status)
    return [c for c in kept if not solver.value(kept[c])]


if __name__ == "__main__":
    print(check("team", team))
    print(check("timetable", timetable_conflict))
    print(check("repair", repair))
