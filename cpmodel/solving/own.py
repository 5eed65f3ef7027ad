"""The runner for a solver of one's own: a function of (puzzle, weights).

The function runs in a worker process. There it can hang, print or exit, and cost only its own run.
This is our side of the conversation with that process, and in_worker.py is the other.
"""

from collections.abc import Callable
from typing import Any, ClassVar

from cpmodel.errors import InputError, SolverError, Verdict
from cpmodel.grid import Grid
from cpmodel.result import Log, Run
from cpmodel.scoring import Weights
from cpmodel.solving.builtin import Tuning
from cpmodel.solving.in_worker import (
    LOADING_SECONDS,
    FunctionInFile,
    NamedWrongly,
    NotAnAnswer,
    Reply,
    Request,
    bare_claim,
    reply_to,
)
from cpmodel.system.workers import Crash, Worker, pack

NEVER_LOADED = 'its file never finished loading: put its main code under if __name__ == "__main__":'


class OwnRunner:
    """The runner for a function that the user wrote. Close its worker afterwards.

    Its worker starts at the first run, and again after a time-out.
    """

    kind: ClassVar[str] = "own"

    def __init__(
        self, name: str, code: Callable[..., Any] | FunctionInFile, tuning: Tuning, quiet: bool
    ) -> None:
        self.name = name
        self.tuning = tuning
        self.file: str | None = None
        if isinstance(code, FunctionInFile):
            self.file = code.path
        self.packed_code = pack(code)
        self.worker = Worker(quiet)
        self.parameters: dict[str, object] | None = None  # known once it has built a model

    def run(self, puzzle: Grid, weights: Weights, time_limit: float, log: Log | None = None) -> Run:
        """Return the function's unchecked claim, or raise SolverError if it gave no answer."""
        reply = self.ask(puzzle, weights, time_limit, logged=log is not None)
        if log:
            for line in reply.log:
                log(line)
        return reply.run

    def ask(self, puzzle: Grid, weights: Weights, time_limit: float, logged: bool = False) -> Reply:
        """Run the function, and return the worker's whole reply, with the CPU time."""
        request = Request(
            self.name, self.packed_code, self.tuning, puzzle, weights, time_limit, logged
        )
        try:
            reply = self.worker.call(reply_to, request, seconds=time_limit + LOADING_SECONDS)
        except TimeoutError:
            # The worker sets a new deadline as soon as it has the function.
            if self.file and not self.worker.allowed:
                raise SolverError(self.name, Verdict.TLE, NEVER_LOADED) from None
            return Reply(bare_claim(self.name, None, time_limit))
        except Crash as crash:
            raise SolverError(self.name, Verdict.RE, str(crash)) from None

        if isinstance(reply, NamedWrongly):
            raise InputError(str(reply))
        if isinstance(reply, NotAnAnswer):
            raise SolverError(self.name, Verdict.WA, str(reply))
        self.parameters = reply.parameters
        return reply
