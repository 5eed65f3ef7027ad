"""What the tests of `cpmodel check` share: a tiny problem, and ways to hand in models of it."""

import io
import json
import zipfile

from support import run

# Choose at most two of some items, for the greatest value.
RIGHT = """\
from ortools.sat.python.cp_model import CpModel

def build(values):
    model = CpModel()
    take = [model.new_bool_var(f"take[{i}]") for i in range(len(values))]
    model.add(sum(take) <= 2)
    model.maximize(sum(value * taken for value, taken in zip(values, take)))
    return model, take
"""
TOO_TIGHT = RIGHT.replace("<= 2", "<= 1")
REFERENCE = RIGHT + "INSTANCES = [([3, 1, 2],)]\n"


def with_line(line):
    """The right model, with one more line at the end of build. It is line 8."""
    return RIGHT.replace("    return", f"    {line}\n    return")


def notebook(*sources):
    """A text cell comes first, so the code starts at cell 2."""
    cells = [{"cell_type": "markdown", "source": ["# Homework"]}]
    cells += [{"cell_type": "code", "source": text.splitlines(keepends=True)} for text in sources]
    return json.dumps({"cells": cells, "nbformat": 4})


def zipped(files):
    """The bytes of a zip of these files."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())


def check(folder, *arguments, reference="reference.py"):
    """The command, run in the folder, where the usual reference is put if there is none."""
    if not (folder / reference).exists():
        write(folder, {reference: REFERENCE})
    return run("check", *arguments, "--reference", reference, cwd=folder, stdin="not for them\n")


def rows_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def snapshot(folder):
    """Every name under it, and every file's bytes."""
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
