"""Step 1 turns bytes into numbered lines of plain characters.

Encodings, line endings and look-alike characters end here, so that no later step need think of
them. Lines are read only when they are asked for: a file may be huge, and a pipe may never end.
"""

import io
import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from cpmodel.errors import InputError
from cpmodel.reading.found import Fault

SIZE_LIMIT = 16 * 2**20  # characters in one line, or between one pair of brackets
STANDARD_INPUT = 0  # its file descriptor
LINE_ENDS = "\n\x1a"  # DOS programs end a file with Ctrl-Z

# A file's first bytes tell what it is.
UTF16_STARTS = (b"\xff\xfe", b"\xfe\xff")
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx or any other zip, and .xls
PDF_START = b"%PDF"

# What web pages, word processors and East Asian keyboards put in place of plain characters.
# Unicode has such a table of its own, NFKC, but it would turn ² and ① into givens.
FULL_WIDTH = range(ord("！"), ord("～") + 1)  # in the same order as ASCII, from ! to ~
BOX_DRAWING = range(ord("─"), ord("╿") + 1)
LOOK_ALIKES: dict[int, str | int] = {
    **{code: chr(code - ord("！") + ord("!")) for code in FULL_WIDTH},
    **dict.fromkeys(BOX_DRAWING, "|"),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"), ""),  # invisible marks
    **dict.fromkeys(map(ord, "\xa0\u2007\u202f\u3000"), " "),  # non-breaking and wide spaces
    **str.maketrans("·。−–“”‘’", "..--\"\"''"),
    ord("…"): "...",
}

NumberedLine = tuple[int, str]


class Lines:
    """A text's lines, numbered from 1, with a way to look ahead.

    All loops over it share one position: a line that an inner loop takes, the outer one skips.
    """

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.is_typed = stream.isatty()  # so somebody waits for an answer after each puzzle
        self.is_stored = stream.seekable() and not self.is_typed  # so reading on is never a wait
        self.fetched = 0  # how many lines have left the stream
        self.waiting: deque[NumberedLine] = deque()  # those of them that were only looked at

    def __iter__(self) -> Iterator[NumberedLine]:
        while True:
            if self.waiting:
                yield self.waiting.popleft()
            elif numbered := self.fetch():
                yield numbered
            else:
                return

    def fetch(self) -> NumberedLine | None:
        """Return the stream's next line, or None at its end."""
        line = self.stream.readline(SIZE_LIMIT + 1)
        if not line:
            return None
        self.fetched += 1
        line = line.rstrip(LINE_ENDS)
        if len(line) > SIZE_LIMIT:
            raise Fault("the line is longer than the limit of 16 MiB", self.fetched)
        if not line.isascii():
            line = line.translate(LOOK_ALIKES)
        return self.fetched, line

    def ahead(self, most: int) -> Iterator[NumberedLine]:
        """Yield up to `most` of the coming lines, which stay unread."""
        for place in range(most):
            if place == len(self.waiting):
                numbered = self.fetch()
                if numbered is None:
                    return
                self.waiting.append(numbered)
            yield self.waiting[place]

    def put_back(self, number: int, line: str) -> None:
        self.waiting.appendleft((number, line))

    def read_chunk(self) -> str:
        """Return thousands of whole lines as one text, or "" at the end. None may be waiting."""
        chunk = self.stream.read(2**16) + self.stream.readline(SIZE_LIMIT)
        self.fetched += chunk.count("\n")
        return chunk.translate(LOOK_ALIKES)

    def put_back_chunk(self, chunk: str) -> None:
        """Undo the last `read_chunk`."""
        first_number = self.fetched - chunk.count("\n") + 1
        self.waiting += enumerate(chunk.removesuffix("\n").split("\n"), first_number)


def path_name(path: str | os.PathLike[str]) -> str:
    """Return the path as a string. Raise InputError for anything that could not name a file."""
    if not isinstance(path, str | bytes | os.PathLike) or "\0" in os.fsdecode(path):
        raise InputError(f"not a path: {path!r:.40}")
    return os.fsdecode(path)


@contextmanager
def open_lines(path: str | int, name: str) -> Iterator[Lines]:
    """Open a file, or STANDARD_INPUT, and give its lines to a `with` statement.

    Any failure, in opening it or inside the `with`, becomes an InputError that starts with `name`.
    """
    try:
        with open(path, "rb", closefd=path != STANDARD_INPUT) as raw:
            encoding = encoding_of(raw.peek()[:512])
            # Cells are ASCII, so a title in another encoding can turn to U+FFFD and do no harm.
            with io.TextIOWrapper(raw, encoding, errors="replace") as stream:
                yield Lines(stream)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None
    except Fault as fault:
        place = f"{name}:{fault.line}" if fault.line else name
        raise InputError(f"{place}: {fault}") from None


def encoding_of(start: bytes) -> str:
    """Return the encoding of a file with these first bytes. Raise a Fault if it is not text."""
    if not start:
        raise Fault("the input is empty")
    if start.startswith(UTF16_STARTS):
        return "utf-16"
    if start.startswith(WORKBOOK_STARTS):
        raise Fault("this is a workbook or an archive, not text: save it as CSV")
    if b"\0" in start or start.startswith(PDF_START):
        raise Fault("this is a binary file, not text")
    return "utf-8"
