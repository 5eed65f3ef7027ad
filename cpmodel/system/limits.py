"""Run a program within limits on its time, its memory and its output.

It is measured in two ways. While it runs, a thread looks at it many times a second, and stops it
once it is over a limit. If it ends by itself, the launcher reports the system's exact figures,
which also catch a peak that fell between two looks.

The system's own limits are not used. Its CPU timers count in ticks, and fire early on a busy
machine. Its memory limit makes an allocation fail, which looks like any other crash.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import perf_counter
from typing import IO, TYPE_CHECKING

from cpmodel.system.processes import ProcessGroup

if TYPE_CHECKING:
    from psutil import Process

MEGABYTE = 2**20
MOST_OUTPUT = 16 * MEGABYTE  # in all its files
LAUNCHER = Path(__file__).with_name("launcher.py")
HAS_LAUNCHER = os.name == "posix"  # it needs fork. Without it there is only the clock

SECONDS_BETWEEN_LOOKS = 0.02
# To find a program's processes, the whole machine's must be listed. At every look, that would take
# enough CPU time to disturb the timing. A quick program is never listed: the launcher measures it.
LOOKS_BETWEEN_LISTINGS = 10

# A program that sleeps uses no CPU time, so the clock must stop it. That comes a good while after
# the time limit, so that a busy machine fails nobody.
CLOCK_FACTOR = 3
CLOCK_EXTRA_SECONDS = 1


@dataclass
class Usage:
    """What a program used, and which limits it went over."""

    seconds: float = 0.0  # on the clock, from before it started until it had ended
    cpu_seconds: float | None = None  # None if we stopped it for another cause, and on Windows
    memory_mb: float | None = None  # its peak
    exit_code: int = 0
    over_time: bool = False
    over_memory: bool = False
    flooded: bool = False

    @property
    def judged_seconds(self) -> float:
        """Return the CPU time if it is known, and otherwise the time on the clock."""
        return self.cpu_seconds or self.seconds


@dataclass(frozen=True)
class Limits:
    """The limits on a program, for the watcher's rough figures and the launcher's exact ones."""

    cpu_seconds: float
    memory_mb: float | None
    outputs: Sequence[Path]  # the files that count toward MOST_OUTPUT

    @property
    def clock_seconds(self) -> float:
        """Return the limit on the clock."""
        if HAS_LAUNCHER:
            return CLOCK_FACTOR * self.cpu_seconds + CLOCK_EXTRA_SECONDS
        return self.cpu_seconds

    def flag_excess(self, usage: Usage) -> None:
        """Note in the usage which limits it is over."""
        over_cpu_time = (usage.cpu_seconds or 0) > self.cpu_seconds
        usage.over_time = over_cpu_time or usage.seconds > self.clock_seconds
        if self.memory_mb and usage.memory_mb:
            usage.over_memory = usage.memory_mb > self.memory_mb
        usage.flooded = sum(size_of(path) for path in self.outputs) > MOST_OUTPUT


def run_limited(
    command: Sequence[str], streams: Sequence[IO[bytes]], folder: Path | None, limits: Limits
) -> Usage:
    """Run a command within the limits, and return what it used.

    The time limit is on CPU time, as a judge's is. Raises OSError if the command cannot start.
    """
    usage = Usage()
    ended = Event()
    with TemporaryDirectory(prefix="cpmodel-", ignore_cleanup_errors=True) as scratch:
        report = Path(scratch, "usage")
        if HAS_LAUNCHER:
            command = [sys.executable, "-I", "-S", str(LAUNCHER), str(report), *command]
        started = perf_counter()
        group = ProcessGroup(command, streams, folder)
        try:
            watcher = Thread(target=watch, args=(group, limits, usage, ended), daemon=True)
            watcher.start()
            # With a time-out, `wait` would poll, and blur the time.
            usage.exit_code = group.leader.wait()
            seconds = perf_counter() - started
        finally:
            ended.set()
            group.kill()
        watcher.join()
        usage.seconds = seconds
        if size_of(report):  # there is none if we stopped the launcher with the program
            read_report(report, usage)
    limits.flag_excess(usage)
    return usage


def watch(group: ProcessGroup, limits: Limits, usage: Usage, ended: Event) -> None:
    """Keep the usage up to date, and stop the program at a limit. This runs in a thread."""
    started = perf_counter()
    processes: list[Process] = []
    looks = 0
    while not ended.wait(SECONDS_BETWEEN_LOOKS):
        looks += 1
        if looks % LOOKS_BETWEEN_LISTINGS == 0:
            processes = launched_by(group.leader.pid)
        usage.seconds = perf_counter() - started
        cpu_seconds, memory_mb = used_by(processes)
        if cpu_seconds > limits.cpu_seconds:  # a rough figure is given only as the cause of a stop
            usage.cpu_seconds = cpu_seconds
        if memory_mb > (usage.memory_mb or 0):
            usage.memory_mb = memory_mb
        limits.flag_excess(usage)
        if usage.over_time or usage.over_memory or usage.flooded:
            group.kill()
            return


def launched_by(launcher: int) -> "list[Process]":
    """Return the program and every process that it has started, parents before children."""
    import psutil  # slow to import, and a quick program has ended before it is wanted

    if HAS_LAUNCHER:
        with suppress(psutil.Error, OSError):  # it has just ended
            return psutil.Process(launcher).children(recursive=True)
    return []


def used_by(processes: "Sequence[Process]") -> tuple[float, float]:
    """Return the CPU seconds of all the processes, and the MB that the largest holds now."""
    if not processes:
        return 0, 0
    import psutil

    cpu_seconds = 0.0
    largest = 0
    for process in processes:
        with suppress(psutil.Error, OSError), process.oneshot():
            times = process.cpu_times()
            cpu_seconds += times.user + times.system
            cpu_seconds += times.children_user + times.children_system  # of those that have ended
            largest = max(largest, process.memory_info().rss)
    return cpu_seconds, largest / MEGABYTE


def read_report(report: Path, usage: Usage) -> None:
    """Put the launcher's exact figures in place of the watcher's."""
    errno, exit_code, seconds, cpu_seconds, peak_mb = report.read_text().split()
    if int(errno):
        raise OSError(int(errno), os.strerror(int(errno)))
    usage.exit_code = int(exit_code)
    usage.seconds = float(seconds)
    usage.cpu_seconds = float(cpu_seconds)
    # The report knows nothing of a child that the program never waited for.
    usage.memory_mb = max(float(peak_mb), usage.memory_mb or 0)


def size_of(path: Path) -> int:
    """Return the size of a file in bytes, or 0 if it is not there."""
    with suppress(OSError):
        return path.stat().st_size
    return 0
