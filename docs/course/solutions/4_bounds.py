"""The exercise of lesson 4, solved. It runs the lesson first, for its functions."""

import runpy
from pathlib import Path

lesson = runpy.run_path(str(Path(__file__).parent.parent / "4_bounds.py"))
CELLS, once, optimum = lesson["CELLS"], lesson["once"], lesson["optimum"]
choice, bound = lesson["choice"], lesson["bound"]
print("\nThe exercise, solved:")

price, step = dict.fromkeys(once, 0.0), 2.0
for _ in range(600):
    taken = [choice(c, price)[1] for c in CELLS]
    for unit, d in price:
        count = sum(taken[c] == d for c in unit)
        price[unit, d] += step * (count - 1)
    step *= 0.99

print(f"Your bound: {bound(price):.2f}. The optimum: {optimum}. Get within 5 of it.")
print("Correct" if bound(price) < optimum + 5 else "Not yet")
