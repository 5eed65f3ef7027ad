"""How CP-SAT is set up and called, whatever the model."""

from collections.abc import Mapping
from concurrent.futures import Future, wait
from threading import Thread
from time import perf_counter

from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback
from ortools.sat.python.cp_model_helper import CpSolverStatus

Parameters = Mapping[str, int | bool]

# One worker is deterministic. With more, the search would change with the number of cores.
UNTUNED: Parameters = {"num_workers": 1}

TUNED: Parameters = {
    **UNTUNED,
    # Put the exactly-one constraints in the LP, all from the start: its bound is nearly exact.
    "linearization_level": 2,
    "add_lp_constraints_lazily": False,
    # On a model so small, each of these takes longer than the search that it saves.
    "cut_level": 0,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


def new_solver(parameters: Parameters, time_limit: float) -> CpSolver:
    solver = CpSolver()
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    solver.parameters.max_time_in_seconds = max(time_limit, 0.0)
    solver.parameters.catch_sigint_signal = False  # or it keeps Ctrl-C from Python for good
    return solver


def search(
    solver: CpSolver, model: CpModel, callback: CpSolverSolutionCallback | None = None
) -> CpSolverStatus:
    """`solver.solve(model)`, in another thread so that this one is free to notice Ctrl-C."""
    outcome: Future[CpSolverStatus] = Future()

    def work() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(solver.solve(model, callback))
            except BaseException as error:
                outcome.set_exception(error)

    try:
        Thread(target=work).start()
        while not outcome.done():
            wait([outcome], timeout=0.1)  # on Windows, Ctrl-C does not end a wait
    finally:
        while not (outcome.cancel() or outcome.done()):
            solver.stop_search()  # again and again: a call before the search begins is missed
            wait([outcome], timeout=0.01)
    return outcome.result()


def decide(
    model: CpModel, deadline: float, parameters: Parameters = TUNED
) -> tuple[bool, CpSolver]:
    """Whether the model has a solution, and the solver, which holds a best one if so.
    Raises TimeoutError if neither is proved by the deadline, a time on `perf_counter`."""
    solver = new_solver(parameters, deadline - perf_counter())
    status = search(solver, model)
    if status not in (CpSolverStatus.OPTIMAL, CpSolverStatus.INFEASIBLE):
        raise TimeoutError
    return status == CpSolverStatus.OPTIMAL, solver
