"""Marking a class, so that no hand-in can stop the rest.

Each gets a worker of its own, in which examining.py checks it, and a scratch folder to run in. This
is the parent's side: it keeps the rows in order, and writes the row of a hand-in whose worker died.

A worker is never used twice, though starting one is most of the cost. A script leaves much behind
it, and the next student's `import helpers` would get the last one's.
"""

import os
import shutil
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cpmodel.checking.model.diagnosis import Mistake
from cpmodel.errors import Verdict
from cpmodel.marking.examining import GUARD_ADVICE, MarkingScheme, examine
from cpmodel.marking.handins import HandIn
from cpmodel.marking.logbook import LOADING, LastEntry, Logbook
from cpmodel.marking.marks import Mark, error_mark, unchecked_mark
from cpmodel.system.scripts import FatalLine
from cpmodel.system.workers import SHORT_WAIT_SECONDS, Crash, Worker

# Hidden, or the copy of a hand-in that lies in the temporary directory would take in other copies.
SCRATCH_PREFIX = ".cpmodel-"


def mark_all(
    handins: Sequence[HandIn], scheme: MarkingScheme, jobs: int, on_done: Callable[[], None]
) -> Generator[Mark, None, None]:
    """The marks, in the order of the hand-ins. `on_done` is called as each is finished. After
    Ctrl-C come those that were finished out of turn, and then the KeyboardInterrupt."""
    # However this ends, the work that has not begun is cancelled, and then the workers are closed.
    # Only then does the pool wait for its threads, each of which was waiting for a worker.
    with ThreadPoolExecutor(jobs) as pool, ExitStack() as cleanup:
        workers = [cleanup.enter_context(Worker()) for _ in handins]  # each starts when called
        cleanup.callback(pool.shutdown, wait=False, cancel_futures=True)
        pending = []
        for handin, worker in zip(handins, workers):
            future = pool.submit(mark_one, handin, scheme, worker)
            future.add_done_callback(lambda _: on_done())
            pending.append(future)
        try:
            while pending:
                if wait(pending[:1], timeout=SHORT_WAIT_SECONDS).done:
                    yield pending.pop(0).result()
        except KeyboardInterrupt:
            finished = [future.result() for future in pending if future.done()]
            yield from finished
            raise


def mark_one(handin: HandIn, scheme: MarkingScheme, worker: Worker) -> Mark:
    with TemporaryDirectory(prefix=SCRATCH_PREFIX, ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary).resolve()
        copy = scratch / "hand-in"
        with worker:
            mark = mark_in_worker(handin, scheme, worker, copy)
    message = without_folder(without_folder(mark.message, copy), scratch)
    return replace(mark, message=message)


def mark_in_worker(
    handin: HandIn,
    scheme: MarkingScheme,
    worker: Worker,
    copy: Path,
    fatal: FatalLine | None = None,
) -> Mark:
    """A script may define a good `build`, and then take Python down with its next line. So after
    such a crash it gets one more run, in a new process and a new copy, up to that line."""
    logbook = Logbook(copy.with_name("logbook"), scheme.seconds)
    try:
        return worker.call(examine, handin, scheme, copy, logbook, fatal)
    except (Crash, TimeoutError) as failure:
        cause = str(failure)
        entry = logbook.last_entry(failure)

    if entry is None:  # the student's code was not running
        return unchecked_mark(handin.path, cause)
    if entry.timed_out:
        message = describe_time_out(entry, scheme.seconds)
        return Mark(handin.path, Verdict.TLE, (Mistake.TOO_SLOW.value,), message)
    if entry.place:
        cause = f"{entry.place}: {cause}"
    if entry.activity != LOADING:
        return error_mark(handin.path, cause)
    if fatal or not entry.stack:
        advice = f"That ended Python itself, so build could not be checked. {GUARD_ADVICE}"
        return error_mark(handin.path, f"{cause}\n{advice}")

    part_name, number = entry.stack[0]
    worker.stop()
    shutil.rmtree(copy, ignore_errors=True)
    return mark_in_worker(handin, scheme, worker, copy, FatalLine(part_name, number or 0, cause))


def describe_time_out(entry: LastEntry, seconds: float) -> str:
    """A file that is slow to load is most often solving a large instance, or waiting in a loop of
    its own. A slow `build` has no such excuse, so the advice differs."""
    overrun = f"ran for over {seconds:g} s"
    if entry.place:
        overrun += f", and was stopped at {entry.place}"
    if entry.activity == LOADING:
        return f"Too slow: the file {overrun}. {GUARD_ADVICE}"
    return f"Too slow: build {overrun}. Does a loop not end?"


def without_folder(message: str, folder: Path) -> str:
    """A student knows a file by its path in the hand-in, and not by where we copied it."""
    quoted = repr(str(folder))[1:-1]  # as in an OSError, where Windows' backslashes are doubled
    for spelling in (str(folder), quoted):
        message = message.replace(spelling + os.sep * 2, "")
        message = message.replace(spelling + os.sep, "")
        message = message.replace(spelling, os.curdir)
    return message
