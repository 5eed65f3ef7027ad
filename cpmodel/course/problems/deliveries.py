"""Lesson 3c's deliveries: several vans, customers who may be skipped, and a time for each."""

from itertools import permutations
from random import Random

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from cpmodel.course.references import Instance, ModelExercise, Pair, generated

Legs = dict[Pair, IntVar]  # true if a van drives straight from the one place to the other
Visits = dict[int, LinearExpr | int]  # how many vans come to each customer

KITCHEN = 0


def deliveries(
    minutes: list[list[int]], due: dict[int, int], refunds: dict[int, int], vans: int
) -> tuple[CpModel, Legs]:
    """Build the reference. It avoids `add_multiple_circuit`, so that each rule can have a name."""
    model = CpModel()
    places = range(len(minutes))
    customers = places[1:]
    leg = {(a, b): model.new_bool_var(f"leg[{a}, {b}]") for a, b in permutations(places, 2)}

    visits = add_routes(model, leg, places)
    for customer in customers:
        if customer not in refunds:
            rule = model.add(visits[customer] >= 1)
            rule.with_name(f"customer {customer} cannot be skipped")
    vans_out = sum(leg[KITCHEN, customer] for customer in customers)
    model.add(vans_out <= vans).with_name("the number of vans")
    add_times(model, leg, visits, minutes, due)

    driving = sum(minutes[a][b] * leg[a, b] for a, b in leg)
    refunded = sum(refund * (1 - visits[customer]) for customer, refund in refunds.items())
    model.minimize(driving + refunded)
    return model, leg


def add_routes(model: CpModel, leg: Legs, places: range) -> Visits:
    """Make the legs join up into loops, which meet only at the kitchen."""
    visits: Visits = {}
    for customer in places[1:]:
        others = [place for place in places if place != customer]
        arrivals = sum(leg[place, customer] for place in others)
        departures = sum(leg[customer, place] for place in others)
        model.add(arrivals == departures).with_name(f"as many vans leave {customer} as arrive")
        model.add(arrivals <= 1).with_name(f"at most one visit to customer {customer}")
        visits[customer] = arrivals
    return visits


def add_times(
    model: CpModel, leg: Legs, visits: Visits, minutes: list[list[int]], due: dict[int, int]
) -> None:
    """Carry the time along each leg that is driven, and have each customer reached in time.

    Time only goes forward, so this also rules out a loop that never comes to the kitchen.
    """
    # No route takes longer than the slowest drive out of every place.
    latest = sum(max(row) for row in minutes)
    arrival: dict[int, LinearExpr | int] = {KITCHEN: 0}
    for customer in visits:
        arrival[customer] = model.new_int_var(0, latest, "")
        model.add(arrival[customer] <= latest * visits[customer])  # 0, for one who is skipped
        rule = model.add(arrival[customer] <= due[customer])
        rule.with_name(f"customer {customer} is reached in time")
    for a, b in leg:
        if b != KITCHEN:
            rule = model.add(arrival[b] == arrival[a] + minutes[a][b])
            rule.only_enforce_if(leg[a, b])
            rule.with_name("the driving times, counted from the kitchen")


def random_deliveries(random: Random) -> Instance:
    """Return two to four customers, each due so soon that it matters who is served first."""
    places = range(random.randint(3, 5))
    customers = places[1:]

    # Two drives take at least 4 minutes and one at most 4, so a detour never saves time.
    minutes = [[0 for b in places] for a in places]
    for a, b in permutations(places, 2):
        minutes[a][b] = random.randint(2, 4)

    # Somebody must be visited, since add_multiple_circuit is unreliable with no route at all.
    optional = random.sample(customers, random.randrange(len(customers)))
    refunds = {customer: random.randint(1, 9) for customer in sorted(optional)}

    due = {}
    for customer in customers:
        due[customer] = minutes[KITCHEN][customer] + random.randint(0, 6)
    vans = random.randint(1, 3)
    return minutes, due, refunds, vans


# No van can reach customer 2 in time. That costs a refund, and must not leave the model infeasible.
OUT_OF_REACH = ([[0, 2, 4], [3, 0, 2], [4, 3, 0]], {1: 5, 2: 3}, {2: 6}, 2)

# One van drives for months, and must reach its last customer on the very minute.
LONG_MINUTES = [[0, 41_003, 70_001], [43_019, 0, 90_021], [71_011, 52_009, 0]]
LONG_DRIVES = (LONG_MINUTES, {1: 41_003, 2: 131_024}, {2: 250_000}, 1)

DELIVERIES = ModelExercise(deliveries, [*generated(random_deliveries), OUT_OF_REACH, LONG_DRIVES])
