"""From bytes to plain lines: encodings, look-alike characters, comments, and the size limit."""

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from cpmodel.errors import InputError

LIMIT = 16 * 2**20  # characters in one line, or in one list
# A spreadsheet's errors, such as #N/A and #VALUE!, are damaged cells and not comments.
COMMENT = re.compile(r"\s*(?:#(?!N/A|[A-Z/0]+[!?])|%|//|```|~~~)")
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

LOOK_ALIKES = {
    **{full_width: chr(full_width - 0xFEE0) for full_width in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(range(0x2500, 0x2580), "|"),  # box drawing
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"), ""),  # invisible
    **dict(zip(map(ord, "\xa0\u2007\u202f\u3000·。−–“”‘’"), "    ..--\"\"''")),
    ord("…"): "...",
}


Numbered = Iterable[tuple[int, str]]


class Fault(InputError):
    """What is wrong with some text, and on which line. Whoever opened the file adds its name."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line

    def message(self, name: str) -> str:
        if self.line is None:
            return f"{name}: {self}" if name else str(self)
        return f"{name}:{self.line}: {self}" if name else f"line {self.line}: {self}"


class Lines:
    """A text's lines, numbered from 1, with its comment lines made blank."""

    def __init__(self, text: TextIO) -> None:
        self.text = text
        self.number = 0

    def __iter__(self) -> Iterator[tuple[int, str]]:
        while line := self.text.readline(LIMIT + 1):
            self.number += 1
            line = line.rstrip("\n\x1a")
            if len(line) > LIMIT:
                raise Fault("the line is longer than the limit of 16 MiB", self.number)
            line = plain(line)
            yield self.number, "" if COMMENT.match(line) else line


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(LOOK_ALIKES)


@contextmanager
def open_lines(path: str | os.PathLike[str] | None, name: str) -> Iterator[Lines]:
    """The lines of a file, or of standard input for None. Any failure becomes an InputError."""
    try:
        with (
            open(0 if path is None else path, "rb", closefd=path is not None) as stream,
            decode(stream) as text,
        ):
            yield Lines(text)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None
    except Fault as fault:
        raise InputError(fault.message(name)) from None


def decode(stream: io.BufferedReader) -> TextIO:
    start = stream.peek()[:512]
    if not start:
        raise Fault("the input is empty")
    if start.startswith(WORKBOOKS):
        raise Fault("this is a workbook or an archive, not text: save it as CSV")
    is_utf16 = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if (b"\0" in start and not is_utf16) or start.startswith(b"%PDF"):
        raise Fault("this is a binary file, not text")
    # Cells are ASCII, so a title in another encoding can turn to U+FFFD and do no harm.
    return io.TextIOWrapper(stream, "utf-16" if is_utf16 else "utf-8", "replace")
