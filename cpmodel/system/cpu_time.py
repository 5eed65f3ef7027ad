"""The CPU time of the processes that this one has started, whether ended or still running."""

import os
import sys
import time
from contextlib import suppress


def children_cpu_seconds() -> float:
    """Return the CPU time so far of all our descendants, such as the workers of a pool."""
    if sys.platform == "win32":  # where a comparison goes by the clock
        return 0.0
    import resource

    ended = resource.getrusage(resource.RUSAGE_CHILDREN)  # os.times() counts only in ticks
    return ended.ru_utime + ended.ru_stime + running_children_seconds()


def running_children_seconds() -> float:
    """Return the CPU time of the descendants that nobody has waited for yet."""
    if sys.platform == "linux":
        try:  # a short-cut: to list our children, the whole machine's processes must be read
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            return 0.0
    import psutil

    seconds = 0.0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, OSError):  # it has just gone
            used = child.cpu_times()
            seconds += used.children_user + used.children_system
            if sys.platform == "linux":  # where psutil counts in ticks of 10 ms
                seconds += time.clock_gettime(cpu_clock_of(child.pid))
            else:
                seconds += used.user + used.system
    return seconds


def cpu_clock_of(pid: int) -> int:
    """Return Linux's id for the CPU clock of a process, as C's clock_getcpuclockid does."""
    return (~pid << 3) | 2
