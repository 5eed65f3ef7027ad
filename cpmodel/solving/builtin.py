"""Our own solvers: their names, and a runner for each of the two kinds.

A runner is a solver that is ready to use. It has a `name`, and `run` gives its claim on a puzzle.

OR-Tools takes far longer to import than the DFS takes to solve a puzzle. So the names stand here on
their own, and the code behind them is imported only when a runner first needs it.
"""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from cpmodel.grid import Grid
from cpmodel.result import Log, Run
from cpmodel.scoring import Weights

if TYPE_CHECKING:
    from cpmodel.cp.formulations import Formulation
    from cpmodel.dfs.search import Search

CP_SOLVERS = ("cp", "cp:boolean", "cp:integer", "cp:reduced", "cp:untuned")
DFS_SOLVERS = ("dfs", "dfs:classic", "dfs:fewest", "dfs:propagate", "dfs:ceiling", "dfs:bound")
SOLVERS = CP_SOLVERS + DFS_SOLVERS


@cache
def formulation_of(solver: str) -> "Formulation":
    """Return the function that builds the model of one of CP_SOLVERS."""
    from cpmodel.cp import formulations

    by_name: dict[str, Formulation] = {
        "cp": formulations.cloned,
        "cp:boolean": formulations.boolean,
        "cp:integer": formulations.integer,
        "cp:reduced": formulations.reduced,
        "cp:untuned": formulations.boolean,
    }
    return by_name[solver]


@cache
def strategy_of(solver: str) -> "type[Search]":
    """Return the search class of one of DFS_SOLVERS."""
    from cpmodel.dfs.bound import Bound
    from cpmodel.dfs.ceiling import Ceiling
    from cpmodel.dfs.plain import Classic, Fewest, Propagate

    by_name: dict[str, type[Search]] = {
        "dfs": Bound,
        "dfs:classic": Classic,
        "dfs:fewest": Fewest,
        "dfs:propagate": Propagate,
        "dfs:ceiling": Ceiling,
        "dfs:bound": Bound,
    }
    return by_name[solver]


class Tuning(NamedTuple):
    """What the user asked of CP-SAT: our parameters or its defaults, and changes to those."""

    tuned: bool
    changes: Mapping[str, object]

    @property
    def is_default(self) -> bool:
        return self.tuned and not self.changes

    def parameters(self) -> dict[str, object]:
        from cpmodel.cp.parameters import TUNED, UNTUNED

        if self.tuned:
            return {**TUNED, **self.changes}
        return {**UNTUNED, **self.changes}


class CpRunner:
    """The runner for one of our formulations, which CP-SAT solves."""

    kind: ClassVar[str] = "cp"

    def __init__(self, name: str, solver: str, tuning: Tuning) -> None:
        self.name = name  # as reports show it
        self.solver = solver  # one of CP_SOLVERS
        self.tuning = tuning
        if solver == "cp:untuned":
            self.tuning = Tuning(tuned=False, changes=tuning.changes)

    @property
    def parameters(self) -> dict[str, object]:
        return self.tuning.parameters()

    def run(self, puzzle: Grid, weights: Weights, time_limit: float, log: Log | None = None) -> Run:
        import cpmodel.cp.solver

        formulation = formulation_of(self.solver)
        return cpmodel.cp.solver.run(
            self.name, formulation, self.parameters, puzzle, weights, time_limit, log
        )


class DfsRunner:
    """The runner for one strategy of our depth-first search."""

    kind: ClassVar[str] = "dfs"
    parameters = None  # those are CP-SAT's

    def __init__(self, name: str, solver: str) -> None:
        self.name = name  # as reports show it
        self.solver = solver  # one of DFS_SOLVERS

    def run(self, puzzle: Grid, weights: Weights, time_limit: float, log: Log | None = None) -> Run:
        """Search one puzzle. `log` is ignored, since only CP-SAT writes a log."""
        import cpmodel.dfs.solver

        strategy = strategy_of(self.solver)
        return cpmodel.dfs.solver.run(self.name, strategy, puzzle, weights, time_limit)


BuiltIn = CpRunner | DfsRunner

DFS = DfsRunner("dfs", "dfs")
