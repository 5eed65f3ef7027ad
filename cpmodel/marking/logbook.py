"""Where somebody's code was, when it crashed or ran out of time.

A worker that dies can send no message. So while it runs their code it keeps a *logbook*: a file
that says what it is doing, and to which `faulthandler` adds the stack at a crash or a time-out.
That works even inside a call to C. Whenever our own code is running the logbook is empty, so the
parent can also tell whose fault a death was. After a time-out, it might read:

    loading
    Timeout (0:00:20)!
    Thread 0x00007f3c (most recent call first):
      File "/tmp/hw1.py", line 12 in <module>
"""

import faulthandler
import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, NoReturn, TextIO

from cpmodel.system.scripts import Place, last_own_place, own_places
from cpmodel.system.workers import allow

# What their code may be doing.
LOADING = "loading"  # the file is being run from the top
BUILDING = "building"  # one of its functions has been called

# faulthandler refuses a time of 0, and an endless one.
SHORTEST_SECONDS = 0.001
LONGEST_SECONDS = 10**6
SPARE_SECONDS = 5  # after which the parent ends the worker, should faulthandler have failed to

# As in:   File "/tmp/hw1.py", line 12 in build
FRAME = re.compile(r'(?m)^  File "(.*)", line (\d+) in ')
# How faulthandler spells a character that is not ASCII, as in Jos\xe9 or \u674e.
ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})")


class LastEntry(NamedTuple):
    activity: str  # as it was given to `running`
    timed_out: bool  # if not, it crashed
    stack: list[Place]  # their own lines, from the outermost call inward. A kill leaves none

    @property
    def place(self) -> str | None:
        """As in "hw1.py:12"."""
        return last_own_place(self.stack)


class Logbook:
    """The parent makes it, and sends it to the worker. Each activity may take so many seconds."""

    def __init__(self, path: Path, seconds: float) -> None:
        self.path = path
        self.seconds = seconds
        self.their_error: BaseException | None = None  # in the worker: the last that they raised
        path.write_text("")

    @contextmanager
    def running(self, activity: str) -> Iterator[None]:
        """In the worker, round their code. If that outlasts the seconds, the worker ends."""
        seconds = min(max(self.seconds, SHORTEST_SECONDS), LONGEST_SECONDS)
        with self.path.open("w", encoding="utf-8") as file:
            file.write(f"{activity}\n")
            file.flush()
            faulthandler.enable(file)
            faulthandler.dump_traceback_later(seconds, file=file, exit=True)
            allow(seconds + SPARE_SECONDS)
            try:
                with exits_logged(file):
                    yield
            except BaseException as error:
                self.their_error = error
                raise
            finally:
                allow(math.inf)
                faulthandler.cancel_dump_traceback_later()
                faulthandler.disable()
                file.truncate(0)

    def last_entry(self, failure: Exception) -> LastEntry | None:
        """In the parent, after the worker's failure. None if their code was not running."""
        text = self.path.read_text(encoding="utf-8", errors="replace")
        if not text:
            return None
        activity, _, stacks = text.partition("\n")
        timed_out = stacks.startswith("Timeout") or isinstance(failure, TimeoutError)
        return LastEntry(activity, timed_out, own_stack(stacks))


@contextmanager
def exits_logged(file: TextIO) -> Iterator[None]:
    """`os._exit` ends Python with no error and no signal, so it must write the stack itself."""
    real_exit = os._exit
    our_process = os.getpid()

    def log_and_exit(status: int) -> NoReturn:
        if os.getpid() == our_process:  # and not a child that their code forked
            faulthandler.dump_traceback(file)
        real_exit(status)

    os._exit = log_and_exit
    try:
        yield
    finally:
        os._exit = real_exit


def own_stack(stacks: str) -> list[Place]:
    """faulthandler gives each thread a paragraph, with the main thread last, and in each it puts
    the innermost call first."""
    for stack in reversed(stacks.split("\n\n")):
        places = [(unescaped(file), int(line)) for file, line in FRAME.findall(stack)]
        if theirs := own_places(places[::-1]):
            return theirs
    return []


def unescaped(file: str) -> str:
    return ESCAPE.sub(lambda escape: chr(int(escape[1][1:], 16)), file)
