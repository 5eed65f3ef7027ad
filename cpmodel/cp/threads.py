"""A CpSolver that leaves Ctrl-C to Python.

Python acts on Ctrl-C only in its main thread, and only between steps of Python code. A search is
one long step, in C++. So it runs in a second thread, while the first makes many short waits.
"""

from concurrent.futures import Future, wait
from threading import Thread

from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback
from ortools.sat.python.cp_model_helper import CpSolverStatus

WAIT_SECONDS = 0.1  # on Windows, Ctrl-C does not end a wait, so none may be long
STOP_AGAIN_SECONDS = 0.01


class InterruptibleSolver(CpSolver):
    """A CpSolver whose search Ctrl-C stops, with the usual KeyboardInterrupt."""

    def solve(
        self, model: CpModel, solution_callback: CpSolverSolutionCallback | None = None
    ) -> CpSolverStatus:
        self.parameters.catch_sigint_signal = False  # or it keeps Ctrl-C from Python for good

        # A Future carries a result, or an exception, from one thread to another.
        outcome: Future[CpSolverStatus] = Future()

        def search() -> None:
            if not outcome.set_running_or_notify_cancel():
                return  # Ctrl-C came before this thread had started
            try:
                outcome.set_result(CpSolver.solve(self, model, solution_callback))
            except BaseException as error:
                outcome.set_exception(error)

        try:
            Thread(target=search).start()
            while not outcome.done():
                wait([outcome], timeout=WAIT_SECONDS)
        finally:
            # Whatever ended the wait, leave no search running. One that has not begun can be
            # cancelled. Otherwise keep asking it to stop: CP-SAT misses a request that is early.
            outcome.cancel()
            while not outcome.done():
                self.stop_search()
                wait([outcome], timeout=STOP_AGAIN_SECONDS)
        return outcome.result()
