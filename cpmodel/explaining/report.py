"""An explanation for the terminal, and as JSON.

The text has a section for each reason. A reason may be missing, because it does not apply or
because time ran out, and then its section is empty.
"""

from collections.abc import Sequence

from rich.text import Text

from cpmodel.explaining.explanation import Explanation, Given
from cpmodel.grid import CELLS, cell_name
from cpmodel.output.board import board, key
from cpmodel.output.console import printable
from cpmodel.output.terminal import paragraph
from cpmodel.output.wording import clash_sentence, counted, headline, listing
from cpmodel.result import Status
from cpmodel.scoring import whole_bound
from cpmodel.solving.data import Json, grid_data, result_data

RING_NAMES = ("centre", "ring 1", "ring 2", "ring 3", "border")


def explanation_data(name: str, why: Explanation) -> Json:
    """Return the JSON of `solve`, followed by the reasons. One that was not found is null."""
    data = result_data(name, why.result)
    if why.result.status == Status.INFEASIBLE:
        return data | infeasibility_data(why)
    return data | optimum_data(why)


def infeasibility_data(why: Explanation) -> Json:
    repaired_score = None
    repaired_solution = None
    if why.repaired is not None:
        repaired_score = why.repaired.score
        repaired_solution = why.repaired.solution
    return {
        "conflict": givens_data(why.conflict),
        "repair": givens_data(why.repair),
        "repaired_score": repaired_score,
        "repaired_solution": grid_data(repaired_solution),
    }


def givens_data(givens: Sequence[Given] | None) -> list[Json] | None:
    if givens is None:
        return None
    return [given._asdict() for given in givens]


def optimum_data(why: Explanation) -> Json:
    prices = None
    if why.prices is not None:
        prices = why.prices._asdict()
    return {
        "relaxation": why.relaxation,
        "prices": prices,
        "candidate_bound": why.candidate_bound,
        "rings": why.rings,
        "unique": why.unique,
        "second": grid_data(why.second),
    }


def explanation_parts(name: str, why: Explanation) -> list[Text]:
    """Return the report for the terminal. Each part starts on a line of its own."""
    parts = [
        Text(printable(name), "bold"),
        Text(headline(why.result), "bold"),
        key(why.result.weights),
        # Why the answer is -1.
        *conflict_section(why),
        *repair_section(why),
        # Why no completion scores more.
        *completion_section(why),
        *bounds_section(why),
        *rings_section(why),
        *uniqueness_section(why),
    ]
    if not why.complete:
        parts.append(Text("\nTime ran out before the explanation was complete."))
    return parts


def conflict_section(why: Explanation) -> list[Text]:
    if why.conflict is None:
        return []
    puzzle = why.result.puzzle
    clash, _ = clash_sentence(puzzle)  # empty, unless two givens simply clash
    return [
        heading("The conflict"),
        board(puzzle, marked=[given.cell for given in why.conflict]),
        paragraph(
            f"These {len(why.conflict)} givens cannot hold together: {named(why.conflict)}. "
            f"Without any one of them, the rest of them can. {clash}"
        ),
    ]


def repair_section(why: Explanation) -> list[Text]:
    if why.repair is None or why.repaired is None:
        return []
    removed = [given.cell for given in why.repair]
    return [
        heading("The repair"),
        board(why.repaired.puzzle, why.repaired.solution, marked=removed),
        paragraph(
            f"Remove {named(why.repair)}, and the puzzle has this completion, which scores "
            f"{why.repaired.score}. Removing fewer will not do, and no other way to remove "
            f"{counted(len(why.repair), 'given')} scores more. "
            "The DFS confirms the conflict, and this score."
        ),
    ]


def completion_section(why: Explanation) -> list[Text]:
    """Show the best completion, with stars on the cells that are fractional in the LP."""
    if why.fractional is None:
        return []
    if why.fractional:
        caption = f"The LP relaxation splits the {len(why.fractional)} starred cells among digits."
    else:
        caption = "The LP relaxation has no fractional cell: its best point is a completion."
    return [
        board(why.result.puzzle, why.result.solution, marked=why.fractional),
        paragraph(caption),
    ]


def bounds_section(why: Explanation) -> list[Text]:
    result = why.result
    if why.relaxation is None or result.score is None:
        return []
    score_label = "the optimum" if result.status.proved else "the best so far"
    bound = whole_bound(why.relaxation)
    closing = gap_sentence(bound - result.score, result.status)
    return [
        heading("Bounds, from loose to tight"),
        # The widths line up the whole numbers with the whole parts of the others.
        Text(f"{why.candidate_bound:8}     every cell at its largest candidate"),
        Text(f"{why.relaxation:11.2f}  the LP relaxation"),
        Text(f"{why.price_bound:11.2f}  its 243 duals, as prices in the bound formula"),
        Text(f"{result.score:8}     {score_label}"),
        paragraph(f"Scores are whole numbers, so none exceeds {bound}. {closing}"),
    ]


def gap_sentence(gap: int, status: Status) -> str:
    """Return a sentence on the gap between the LP's bound and the score."""
    if gap == 0:
        return "That is the score, so the prices alone prove it: search had no gap to close."
    if status.proved:
        return f"Search closed the remaining gap of {gap}."
    return f"A gap of {gap} is still open."


def rings_section(why: Explanation) -> list[Text]:
    if why.rings is None:
        return []
    return [
        heading("The score by ring"),
        Text("".join(f"{name:>8}" for name in RING_NAMES)),
        Text("".join(f"{points:8}" for points in why.rings)),
    ]


def uniqueness_section(why: Explanation) -> list[Text]:
    result = why.result
    if why.unique:
        return [Text("\nNo other completion scores as much: this one is the only optimum.")]
    if why.second is None or result.solution is None:
        return []
    changed = [cell for cell in CELLS if why.second[cell] != result.solution[cell]]
    return [
        heading("A second optimal completion"),
        board(result.puzzle, why.second, marked=changed),
        paragraph(
            f"It also scores {result.score}, and differs in the {len(changed)} starred cells."
        ),
    ]


def heading(title: str) -> Text:
    return Text(f"\n{title}", "bold")


def named(givens: Sequence[Given]) -> str:
    """Return the givens in words, such as "r1c1=5 and r2c3=8"."""
    return listing([f"{cell_name(given.cell)}={given.digit}" for given in givens])
