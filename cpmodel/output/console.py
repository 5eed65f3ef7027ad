"""Standard output, for answers, and standard error, for messages and the progress line.

The progress line is drawn by its own thread, and has no line end. So all writing goes through this
module, which takes turns with that thread, and erases the line first.
"""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TextIO

screen_lock = Lock()
progress_width = 0  # of the progress line that is now on the screen


def prepare_streams() -> None:
    """Make the three streams safe to use, however the command was started."""
    if sys.stdin is None:
        sys.stdin = stand_in("r")
    if sys.stdout is None:
        sys.stdout = stand_in("w")
    if sys.stderr is None:
        sys.stderr = stand_in("w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name may not fit the console


def stand_in(mode: str) -> io.TextIOWrapper:
    """Open a stream in place of a closed one, so that no file of ours gets its descriptor.

    It is opened for reading whatever the mode, so that a write still fails.
    """
    descriptor = os.open(os.devnull, os.O_RDONLY)
    os.set_inheritable(descriptor, True)
    return io.TextIOWrapper(open(descriptor, mode + "b"))


def say(text: str) -> None:
    """Print lines on standard output."""
    write(sys.stdout, text + "\n")


def warn(message: str) -> None:
    """Print one line on standard error. It may safely quote a user's text."""
    tell(f"cpmodel: {printable(message)}")


def tell(text: str) -> None:
    """Print lines on standard error, unchanged."""
    write(sys.stderr, text + "\n")


def printable(text: str) -> str:
    """Return the text on one line, escaping anything that a terminal might act on."""
    return "".join(map(spelled_out, text))


def spelled_out(character: str) -> str:
    """Return a character as it is if it is safe to print, and otherwise as an escape."""
    if character.isprintable():
        return character
    import unicodedata  # seldom wanted

    if unicodedata.category(character) == "Zs":  # a space of another width, as in 李　明
        return character
    return ascii(character).strip("'")


def draw_progress(line: str) -> None:
    """Replace the progress line with this one. An empty line leaves the screen clean."""
    global progress_width
    with screen_lock:
        erase_progress()
        send(sys.stderr, line)
        progress_width = len(line)


def erase_progress() -> None:
    """Erase the progress line, if one is showing."""
    global progress_width
    if progress_width:
        send(sys.stderr, "\r" + " " * progress_width + "\r")
        progress_width = 0


def write(stream: TextIO, text: str) -> None:
    """Write the text to a stream, after erasing the progress line."""
    with screen_lock:
        erase_progress()
        send(stream, text)


@contextmanager
def writing_to(stream: TextIO) -> Iterator[None]:
    """Hold the screen as `write` does, while a library writes to the stream itself."""
    with screen_lock:
        erase_progress()
        try:
            yield
            stream.flush()
        except OSError as error:
            give_up(stream, error)


def send(stream: TextIO, text: str) -> None:
    """Write the text and flush it. The caller must hold the lock."""
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        give_up(stream, error)


def give_up(stream: TextIO, error: OSError) -> None:
    """Stop using a stream that has failed, and raise OSError if it is standard output.

    If standard error fails, only the text is lost.
    """
    # What is still buffered must go somewhere, or Python complains as it exits.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    if stream is not sys.stdout:
        return

    code = error.errno
    cause = error.strerror
    if os.name == "nt" and code == errno.EINVAL:  # Windows calls a closed pipe an invalid argument
        code = errno.EPIPE
    if code == errno.EBADF:
        cause = "it is closed"
    raise OSError(code, cause, "standard output") from None
