"""A record of where somebody's code was, when it crashed or went over a limit.

A process that dies can send no message. So while it runs their code it keeps a *logbook*: a file
that says what it is doing, and to which `faulthandler` adds the stack at a crash or a time-out.
That works even inside a call to C. Whenever our own code is running the logbook is empty, so the
parent can also tell whose fault a death was. After a time-out, it might read:

    ["after build", 4, "/tmp/hw1.py:11"]
    Timeout (0:00:20)!
    Thread 0x00007f3c (most recent call first):
      File "/tmp/hw1.py", line 12 in <module>
"""

import faulthandler
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from cpmodel.errors import Verdict
from cpmodel.marking.isolation import OverMemory
from cpmodel.system.tracebacks import name_place
from cpmodel.system.workers import Crash

# faulthandler refuses a time of 0, and an endless one.
SHORTEST_SECONDS = 0.001
LONGEST_SECONDS = 10**6

# As in:   File "/tmp/hw1.py", line 12 in build    or:   File "hw1.ipynb, cell 3", line 2 in build
FRAME = re.compile(r'(?m)^  File "(.*?)(, cell \d+)?", line (\d+) in ')


class Activity(StrEnum):
    """What their code is doing."""

    BEFORE_BUILD = "before build"  # the top level is running, and build is not yet defined
    AFTER_BUILD = "after build"  # the top level is running, below the last definition of build
    IN_BUILD = "in build"


class Death(NamedTuple):
    """How a child ended without a reply."""

    activity: str | None  # None if their code was not running
    statement: int | None  # the index of the statement that was running, if it can be skipped
    verdict: Verdict  # TLE, MLE, or RE for a crash
    cause: str  # as in "hw1.py:12: it ran for over 20 s"


class Logbook:
    """The file, which the child writes and the parent reads. Each activity has a time limit."""

    def __init__(self, path: Path, seconds: float) -> None:
        self.path = path
        self.seconds = seconds
        self.their_error: BaseException | None = None  # the last that their code raised

    def open(self) -> None:
        """Open the file in the child, before the guard can refuse that."""
        self.file = self.path.open("ab", buffering=0)

    @contextmanager
    def running(self, activity: Activity = Activity.IN_BUILD) -> Iterator[None]:
        """Log an activity of their code, and end the process if it takes too long."""
        seconds = min(max(self.seconds, SHORTEST_SECONDS), LONGEST_SECONDS)
        self.write(activity)
        faulthandler.enable(self.file)
        faulthandler.dump_traceback_later(seconds, file=self.file, exit=True)
        try:
            yield
        except BaseException as error:
            self.their_error = error
            raise
        finally:
            faulthandler.cancel_dump_traceback_later()
            faulthandler.disable()
            self.clear()

    def write(self, activity: Activity, statement: int | None = None, place: str = "") -> None:
        """Replace the entry with a new one. The time limit goes on running."""
        self.clear()
        self.file.write(json.dumps([activity, statement, place]).encode() + b"\n")

    def clear(self) -> None:
        self.file.seek(0)
        self.file.truncate()

    def read_death(self, crash: Crash, own_files: Iterable[str]) -> Death:
        """Return what the logbook says of the child's death, in the parent."""
        verdict = Verdict.MLE if isinstance(crash, OverMemory) else Verdict.RE
        cause = str(crash)
        text = self.path.read_text("ascii", "replace") if self.path.exists() else ""
        if not text.startswith("["):
            return Death(None, None, verdict, cause)

        entry, _, stacks = text.partition("\n")
        activity, statement, place = json.loads(entry)
        place = innermost_place(stacks, own_files) or place or activity
        if stacks.startswith("Timeout"):
            verdict = Verdict.TLE
            cause = f"it ran for over {self.seconds:g} s"
        return Death(activity, statement, verdict, f"{place}: {cause}")


def innermost_place(stacks: str, own_files: Iterable[str]) -> str | None:
    r"""Return the innermost line in their own files that faulthandler's stacks show.

    faulthandler writes José as Jos\xe9, and leaves a backslash as it is. That cannot be undone for
    C:\Users\u0123456, so we spell the known files in its way, and look for those.
    """
    names = {}
    for path in own_files:
        for name in (path, os.path.basename(path)):  # a cell has only its notebook's name
            names[name.encode("ascii", "backslashreplace").decode()] = name
    for stack in reversed(stacks.split("\n\n")):  # each thread has a paragraph, the main one last
        for file, cell, line in FRAME.findall(stack):
            if file in names:
                return name_place(names[file] + cell, int(line))
    return None
