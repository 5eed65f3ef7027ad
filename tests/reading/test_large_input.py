"""Large input takes constant memory and linear work, or is refused at a stated limit."""

import json
import sys
import tracemalloc

import pytest
from forms import COLLECTIONS, FULL, LINE, NESTED, PUZZLE, ROWS, SOLUTION, numbers, table
from support import posix_only, run, slow

import cpmodel
from cpmodel import InputError


@pytest.mark.parametrize("record", [LINE + "\n", ROWS, f"{LINE},{SOLUTION}\n"], ids=len)
def test_memory_does_not_grow_with_the_file(tmp_path, record):
    (tmp_path / "many").write_text(record * 3000)
    records = cpmodel.read_puzzles(tmp_path / "many")
    tracemalloc.start()
    try:
        assert sum(r.puzzle == PUZZLE for r in records) == 3000
        assert tracemalloc.get_traced_memory()[1] < 300_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("start", "filler"), [("", "1"), ("[", "0,"), pytest.param("[\n", "0,\n", marks=slow)]
)
def test_the_size_limit_keeps_earlier_answers(start, filler):
    done = run(
        "solve", "--solver=dfs", stdin=f"{LINE}\n{start}" + filler * (2**24 // len(filler) + 1)
    )
    assert done.returncode == 2
    assert done.stdout == "2863\n"
    assert "<stdin>:2:" in done.stderr
    assert "16 MiB" in done.stderr


def test_a_list_of_thousands_of_lines_keeps_every_line_number(read):
    text = json.dumps([numbers(table(PUZZLE))] * 200, indent=1) + "\n"
    *found, error = read(text * 2 + LINE[1:])
    assert found == [PUZZLE] * 400
    assert error.startswith(f"in:{2 * len(text.splitlines()) + 1}:")


@posix_only
def test_an_endless_stream_is_refused():
    with pytest.raises(InputError, match="binary"):
        next(cpmodel.read_puzzles("/dev/zero"))


def steps(read, text):
    """Calls made in reading the text, to Python's functions and to C's."""
    count = 0

    def tally(*_):
        nonlocal count
        count += 1

    sys.setprofile(tally)
    try:
        read(text + f"\n{LINE}\n")
    finally:
        sys.setprofile(None)
    return count


# Each writes a text whose length is in proportion to n.
GROWING = {
    **{f"{text[:12]!r}": lambda n, text=text: text * 10 * n for text in ' \n"0.[,#'},
    **{form: lambda n, w=w: (w(PUZZLE, FULL) + "\n") * n for form, (_, w) in COLLECTIONS.items()},
    "one run": lambda n: ROWS * 3 * n,
    "one list": lambda n: json.dumps([{"puzzle": NESTED}] * n, indent=1),
    "open lists": lambda n: "[1, 2,\n" * 5 * n,
    "open quotes": lambda n: "id,puzzle\n" + '1,"a\n' * 5 * n,
    "numbers": lambda n: "12\n\n" * 5 * n,
    "banners": lambda n: ("*" * 81 + "\n\n") * n,
}


@slow
@pytest.mark.parametrize("form", GROWING)
def test_the_work_of_reading_grows_linearly(read, form):
    small = steps(read, GROWING[form](30))
    four_times_as_long = steps(read, GROWING[form](120))
    assert four_times_as_long <= 4.6 * small


@pytest.mark.parametrize("filler", [" ", "\t", " \t", "|", "-", "0 ", "a=", "/*"])
def test_no_pattern_backtracks_over_a_long_line(read, filler):
    """Steps inside a regular expression cannot be counted. A quadratic one would take hours."""
    assert read(f"{LINE}\n{filler * 500_000}?*/\n{LINE}\n")[0] == PUZZLE
