"""A worker: a Python process that calls functions for us, and that we can always stop.

A thread cannot be stopped, and a process pool cannot stop one task alone. So somebody's function,
which may hang or crash, gets a worker. A call is a short exchange:

    parent -> worker   the function and its arguments
    worker -> parent   ALLOW, any number of times, to move the deadline
    worker -> parent   RETURNED with the value, or RAISED with the error in words

Functions travel by cloudpickle, so those from a notebook's cell or a script will do. The messages
go by the worker's standard input and output, which it takes out of the functions' reach.
"""

import io
import marshal
import math
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from types import CodeType
from typing import IO, Any, NamedTuple, Self, TypeVar

from cpmodel.errors import InputError
from cpmodel.system.processes import ProcessGroup, describe_exit

Value = TypeVar("Value")

# A worker's whole program. Its arguments are our sys.path, so that it imports what we would.
START = "import sys; sys.path[:] = sys.argv[1:]; from cpmodel.system.workers import serve; serve()"

# Long waits are made of short ones, since on Windows Ctrl-C does not end a wait.
SHORT_WAIT_SECONDS = 0.1
EXIT_SECONDS = 1  # for a worker that has closed its pipe to end by itself, with its own exit code


class News(Enum):
    """What a message from the worker says. The exchange is at the top of this file."""

    ALLOW = auto()
    RETURNED = auto()
    RAISED = auto()
    ENDED = auto()  # never sent: the parent notes it, when the worker has gone


class WorkerMessage(NamedTuple):
    news: News
    content: Any = None


class Crash(ChildProcessError):
    """A function in a worker raised an error, exited, or took its process down."""


class Worker:
    """A Python process that starts at the first call, and again after a call that ended it.

    What it prints is thrown away if it is `quiet`, and otherwise goes to standard error. Nothing
    in its process group outlives it.
    """

    def __init__(self, quiet: bool = True) -> None:
        self.quiet = quiet
        self.process: ProcessGroup | None = None
        self.closed = False
        self.allowed = False  # whether the last call's function came as far as calling `allow`

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_running(self) -> bool:
        """Return whether it has a process. If not, the next call starts a fresh one."""
        return self.process is not None

    def call(
        self, function: Callable[..., Value], *arguments: Any, seconds: float = math.inf
    ) -> Value:
        """Return `function(*arguments)`. Raises Crash, or TimeoutError once the seconds are up.

        They include starting the process, and the function may change them with `allow`.
        """
        request = pack((function, arguments))
        deadline = monotonic() + seconds
        self.allowed = False
        try:
            process = self.process or self.start()
            reply = self.exchange(process.leader, request, deadline)
        except BaseException:  # a time-out or Ctrl-C, with the function still running
            self.stop()
            raise

        if reply.news is News.ENDED:
            with suppress(subprocess.TimeoutExpired):
                process.leader.wait(EXIT_SECONDS)
            self.stop()
            raise Crash(describe_exit(process.leader.returncode))
        if reply.news is News.RAISED:
            raise Crash(reply.content)
        value: Value = pickle.loads(reply.content)
        return value

    def start(self) -> ProcessGroup:
        """Start a fresh Python. A fork would copy the locks of CP-SAT's threads.

        `multiprocessing` would run the user's script again, which would then need a main block.
        """
        command = [sys.executable, "-P", "-c", START, *map(str, sys.path)]
        stderr = subprocess.DEVNULL if self.quiet else None
        process = ProcessGroup(command, (subprocess.PIPE, subprocess.PIPE, stderr))
        self.process = process
        # Made only now, since a worker that has not started can be sent to another process.
        self.inbox: SimpleQueue[WorkerMessage] = SimpleQueue()
        Thread(target=listen, args=(process.leader.stdout, self.inbox), daemon=True).start()
        if self.closed:  # perhaps by another thread, and only just now
            raise Crash("the worker was closed")
        return process

    def exchange(
        self, leader: "subprocess.Popen[bytes]", request: bytes, deadline: float
    ) -> WorkerMessage:
        """Send the request, and wait for the message that ends the call."""
        assert leader.stdin
        with suppress(OSError, ValueError):  # if it has died, the next message will say so
            send(leader.stdin, request)
        while True:
            message = self.receive(leader, deadline)
            if message.news is not News.ALLOW:
                return message
            deadline = monotonic() + message.content
            self.allowed = True

    def receive(self, leader: "subprocess.Popen[bytes]", deadline: float) -> WorkerMessage:
        """Return the next message. One that has already come is taken even after the deadline."""
        while True:
            seconds_left = max(0, deadline - monotonic())
            with suppress(Empty):
                return self.inbox.get(timeout=min(seconds_left, SHORT_WAIT_SECONDS))
            if monotonic() >= deadline:
                raise TimeoutError
            # The pipe does not always tell: a child that the worker forked may keep it open.
            has_exited = leader.poll() is not None
            if has_exited and self.inbox.empty():
                return WorkerMessage(News.ENDED)

    def stop(self) -> None:
        """End its process, if it has one. The next call starts another."""
        process = self.process
        self.process = None
        if process and process.leader.stdin:
            process.kill()
            with suppress(OSError):  # part of a request may be left, with nobody to read it
                process.leader.stdin.close()

    def close(self) -> None:
        """Stop it for good. Any thread may do this."""
        self.closed = True
        self.stop()


def listen(pipe: IO[bytes], inbox: SimpleQueue[WorkerMessage]) -> None:
    """Pass the worker's messages to a queue, which unlike a pipe can be read with a time-out."""
    forward(pipe, inbox)
    inbox.put(WorkerMessage(News.ENDED))


def forward(pipe: IO[bytes], inbox: SimpleQueue[Any]) -> None:
    """Move messages to the queue until the pipe closes, which may be in the middle of one."""
    with pipe, suppress(Exception):
        while True:
            inbox.put(pickle.load(pipe))


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def pack(value: object) -> bytes:
    """Return a value as bytes for another process. Raises InputError for what cannot be sent."""
    import cloudpickle  # type: ignore[import-untyped]

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, thing: object) -> Any:
            if isinstance(thing, CodeType):  # cloudpickle would drop the name of its file
                return marshal.loads, (marshal.dumps(thing),)
            return super().reducer_override(thing)

    packed = io.BytesIO()
    try:
        Pickler(packed).dump(value)
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(
            f"a function runs in a process of its own, but uses something that cannot be sent "
            f"there ({error}): make that inside the function"
        ) from None
    return packed.getvalue()


@cache
def unpack(packed: bytes) -> Any:
    """Return the value that was packed. It is cached, so a worker keeps its state between calls."""
    return pickle.loads(packed)


# The rest runs in the worker.

to_parent: IO[bytes] | None = None  # None in any process that is not a worker


def allow(seconds: float) -> None:
    """Move the deadline of the worker's present call to so many seconds from now.

    So one call can give each step a limit of its own, and a slow import does not count against
    the function that is being timed. The parent keeps the clock, as a stuck worker could not.
    """
    if to_parent:
        send(to_parent, WorkerMessage(News.ALLOW, seconds))


def serve() -> None:
    """Answer each request until the parent has gone. This is all that a worker does."""
    global to_parent
    from_parent, to_parent = take_streams()
    requests: SimpleQueue[bytes] = SimpleQueue()

    def follow_parent() -> None:
        """Read the requests in a thread, so that even a busy worker ends with its parent."""
        forward(from_parent, requests)
        os._exit(1)

    Thread(target=follow_parent, daemon=True).start()
    while True:
        send(to_parent, answer(requests.get()))


def take_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Take standard input and output for the messages, and return them.

    From now on, a function that reads finds nothing, and what it prints goes to standard error.
    """
    stdin, stdout, stderr = 0, 1, 2  # their file descriptors
    incoming = os.fdopen(os.dup(stdin), "rb")
    outgoing = os.fdopen(os.dup(stdout), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), stdin)
    os.dup2(stderr, stdout)
    sys.stdout = sys.stderr  # which is not buffered, and takes any character
    return incoming, outgoing


def answer(request: bytes) -> WorkerMessage:
    """Carry out a request. An error goes back as words, since the parent may not know its class."""
    try:
        function, arguments = pickle.loads(request)
        value = function(*arguments)
        return WorkerMessage(News.RETURNED, pickle.dumps(value))
    except BaseException as error:  # a call of exit() too
        from cpmodel.system.tracebacks import describe_error  # slow to import, and seldom wanted

        return WorkerMessage(News.RAISED, describe_error(error))
