"""The exercise of lesson 3a, solved."""

from ortools.sat.python import cp_model

from cpmodel.course import check


def bakery(profits, hours, charges, oven, most):
    """How many: an integer for each cake. The fixed charge needs a linked boolean."""
    model = cp_model.CpModel()
    cakes = range(len(profits))
    trays = [model.new_int_var(0, most, f"trays_{i}") for i in cakes]
    hired = [model.new_bool_var(f"hired_{i}") for i in cakes]
    for i in cakes:
        model.add(trays[i] == 0).only_enforce_if(~hired[i])

    # In hundredths of an hour.
    oven_time = sum(round(100 * hours[i]) * trays[i] for i in cakes)
    model.add(oven_time <= round(100 * oven))

    # In pence.
    takings = sum(round(100 * profits[i]) * trays[i] for i in cakes)
    hire = sum(100 * charges[i] * hired[i] for i in cakes)
    model.maximize(takings - hire)
    return model, trays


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
    print(check("bakery", bakery))

    model, trays = bakery([4.5, 7.25], [0.5, 0.75], [3, 10], 3, 4)
    solver = solved(model)
    print("Trays:", [solver.value(count) for count in trays])
    print("Pounds:", solver.objective_value / 100)
