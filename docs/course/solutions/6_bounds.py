"""The exercises of lesson 6, solved."""

from cpmodel.course import check


def fractions(values, kilos, room):
    gain = 0
    for value, size in zip(values, kilos):
        taken = min(size, room)
        gain += value * taken // size  # only one item is cut, so this rounds the total down
        room -= taken
    return gain


def branch_and_bound(values, kilos, capacity, bound):
    best = 0

    def visit(item, value, room):
        """Search below the node at which every item before this one is decided."""
        nonlocal best
        best = max(best, value)
        most = value + bound(values[item:], kilos[item:], room)
        if most <= best or item == len(values):
            return
        if kilos[item] <= room:
            visit(item + 1, value + values[item], room - kilos[item])
        visit(item + 1, value, room)

    visit(0, 0, capacity)
    return best


def net_values(values, sizes, prices):
    net = []
    for item, value in enumerate(values):
        cost = sum(price * row[item] for price, row in zip(prices, sizes))
        net.append(value - cost)
    return net


def priced_bound(values, sizes, limits, prices):
    # Step 1: a real packing is worth its net values, plus what it pays. If no price is negative,
    # it pays at most the cost of all of every limit.
    most_paid = sum(price * limit for price, limit in zip(prices, limits))
    # Step 2: its net values are at most those of all the items that are worth their cost.
    gains = sum(max(0, net) for net in net_values(values, sizes, prices))
    return most_paid + gains


def find_prices(values, sizes, limits):
    prices = [0] * len(limits)
    step = 2
    for _ in range(1000):
        net = net_values(values, sizes, prices)
        wanted = [item for item in range(len(values)) if net[item] > 0]
        for k, limit in enumerate(limits):
            demand = sum(sizes[k][item] for item in wanted)
            moved = prices[k] + step * (demand - limit)
            prices[k] = max(0, moved)  # a limit with room to spare is free, but earns no reward
        step *= 0.99
    return prices, priced_bound(values, sizes, limits, prices)


if __name__ == "__main__":
    print(check("fractions", fractions))
    print(check("branch and bound", branch_and_bound))
    print(check("limits", find_prices))
