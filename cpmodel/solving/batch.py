"""Solve many records, and give the answers in the order of the input.

Records are taken only as they are needed, so a file of any length fits in memory.
"""

from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

from cpmodel.errors import CrossCheckError, InputError
from cpmodel.grid import Grid
from cpmodel.reading import Record

Value = TypeVar("Value")
Failure = CrossCheckError | InputError
Task = tuple[str, Grid | None]  # a record's name and puzzle, which are quick to send to a worker


def solve_all(
    records: Iterable[Record], solve: Callable[[str, Grid], Value], jobs: int = 1
) -> Generator[tuple[Record, Value | Failure], None, None]:
    """Yield each record with `solve(name, puzzle)`, or with the error that this raised.

    With several jobs, each outcome travels between processes, so keep it small.
    """

    def answer_or_failure(task: Task) -> Value | Failure:
        name, puzzle = task
        if puzzle is None:
            return InputError("there is no puzzle")
        try:
            return solve(name, puzzle)
        except (CrossCheckError, InputError) as error:
            return error

    if jobs == 1:
        for record in records:
            yield record, answer_or_failure(task_of(record))
    else:
        from cpmodel.system.parallel import parallel_map  # slow to import, and seldom wanted

        yield from parallel_map(answer_or_failure, records, task_of, jobs)


def task_of(record: Record) -> Task:
    return record.name, record.puzzle
