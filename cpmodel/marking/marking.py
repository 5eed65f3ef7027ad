"""Marking a class, so that no hand-in can stop the rest.

This is the command's side. It shares the hand-ins among workers, and keeps the rows in order. All
reading of students' files is done in the workers. Only they import OR-Tools, which is slow, so
the functions that they call have their imports inside.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import LifoQueue
from tempfile import TemporaryDirectory

from cpmodel.errors import InputError
from cpmodel.marking.marks import Mark, unchecked_mark
from cpmodel.marking.privacy import without_private_paths
from cpmodel.marking.scheme import MarkingScheme
from cpmodel.system.workers import SHORT_WAIT_SECONDS, Crash, Worker


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Make a temporary folder. It is hidden, or a copy of its parent would take in other copies."""
    with TemporaryDirectory(prefix=".cpmodel-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


def mark_all(
    handins: Sequence[str], scheme: MarkingScheme, jobs: int, on_done: Callable[[], None]
) -> Generator[Mark, None, None]:
    """Yield the marks in the order of the hand-ins, and call `on_done` as each is finished.

    When the run is stopped, the marks that were finished out of turn come before the exception.
    Raises InputError, before any mark, for a faulty reference or a class in one more folder.
    """
    idle: LifoQueue[Worker] = LifoQueue()  # last in, first out: no worker starts until it is needed

    def mark_one(handin: str) -> Mark:
        worker = idle.get()
        try:
            return worker.call(mark_in_worker, handin, scheme)
        except Crash as crash:
            return unchecked_mark(handin, without_private_paths(str(crash), scheme.scratch))
        finally:
            idle.put(worker)

    # However this ends, the work that has not begun is cancelled, and then the workers are closed.
    # Only then does the pool wait for its threads, each of which was waiting for a worker.
    with ThreadPoolExecutor(jobs) as pool, ExitStack() as cleanup:
        for _ in handins[:jobs]:
            worker = cleanup.enter_context(Worker())
            idle.put(worker)
        cleanup.callback(pool.shutdown, wait=False, cancel_futures=True)
        completed = worker.call(complete_scheme, handins, scheme)
        if isinstance(completed, InputError):
            raise completed
        scheme = completed

        pending = [pool.submit(mark_one, handin) for handin in handins]
        for future in pending:
            future.add_done_callback(lambda _: on_done())
        try:
            while pending:
                if wait(pending[:1], timeout=SHORT_WAIT_SECONDS).done:
                    yield pending.pop(0).result()
        except (KeyboardInterrupt, SystemExit):
            finished = [future.result() for future in pending if future.done()]
            yield from finished
            raise


def complete_scheme(handins: Sequence[str], scheme: MarkingScheme) -> MarkingScheme | InputError:
    """Read the reference in a worker, and see that no hand-in is a whole class.

    An error goes back as a value, since the worker takes any that is raised for a crash.
    """
    from cpmodel.marking.finding.work import refuse_wrapped_class
    from cpmodel.marking.reference_file import read_reference

    try:
        scheme = read_reference(scheme)
        refuse_wrapped_class(handins, scheme.reference_code, scheme.scratch)
    except InputError as error:
        return error
    return scheme


def mark_in_worker(handin: str, scheme: MarkingScheme) -> Mark:
    from cpmodel.marking.one_handin import mark_handin

    return mark_handin(handin, scheme)
