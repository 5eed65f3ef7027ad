"""A process and all that it starts: they end together, and they never outlive us.

Each command leads a *process group* of its own. So one signal ends its children too, and Ctrl-C at
the terminal reaches only us, which leaves us to end things in good order.

If we are killed outright, none of our code runs. Nor can the command be relied on to notice: it may
be somebody's program, or Python inside a long call to C. So each group has a *guard*, a shell that
waits on a pipe from us. However we end, the system closes that pipe, and the guard kills the group.

Windows has neither: there, only the command's own process is ended.
"""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

Stream = IO[bytes] | int | None  # a file, subprocess.PIPE or DEVNULL, or None to share our own


class ProcessGroup:
    """A command that starts at once, with all its children. `leader` is its own process."""

    def __init__(
        self, command: Sequence[str], streams: Sequence[Stream], folder: Path | None = None
    ) -> None:
        stdin, stdout, stderr = streams
        self.leader = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # on Windows
        )
        self.guard: subprocess.Popen[bytes] | None = None
        try:
            if os.name == "posix":
                self.guard = start_guard(self.leader.pid)
        except BaseException:  # Ctrl-C, above all: nobody else knows of the leader yet
            self.kill()
            raise

    def kill(self) -> None:
        """End the group, and wait for the leader. Any thread may do this, and more than once."""
        with suppress(ProcessLookupError, PermissionError):  # they have ended already
            if os.name == "posix":
                os.killpg(self.leader.pid, signal.SIGKILL)
            self.leader.kill()
        if self.guard and self.guard.stdin:
            self.guard.kill()
            self.guard.wait()
            self.guard.stdin.close()
        self.leader.wait()


def start_guard(group: int) -> "subprocess.Popen[bytes]":
    """Start a shell that kills the group when its pipe closes. Nothing is ever written to it."""
    return subprocess.Popen(
        f"read line; kill -s KILL -- -{group}",
        shell=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # or a signal to our own group would end it first
    )


def describe_exit(code: int) -> str:
    """Say how a process ended. A negative exit code is the signal that ended it."""
    if code < 0:
        return f"it was stopped by signal {-code} ({signal.strsignal(-code)})"
    return f"it ended with exit code {code}"
