"""The README's two sentences on where CP wins and where a DFS does, from the default sweep.

"A DFS" can mean two very different things, so `cp` is set against each. The wording follows the
times: if they are not as simple as a sentence here needs, the report's own finding is used.
"""

import textwrap

from cpmodel.comparing.ratios import Ratio, lead_change
from cpmodel.comparing.report.findings import finding, mean_text
from cpmodel.comparing.times import Times, givens_label

SEARCHES = {"dfs:classic": "the published DFS", "dfs": "our tuned DFS"}
README_WIDTH = 100


def winners_text(times: Times) -> str:
    """Return a sentence for each of the two searches."""
    sentences = [cp_against(times, search) for search in SEARCHES]
    return textwrap.fill(" ".join(sentences), README_WIDTH)


def cp_against(times: Times, search: str) -> str:
    """Return where `cp` beats the search, and where it loses."""
    name = SEARCHES[search]
    change = lead_change(times.groups, "cp", search)
    if change and change.between and change.early.solver == "cp":
        fewer, more = map(givens_label, change.between)
        return f"CP beats {name} with up to {fewer} givens, and loses to it with {more} or more."

    overall = Ratio(times.puzzles, search, "cp")
    always_ahead = all(Ratio(group, search, "cp").is_ahead for group in times.groups)
    if always_ahead and overall.shows_a_difference:
        speed = f"{mean_text(overall)} times as fast on average"
        return f"{name[0].upper()}{name[1:]} beats CP throughout, and is {speed}."
    return finding(times, "cp", search)
