"""Start a program, and report what it used.

    launcher.py REPORT COMMAND...

It is a script, run in a bare Python, because a child's peak memory starts from its parent's size.
Started by us, with OR-Tools loaded, the smallest program would seem to use 100 MB.

The report is five numbers: the errno if the program could not start or else 0, its exit code, its
seconds on the clock and of CPU time, and its peak memory in MB.
"""

import os
import signal
import sys
import time

CANNOT_RUN = 127  # the exit code that a shell gives
LONGEST_ERRNO = 9  # in digits


def main(report: str, command: list[str]) -> None:
    """Run the command, and write the report.

    It forks, where `subprocess` would be plainer, for two reasons. Only `wait4` tells what one
    child used. And more imports would add to the memory that the child starts with.
    """
    # Python closes its own pipes at a successful exec, so this one carries only news of a failure.
    from_child, to_parent = os.pipe()
    started = time.perf_counter()
    child = os.fork()
    if child == 0:
        become(command, to_parent)
    os.close(to_parent)
    _, status, used = os.wait4(child, 0)
    seconds = time.perf_counter() - started

    errno = int(os.read(from_child, LONGEST_ERRNO) or 0)
    exit_code = os.waitstatus_to_exitcode(status)
    cpu_seconds = used.ru_utime + used.ru_stime
    megabytes = used.ru_maxrss / 1024  # Linux counts in kilobytes
    if sys.platform == "darwin":
        megabytes /= 1024  # and macOS in bytes
    with open(report, "w") as file:
        file.write(f"{errno} {exit_code} {seconds} {cpu_seconds} {megabytes}")


def become(command: list[str], to_parent: int) -> None:
    """Turn the child process into the program, or tell the parent why not. It never returns."""
    try:
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.execv(command[0], command)
    except OSError as error:
        os.write(to_parent, str(error.errno).encode())
    finally:
        os._exit(CANNOT_RUN)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
