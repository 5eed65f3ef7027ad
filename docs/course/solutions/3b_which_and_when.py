"""The exercises of lesson 3b, solved."""

from ortools.sat.python import cp_model

from cpmodel.course import check, draw_schedule

THREE_JOBS = [[(0, 2), (1, 4), (2, 1)], [(1, 3), (2, 2), (0, 3)], [(2, 4), (0, 1), (1, 2)]]


def exams(count, students):
    """Which: the only rule is "different", so an integer for each exam will do."""
    model = cp_model.CpModel()
    slots = [model.new_int_var(1, count, f"slot_{exam}") for exam in range(count)]
    for sits in students:
        model.add_all_different(slots[exam] for exam in sits)
    # The slots are alike, so we may use the lowest numbers. Then the last one counts them.
    last = model.new_int_var(1, count, "last")
    model.add_max_equality(last, slots)
    model.minimize(last)
    return model, slots


def job_shop(jobs, deadline):
    """When: a start for each step, and an interval to keep it apart from its machine's others."""
    model = cp_model.CpModel()
    starts = []
    ends = []
    on_machine = {}  # each machine's intervals
    for steps in jobs:
        ready = 0  # when the job's previous step ends
        for machine, hours in steps:
            start = model.new_int_var(0, deadline, "")
            model.add(start >= ready)
            ready = start + hours
            interval = model.new_fixed_size_interval_var(start, hours, "")
            on_machine.setdefault(machine, []).append(interval)
            starts.append(start)
        ends.append(ready)
    for intervals in on_machine.values():
        model.add_no_overlap(intervals)
    makespan = model.new_int_var(0, deadline, "makespan")  # its domain keeps the deadline
    model.add_max_equality(makespan, ends)
    model.minimize(makespan)
    return model, starts


def solved(model):
    """Return a solver that holds the best solution that it found."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = 60
    solver.parameters.catch_sigint_signal = False
    status = solver.solve(model)
    assert status in (cp_model.OPTIMAL, cp_model.FEASIBLE), solver.status_name(status)
    if status == cp_model.FEASIBLE:
        print("Out of time, so this solution may not be the best. Lesson 4b says what to do.")
    return solver


if __name__ == "__main__":
    print(check("exams", exams))
    print(check("job shop", job_shop))

    model, slots = exams(5, [[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]])
    solver = solved(model)
    print("Each exam's slot:", [solver.value(slot) for slot in slots])
    print("Slots:", solver.objective_value)

    model, starts = job_shop(THREE_JOBS, 14)
    solver = solved(model)
    print("Each step's start:", [solver.value(start) for start in starts])
    print("Hours:", solver.objective_value)

    bars = []
    for job, steps in enumerate(THREE_JOBS):
        for machine, hours in steps:
            start = solver.value(starts[len(bars)])
            bars.append((f"machine {machine}", start, hours, f"job {job}"))
    draw_schedule(bars)  # a notebook shows it, and .save("job_shop.svg") keeps it
