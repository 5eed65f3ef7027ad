"""The parameters that tell CP-SAT how to search.

A formulation says what the answers are, and parameters say how to look for them. They never change
the optimum, but they can decide whether it is proved at once or not at all.

Here that depends on the LP relaxation. If it has the exactly-one constraints, its bound on a sparse
grid is nearly exact. With CP-SAT's defaults, presolve causes them to be left out. Lesson 8 of the
course shows how, and docs/model.md has a summary.
"""

import math
from collections.abc import Mapping
from types import MappingProxyType

from ortools.sat.python.cp_model import CpSolver

from cpmodel.cp.threads import InterruptibleSolver

Parameters = Mapping[str, object]

# One worker is deterministic. With more, the search would change with the number of cores.
UNTUNED: Parameters = MappingProxyType({"num_workers": 1})

TUNED: Parameters = MappingProxyType(
    {
        **UNTUNED,
        # Put every exactly-one constraint in the LP, all from the start. With presolve off, level
        # 1 would do for the boolean model, but not for the integer one.
        "linearization_level": 2,
        "add_lp_constraints_lazily": False,
        # That LP leaves little to search, so on a model this small these five together cost more
        # time than they save. Any one of them alone matters much less.
        "cut_level": 0,
        "cp_model_presolve": False,
        "cp_model_probing_level": 0,
        "symmetry_level": 0,
        "use_sat_inprocessing": False,
    }
)


def new_solver(parameters: Parameters = TUNED, time_limit: float = math.inf) -> CpSolver:
    """Return a CpSolver with these parameters, which Ctrl-C stops with a KeyboardInterrupt.

    Args:
        parameters: CP-SAT's, by name. The default, `TUNED`, is what `cp` runs with.
        time_limit: Seconds for each call of its `solve`.

    >>> solver = new_solver({**TUNED, "random_seed": 3}, time_limit=10)
    """
    solver = InterruptibleSolver()
    for name, value in parameters.items():
        set_parameter(solver, name, value)

    # The parameters may hold a limit of their own, and the sooner one wins. A caller whose
    # deadline has passed gives a negative limit, which CP-SAT would call invalid.
    seconds = min(time_limit, solver.parameters.max_time_in_seconds)
    solver.parameters.max_time_in_seconds = max(seconds, 0.0)
    return solver


def set_parameter(solver: CpSolver, name: str, value: object) -> None:
    """Set one of the solver's parameters. Lists and named choices cannot simply be assigned."""
    default = getattr(solver.parameters, name)
    if hasattr(default, "extend"):  # a list, such as subsolvers
        default.extend(value)
        return
    choices = getattr(default, "__members__", {})
    if value in choices:  # a choice by its name, such as "FIXED_SEARCH"
        value = choices[value]
    setattr(solver.parameters, name, value)
