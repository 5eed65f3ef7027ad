"""Sample files from outside the project, each beside what it should be read as."""

import csv

import pytest
from support import REFERENCE, needs_reference

import cpmodel
from cpmodel import InputError
from cpmodel.grid import to_line


def expectations(folder):
    """The rows of the folder's expected.tsv, without its header."""
    with open(REFERENCE / folder / "expected.tsv") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    assert rows
    return rows


def reading_of(path):
    """The file's records as expected.tsv writes them: each puzzle, or the word `error`."""
    records = cpmodel.read_puzzles(path)
    return " ".join(to_line(record.puzzle) if record.puzzle else "error" for record in records)


@needs_reference
def test_the_formats_of_other_programs_are_read_or_refused_as_expected():
    for name, first, expected, must_be_read in expectations("formats"):
        records = list(cpmodel.read_puzzles(REFERENCE / "formats" / name))
        if first == "refused":
            assert all(expected in record.error for record in records), name
        elif must_be_read == "yes" or any(record.puzzle for record in records):
            assert to_line(records[0].puzzle) == first, name
            scores = [str(cpmodel.solve(record.puzzle, "dfs").score) for record in records]
            assert scores == expected.split(), name


@needs_reference
@pytest.mark.parametrize("folder", ["misreads", "guesses", "records"])
def test_files_that_are_easily_misread_give_the_expected_records(folder):
    for name, expected, _ in expectations(folder):
        assert reading_of(REFERENCE / folder / name) in expected.split(" or "), name


@needs_reference
def test_weights_files_that_could_be_misread_are_refused():
    assert cpmodel.read_weights(REFERENCE / "records/row_times_column.weights")[-1] == 81
    with pytest.raises(InputError, match="labels"):
        cpmodel.read_weights(REFERENCE / "records/header_and_eight_rows.weights")
    with pytest.raises(InputError, match="1 or 1000"):
        cpmodel.read_weights(REFERENCE / "misreads/thousands.weights")
