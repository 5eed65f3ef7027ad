"""Calling a function in a process of its own, within a limit on memory.

A script leaves much behind it: the next student's `import helpers` would get the last one's. So no
process runs two scripts. But starting Python and importing OR-Tools takes longer than most checks.
So on Linux each process is *forked* from a worker that has done the importing. That worker never
solves, since a fork would copy the locks of CP-SAT's threads. Elsewhere, forking is not known to be
safe, and each process starts afresh.
"""

import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, TypeVar

import psutil

from cpmodel.system.processes import describe_exit
from cpmodel.system.tracebacks import describe_error
from cpmodel.system.workers import Crash

Value = TypeVar("Value")

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
SECONDS_BETWEEN_LOOKS = 0.01  # at its memory
EXIT_SECONDS = 1  # for a process that has closed its pipe to end, with its own exit code


class OverMemory(Crash):
    """The process was stopped, since it went over its limit on memory."""


def call_in_child(function: Callable[[], Value], memory_mb: float) -> Value:
    """Return what the function returns in a new process. Raises Crash if it does not return.

    The memory is watched from here. The system's own limit would count memory that is reserved
    and never used, and Windows has none.
    """
    context: Any = multiprocessing.get_context(START_METHOD)
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=call_and_reply, args=(function, sender))
    child.start()
    sender.close()
    try:
        while not receiver.poll(SECONDS_BETWEEN_LOOKS) and child.is_alive():
            if megabytes_held(child.pid) > memory_mb:
                raise OverMemory(f"it used over {memory_mb:,} MB of memory")
        with suppress(EOFError, BrokenPipeError):
            if receiver.poll():
                reply: Value | Crash = receiver.recv()
                if isinstance(reply, Crash):
                    raise reply
                return reply
        child.join(EXIT_SECONDS)
        raise Crash(describe_exit(child.exitcode or 0))
    finally:
        child.kill()
        child.join()
        receiver.close()


def megabytes_held(process_id: int) -> float:
    with suppress(psutil.Error):  # it has just ended
        return psutil.Process(process_id).memory_info().rss / 2**20
    return 0


def call_and_reply(function: Callable[[], object], sender: Connection) -> None:
    """Call the function in the child, and send back its value or its error."""
    Thread(target=end_with_parent, daemon=True).start()
    try:
        sender.send(function())
    except BaseException as error:  # a call of exit() too
        sender.send(Crash(describe_error(error)))


def end_with_parent() -> None:
    """End this process once its parent has ended, since Windows has no process group to kill."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
