"""The exercise of lesson 6, solved. It runs the lesson first, for its functions."""

import runpy
from pathlib import Path

lesson = runpy.run_path(str(Path(__file__).parent.parent / "6_changes.py"))
NURSES, DAYS, SHIFTS = lesson["NURSES"], lesson["DAYS"], lesson["SHIFTS"]
rota_model, show = lesson["rota_model"], lesson["show"]
first_rota, liking = lesson["first_rota"], lesson["liking"]
print("\nThe exercise, solved:")

model, works = rota_model()
for n in NURSES:
    for day in DAYS[:-1]:
        for s in ("early", "late"):
            model.add_implication(works[n, day, "night"], ~works[n, day + 1, s])

rota = show(model, works)
tired = [day for day in DAYS[:-1] if rota[day, "night"] in (rota[day + 1, s] for s in SHIFTS[:2])]
lost = liking(first_rota) - liking(rota)
print(f"Nights followed by a day shift: {len(tired)}. Liking lost: {lost}. Both can be 0.")
print("Correct" if not tired and lost == 0 else "Not yet")
