"""The answers that a judge keeps: NAME.out, beside NAME.in.

They stay as text. Whether one is a score at all is for whoever compares it to say.
"""

import os
from collections.abc import Iterable, Iterator
from itertools import groupby

from cpmodel.errors import InputError
from cpmodel.reading.kinds import GAP
from cpmodel.reading.notation.patterns import pattern
from cpmodel.reading.sources import Record
from cpmodel.reading.text import open_lines

# A record's name: `cases/7.in`, or `cases/7.in:12` if the file holds several puzzles
FROM_JUDGES_INPUT = pattern(r"(?s) (?P<stem>.*) \.in (?: :\d+ )?")


def with_answers(records: Iterable[Record]) -> Iterator[tuple[Record, str | None]]:
    """Yield each record with its answer from NAME.out.

    The answer is "" if the file has none for it, and None if there is no such file.
    """
    for path, its_records in groupby(records, answer_file):
        answers = read_answers(path) if path else []
        for place, record in enumerate(its_records):
            if path is None:
                yield record, None
            elif record.name.endswith(".in"):
                # A lone puzzle's answer is the whole file, so that anything more in it is noticed.
                yield record, " ".join(answers)
            else:
                yield record, answers[place] if place < len(answers) else ""


def answer_file(record: Record) -> str | None:
    """Return the path of NAME.out, if the record is from NAME.in and that file exists."""
    name = FROM_JUDGES_INPUT.fullmatch(record.name)
    if name and os.path.isfile(name["stem"] + ".out"):
        return name["stem"] + ".out"
    return None


def read_answers(path: str) -> list[str]:
    """Return the file's words, without its comments, or none if it cannot be read."""
    answers = []
    try:
        with open_lines(path, path) as lines:
            for _, line in lines:
                if not GAP.match(line):
                    answers += line.split()
    except InputError:
        return []
    return answers
