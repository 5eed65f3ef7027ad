"""One line on what each solver is. "DFS" alone could mean a plain search or a tuned one in C."""

from cpmodel.comparing.measurements import SolverInfo
from cpmodel.comparing.times import Times
from cpmodel.output.wording import duration

BUILT_IN = {
    "cp": "CP-SAT on a ready-made model of 729 booleans",
    "cp:boolean": "CP-SAT on 729 booleans, built for each puzzle",
    "cp:integer": "CP-SAT on 81 integers, with all-different",
    "cp:reduced": "CP-SAT on 729 booleans, with reduced weights",
    "cp:untuned": "CP-SAT on 729 booleans, built for each puzzle",
    "dfs": "branch and bound, tuned for this problem",
    "dfs:bound": "branch and bound, tuned for this problem",
    "dfs:classic": "the published DFS, which visits every completion",
    "dfs:fewest": "a plain DFS, by the fewest candidates first",
    "dfs:propagate": "a DFS with propagation, but no bound",
    "dfs:ceiling": "branch and bound, with the simplest bound",
}


def describe(solver: SolverInfo, times: Times) -> str:
    """Return what the solver is, and whether it is compiled or has our tuned parameters."""
    if solver.is_program:
        start_up = times.start_up(solver)
        if start_up is None:
            return "an outside program; its times include its start-up"
        amount = duration(start_up)
        if solver.start_cpu_seconds is None:  # an older file, which gives only a bound
            amount = f"up to {amount}"
        return f"an outside program; its times include {amount} of start-up"

    if solver.kind == "dfs":
        search = BUILT_IN.get(built_in_name(solver), "one of our searches")
        if times.measured.setup.compiled:
            return f"{search}; compiled to C"
        return f"{search}; not compiled"

    if solver.parameters is None:
        return "your own function, run by Python"
    model = "CP-SAT on your own model"
    if solver.is_ours:
        model = BUILT_IN.get(built_in_name(solver), "CP-SAT on one of our models")
    return f"{model}; {describe_parameters(solver.parameters)}"


def built_in_name(solver: SolverInfo) -> str:
    """Return which of our solvers this is. An older file tells that only by the solver's name."""
    return solver.built_in or solver.name.partition("+")[0]


def describe_parameters(parameters: dict[str, object]) -> str:
    """Return whether the parameters start from ours or from CP-SAT's, and what was changed."""
    from cpmodel.cp.parameters import TUNED, UNTUNED  # it loads OR-Tools

    start = UNTUNED
    description = "default parameters"
    if TUNED.keys() <= parameters.keys():
        start = TUNED
        description = "tuned parameters"
    changes = {name: value for name, value in parameters.items() if start.get(name) != value}
    if changes:
        return f"{description}, but {as_terms(changes)}"
    return description


def as_terms(parameters: dict[str, object]) -> str:
    """Return the parameters as text, as in "num_workers=8, cut_level=0"."""
    return ", ".join(f"{name}={value}" for name, value in parameters.items())
