"""The exercise of lesson 3c, solved."""

from itertools import permutations

from ortools.sat.python import cp_model

from cpmodel.course import check

KITCHEN = 0
MINUTES = [[0, 2, 3, 4], [3, 0, 2, 4], [2, 2, 0, 3], [3, 4, 3, 0]]


def deliveries(minutes, due, refunds, vans):
    """In what order: a boolean for each leg. What builds up along a route is the time."""
    model = cp_model.CpModel()
    places = range(len(minutes))
    customers = places[1:]
    leg = {(a, b): model.new_bool_var("") for a, b in permutations(places, 2)}
    skipped = {c: model.new_bool_var("") for c in refunds}

    arcs = [(a, b, leg[a, b]) for a, b in leg]
    loops = [(c, c, skipped[c]) for c in skipped]
    model.add_multiple_circuit(arcs + loops)
    model.add(sum(leg[KITCHEN, c] for c in customers) <= vans)

    # No leg leads to a skipped customer, so nothing ties that arrival, and it is never late.
    arrival = {c: model.new_int_var(0, due[c], "") for c in customers}
    arrival[KITCHEN] = 0
    for a, b in leg:
        if b != KITCHEN:
            model.add(arrival[b] >= arrival[a] + minutes[a][b]).only_enforce_if(leg[a, b])

    driving = sum(minutes[a][b] * leg[a, b] for a, b in leg)
    refunded = sum(refunds[c] * skipped[c] for c in skipped)
    model.minimize(driving + refunded)
    return model, leg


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
    print(check("deliveries", deliveries))

    model, leg = deliveries(MINUTES, {1: 5, 2: 3, 3: 4}, {3: 9}, 2)
    solver = solved(model)
    print("Legs:", [pair for pair in leg if solver.value(leg[pair])])
    print("Cost:", solver.objective_value)
