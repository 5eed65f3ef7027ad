"""Reading a file or a notebook as top-level statements, and running them."""

import json

import pytest

from cpmodel.system.notebooks import DamagedNotebook, code_cells
from cpmodel.system.scripts import load_script
from cpmodel.system.statements import Statement, split_statements
from cpmodel.system.tracebacks import is_theirs
from cpmodel.system.workers import Crash, Worker


def texts_of(source):
    return [statement.text.rstrip() for statement in split_statements("hw.py", source)]


def write_notebook(path, *sources):
    """A text cell comes first, so the code starts at cell 2."""
    cells = [{"cell_type": "markdown", "source": "# A title"}]
    cells += [{"cell_type": "code", "source": source} for source in sources]
    path.write_text(json.dumps({"cells": cells}))
    return str(path)


@pytest.mark.parametrize(
    "source",
    [
        "%pip install ortools\n!ls\nx = 1",
        "!echo it's (open\n%matplotlib inline\nx = 1",
        "!pip install a \\\n    b\nx = 1",
        "pip install ortools\nfiles = !ls\nx = 1",
        "if True:\n    !pip install ortools\nx = 1",
        "print?\n??print\nx = 1",
        "%%time\n\nx = 1",
        "\n%%capture out\nx = 1",
        "\n\n%time x = 1",
        "!ls\r\n\r\nx = 1",
        "  !ls\n\n  x = 1",
    ],
)
def test_what_only_ipython_knows_is_left_out_and_lines_keep_their_numbers(source):
    statements = split_statements("hw.py", source)
    exec("\n".join(statement.text for statement in statements), {})
    assert statements[-1] == Statement("hw.py", 3, "x = 1")


@pytest.mark.parametrize(
    "python", ["x = (7\n% 2\n!= 0)", "x = '''\n!ls\n%time y\n'''", "ls = 1; cd = ls", "def f(:"]
)
def test_python_that_looks_like_a_magic_is_kept(python):
    assert texts_of(f"!ls\n{python}") == ["pass", python]


@pytest.mark.parametrize("magic", ["%%bash", "%%writefile a.py", "%%timeit"])
def test_a_cell_whose_names_jupyter_would_not_keep_is_left_out(magic):
    assert texts_of(f"{magic}\nx = 1") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b'{"cells": [\n{"cell_ty', "its JSON fails at line 2"),
        (b"PK\x03\x04\xff\xfe\x80", "not a notebook"),
        (b"[1, 2]", "not a notebook"),
        (b'{"cells": [{"cell_type": "code", "source": 7}]}', "not a notebook"),
    ],
)
def test_a_damaged_notebook_is_refused_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "hw.ipynb"
    path.write_bytes(content)
    with pytest.raises(DamagedNotebook, match=cause):
        code_cells(path)


def value_in(path, name):
    """Running a script changes the process, so it gets one of its own."""
    with Worker() as worker:
        return worker.call(lambda: load_script(path, needed=[name])[name])


def test_a_cell_that_fails_does_not_stop_the_later_ones(tmp_path):
    (tmp_path / "data.txt").write_text("beside it")
    last = ["display(get_ipython())\n", "x = open('data.txt').read()"]
    path = write_notebook(tmp_path / "hw.ipynb", "1 / 0", "def f(:", "exit()", last)
    assert value_in(path, "x") == "beside it"


def test_a_cell_that_costs_a_needed_name_is_named_with_its_line(tmp_path):
    path = write_notebook(tmp_path / "hw.ipynb", "y = 0", "%pip list\nx = 1 / y")
    with pytest.raises(Crash, match=r"^hw\.ipynb, cell 3, line 2: ZeroDivisionError"):
        value_in(path, "x")


@pytest.mark.parametrize(
    "statements",
    [
        ["@cache\ndef f():\n    pass", "x = 1"],
        ["x = '''\ny = 1\n'''", "if x:\n    pass\nelse:\n    pass"],
        ["import os", "def f():\n    retur 1\n\n    pass", "x = 1"],
        ["def f():\n    pass", "The best score is: 7.", "x = 1"],
        ["x = (1,\n    2", "def f():\n    pass"],
        ["print 'a'", "x = 1", "y = 'never closed", "z = [\n1,\n]"],
    ],
)
def test_text_is_split_into_statements_even_around_syntax_errors(statements):
    assert texts_of("\n".join(statements)) == statements


@pytest.mark.parametrize("source", ["This is no Python.\n" * 5000, "x\0", "(" * 9999], ids=len)
def test_text_that_is_no_python_gives_few_statements(source):
    assert 1 <= len(texts_of(source)) < 30


@pytest.mark.parametrize(
    "content",
    [
        "x = 'José'".encode("utf-8-sig"),
        "x = 'José'".encode("utf-16"),
        "# coding: latin-1\nx = 'José'".encode("latin-1"),
        b"# Jos\xe9\r\nx = 'Jos\xc3\xa9'",
        b"from __future__ import annotations\ndef f(a: Missing): pass\nx = 'Jos\xc3\xa9'",
    ],
)
def test_a_file_runs_however_it_was_saved(tmp_path, content):
    (tmp_path / "hw.py").write_bytes(content)
    assert value_in(str(tmp_path / "hw.py"), "x") == "José"


@pytest.mark.parametrize(
    ("source", "defines"),
    [
        ("def build(): pass", True),
        ("if True:\n    def build(): pass", True),
        ("build = make_model", True),
        ("def build(:", True),
        ("from model import build", False),
        ("class Model:\n    def build(self): pass", False),
        ("def main():\n    build = 1", False),
        ("if __name__ == '__main__':\n    build = 1", False),
        ("'''\ndef build(): pass\n'''", False),
        ("def build_all(:", False),
    ],
)
def test_a_statement_defines_a_name_only_by_assigning_it_at_the_top_level(source, defines):
    assert Statement("hw.py", 1, source).defines("build") == defines


@pytest.mark.parametrize(
    ("file", "is_own"),
    [
        ("/home/ana/.local/lib/python3.12/site-packages/ortools/sat/python/cp_model.py", False),
        (r"C:\Users\ana\Python312\site-packages\ortools\sat\python\cp_model.py", False),
        ("/usr/lib/python3/dist-packages/pandas/core/frame.py", False),
        ("/home/ana/ortools/hw.py", True),
    ],
)
def test_a_library_is_never_taken_for_the_user_s_code_wherever_it_is_installed(file, is_own):
    assert is_theirs(file) == is_own
