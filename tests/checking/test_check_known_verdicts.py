"""The small models in shared/verdicts get the verdicts that are listed beside them."""

import csv
import json
import re
from itertools import groupby

import pytest
from support import REFERENCE, needs_reference, run

VERDICTS = REFERENCE / "verdicts"


def cases_by_problem():
    if not VERDICTS.is_dir():
        return {}
    with open(VERDICTS / "expected.tsv", encoding="utf-8") as file:
        cases = sorted(csv.DictReader(file, delimiter="\t"), key=lambda case: case["file"])
    groups = groupby(cases, key=lambda case: case["file"].split("/")[0])
    return {problem: list(group) for problem, group in groups}


@needs_reference
@pytest.mark.parametrize("problem", cases_by_problem())
def test_known_models_get_their_listed_verdicts(problem):
    cases = cases_by_problem()[problem]
    files = [VERDICTS / case["file"] for case in cases]
    reference = VERDICTS / problem / "reference.py"
    done = run("check", *files, "--reference", reference, "--time-limit=10", "--format=json")
    rows = {row["name"]: row for row in map(json.loads, done.stdout.splitlines())}
    for case, file in zip(cases, files):
        row = rows[str(file)]
        assert row["verdict"] in case["verdict"].split("|"), row
        assert re.search(case["says"], row["message"]), row
        if case["line"]:
            assert f"{file.name}, line {case['line']}:" in row["message"], row
