"""Imports point down the layers, and heavy libraries load only when they are wanted."""

import ast
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest
from support import ROOT

import cpmodel

LAYERS = [
    "__main__",
    "cli",
    "__init__",
    "course",
    "drawing",
    "marking",
    "checking",
    "comparing",
    "judging",
    "replay",
    "explaining",
    "generating",
    "exporting",
    "solving",
    "output",
    "cp",
    "dfs",
    "reading",
    "system",
    "result",
    "scoring",
    "legality",
    "grid",
    "errors",
]
# The floors inside a folder, from the top. A floor is a module or a sub-folder.
FLOORS = {
    "marking": """marking one_handin examining reference_file running logbook isolation guard
        privacy marks_file marks scheme finding""",
    "checking": "checker problem sudoku wording verdicts points intake model",
    "comparing": """compare loading results saving report measuring ratios times versions
        measurements""",
    "replay": "recording page pictures telling record tree",
}
MOST_FILES = 15  # in a folder, beside its __init__.py
PACKAGE = ROOT / "cpmodel"
SOURCES = sorted(PACKAGE.rglob("*.py"))


def layer(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


@cache
def nodes(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def imports(path):
    """Each as its parts, such as ["cpmodel", "grid", "CELLS"], wherever in the file it stands."""
    for node in nodes(path):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield alias.name.split(".")
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            for alias in node.names:
                yield [*node.module.split("."), alias.name]


def layers_used(path):
    used = {parts[1] for parts in imports(path) if parts[0] == "cpmodel"}
    return used - {"__version__"}


def names_used(path):
    """Every name that it imports or calls, such as "say" or "sys.exit"."""
    names = {parts[-1] for parts in imports(path)}
    for node in nodes(path):
        if isinstance(node, ast.Call):
            names.add(ast.unparse(node.func))
    return names


def test_imports_point_down_the_layers():
    for path in SOURCES:
        own_and_below = LAYERS[LAYERS.index(layer(path)) :]
        assert layers_used(path) <= set(own_and_below), path


@pytest.mark.parametrize("folder", FLOORS)
def test_imports_point_down_the_floors_of_a_folder(folder):
    floors = FLOORS[folder].split()
    for path in (PACKAGE / folder).rglob("*.py"):
        floor = path.relative_to(PACKAGE / folder).parts[0].removesuffix(".py")
        used = {parts[2] for parts in imports(path) if parts[:2] == ["cpmodel", folder]}
        allowed = [] if floor == "__init__" else floors[floors.index(floor) :]
        assert used <= set(allowed), path


def test_no_folder_is_crowded():
    files = [*SOURCES, *(ROOT / "tests").rglob("*.py")]
    sizes = Counter(path.parent for path in files if path.name != "__init__.py")
    assert [folder for folder, size in sizes.items() if size > MOST_FILES] == []


def test_the_checker_knows_sudoku_only_through_its_sudoku_folder():
    """Elsewhere, `cp` only loads and stops OR-Tools, and `solving` only reads a time limit."""
    general = {"cpmodel.cp", "cpmodel.cp.threads.InterruptibleSolver"}
    general.add("cpmodel.solving.solve.as_seconds")
    for path in (PACKAGE / "checking").rglob("*.py"):
        for parts in imports(path):
            if parts[0] == "cpmodel" and path.parent.name != "sudoku":
                is_general = parts[1] in ("checking", "system", "output", "errors")
                assert is_general or ".".join(parts) in general, path


def test_the_two_solvers_know_nothing_of_each_other():
    for path in (PACKAGE / "cp").glob("*.py"):
        assert "dfs" not in layers_used(path), path


def test_system_knows_nothing_of_sudoku():
    for path in (PACKAGE / "system").glob("*.py"):
        assert layers_used(path) <= {"system", "errors"}, path


def test_only_the_two_tables_of_lazy_imports_find_a_module_by_a_string():
    importing = {"import_module", "importlib.import_module", "__import__"}
    paths = [path for path in SOURCES if names_used(path) & importing]
    assert paths == [PACKAGE / "__init__.py", PACKAGE / "cli/__init__.py"]


def test_only_the_folders_that_model_import_or_tools():
    for path in SOURCES:
        if layer(path) not in ("cp", "solving", "checking", "marking", "course"):
            assert "ortools" not in {parts[0] for parts in imports(path)}, path


def test_only_the_commands_and_the_output_print_or_exit():
    printing = {"print", "sys.exit", "say", "tell", "warn", "show"}
    for path in SOURCES:
        if layer(path) not in ("__main__", "cli", "output"):
            assert not names_used(path) & printing, path


def test_no_two_classes_share_a_name():
    classes = Counter()
    for path in SOURCES:
        classes.update(node.name for node in nodes(path) if isinstance(node, ast.ClassDef))
    assert [name for name, count in classes.items() if count > 1] == []


def test_the_search_alone_loads_no_heavy_library():
    program = """
import sys, cpmodel.cli
cpmodel.cli.main(["solve", "--solver=dfs", "data/puzzle.txt"])
print({"ortools", "rich", "matplotlib", "numpy"} & set(sys.modules))
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert output == "2863\nset()\n"


def test_no_module_hides_a_public_name():
    assert not {layer(path) for path in SOURCES} & set(cpmodel.__all__)


def test_every_public_name_exists():
    for name in cpmodel.__all__:
        assert hasattr(cpmodel, name), name
    assert not hasattr(cpmodel, "no_such_name")


def test_cp_needs_no_import_of_its_own():
    program = "import cpmodel; cpmodel.cp.build_model"
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
