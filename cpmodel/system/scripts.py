"""Running a user's Python file or notebook, one top-level statement at a time.

The caller decides what a failed statement means. Running a script changes this process for good,
so do it in a process of its own.
"""

import __future__

import codecs
import linecache
import os
import sys
from collections.abc import Sequence
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from cpmodel.system.notebooks import code_cells, is_notebook
from cpmodel.system.statements import Statement, split_statements

CODE_SUFFIXES = (".py", ".ipynb")
MODULE_NAME = "users_script"  # anything but "__main__", so that a main block is left out


def is_code(path: str | Path) -> bool:
    return os.fspath(path).lower().endswith(CODE_SUFFIXES)


def read_sources(path: str | Path) -> dict[str, str]:
    """Return the text of a file, or of each cell, by name. Raises OSError or DamagedNotebook."""
    if is_notebook(path):
        return code_cells(path)
    content = Path(path).read_bytes()
    try:
        return {str(path): decode_source(content)}
    except (SyntaxError, UnicodeError):  # as from PowerShell's >, or an old editor on Windows
        encoding = "utf-16" if content.startswith(codecs.BOM_UTF16_LE) else "utf-8"
        return {str(path): content.decode(encoding, "replace")}


def remember_lines(file: str, statements: Sequence[Statement]) -> None:
    """Tell `traceback` and `inspect` the lines that are run, since a cell has no file to read."""
    lines: list[str] = []
    for statement in statements:
        above = statement.line - 1
        lines += ["\n"] * (above - len(lines))
        lines[above:] = [f"{line}\n" for line in statement.text.split("\n")]
    linecache.cache[file] = (0, None, lines, file)  # with no time of change, it is never stale


class Script:
    """A file or a notebook, ready to run as a module that can import the files beside it.

    With a `package`, it can use relative imports too. Raises OSError or DamagedNotebook.
    """

    def __init__(self, path: str, package: str = "") -> None:
        self.statements: list[Statement] = []
        for file, source in read_sources(path).items():
            statements = split_statements(file, source)
            remember_lines(file, statements)
            self.statements += statements

        module = ModuleType(MODULE_NAME)
        module.__file__ = path
        module.__package__ = package
        sys.modules[MODULE_NAME] = module  # where dataclasses and pickle look for it
        sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
        sys.argv = [path]
        os.environ["MPLBACKEND"] = "agg"  # or a chart would open a window, and wait there
        self.names: dict[str, Any] = vars(module)
        self.names["display"] = lambda *things, **options: None  # as Jupyter defines these two
        self.names["get_ipython"] = lambda: None
        self.future_flags = 0

    def run(self, statement: Statement) -> BaseException | None:
        """Run one statement, and return its error if it fails. A call of exit() is an error."""
        # The empty lines in front let its own lines keep their numbers.
        source = "\n" * (statement.line - 1) + statement.text
        try:
            code = compile(source, statement.file, "exec", self.future_flags)
            # `from __future__ import annotations` holds for the later statements too.
            self.future_flags |= code.co_flags & __future__.annotations.compiler_flag
            exec(code, self.names)
        except BaseException as error:
            return error
        return None


def load_script(path: str, needed: Sequence[str]) -> dict[str, Any]:
    """Run the file of a user's own solver, and return the names that it defines.

    A file must run to its end. A notebook seldom does, away from its author's machine, so a cell's
    error is raised only if that cell was the last to define a needed name.
    """
    script = Script(path)
    if is_notebook(path):
        os.chdir(os.path.dirname(os.path.abspath(path)))
    errors: dict[str, BaseException | None] = {}  # by file or cell
    lost: dict[str, BaseException | None] = {}  # by needed name
    for statement in script.statements:
        error = errors.get(statement.file) or script.run(statement)
        if error and not is_notebook(path):
            raise error
        errors[statement.file] = error
        for name in filter(statement.defines, needed):
            lost[name] = error
    for error in lost.values():
        if error:
            raise error
    return script.names
