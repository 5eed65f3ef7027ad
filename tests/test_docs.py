"""The docs' commands and samples run as written, and so does the benchmark."""

import doctest
import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from support import ROOT, example, needs_compiled, posix_only, run, slow

import cpmodel
from cpmodel.checking.model.diagnosis import Mistake
from cpmodel.cli import COMMANDS

PAGES = [
    *sorted(ROOT.glob("*.md")),
    ROOT / "data/README.md",
    *sorted((ROOT / "docs").rglob("*.md")),
]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, *languages):
    found = re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", text(page))
    return [block for language, block in found if language in languages]


def pages_with(*languages):
    pages = [page for page in PAGES if blocks(page, *languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy to work in, with this Python's commands on the path."""
    for folder in ("data", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "README.md", tmp_path)
    (tmp_path / "bin").mkdir()
    for name, module in (("python", ""), ("cpmodel", "-m cpmodel")):
        (tmp_path / "bin" / name).write_text(
            f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {module} "$@"\n'
        )
        (tmp_path / "bin" / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def steady(output):
    """Without what differs between machines: times, nodes, and so column widths."""
    return re.sub(r"[\d.]+ m?s\b( +[\d,]+\b(?![.\d]| m?s\b))?|\d+ MB|─{20,}", "_", output)


@slow
@posix_only
@pages_with("console")
def test_a_page_s_commands_print_what_it_shows(page, checkout):
    missing = set()
    for block in blocks(page, "console"):
        for command, expected in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
            if command.split()[0] in ("cbc", "minizinc") and not shutil.which(command.split()[0]):
                missing.add(command.split()[0])
                continue
            done = subprocess.run(
                command,
                shell=True,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            same = doctest.OutputChecker().check_output(
                steady(expected), steady(done.stdout), flags
            )
            assert same, f"$ {command}\n{done.stdout}"
            assert (done.returncode == 0) != bool(re.search(r"(?m)^(WA|error$)", expected)), command
    if missing:
        pytest.skip(f"the other commands ran, but not those that need {missing}")


@slow
@pages_with("pycon", "python")
def test_a_page_s_python_samples_run_as_written(page, checkout):
    names = {}
    for block in blocks(page, "pycon", "python"):
        if block.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs
        else:
            exec(block, names)


@pytest.mark.parametrize("package", [cpmodel, cpmodel.cp], ids=lambda package: package.__name__)
def test_the_examples_in_docstrings_run_as_written(package):
    for name in package.__all__:
        function = getattr(package, name)
        if inspect.isfunction(function):
            assert function.__doc__, name
            for test in doctest.DocTestFinder().find(function, globs=dict(function.__globals__)):
                assert not doctest.DocTestRunner().run(test).failed


def test_the_readme_shows_the_model_that_is_solved(monkeypatch):
    def without_names(model):
        return re.sub(r" *name: .*\n", "", str(model.proto))

    monkeypatch.chdir(ROOT)
    names = {}
    exec(blocks("README.md", "python")[0], names)
    model, _ = cpmodel.cp.build_model(example("puzzle")[0])
    assert without_names(names["model"]) == without_names(model)


def test_the_input_examples_are_one_puzzle():
    assert [cpmodel.parse(block) for block in blocks("docs/input.md", "text")] == [
        example("puzzle")[0]
    ] * 7


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def test_every_link_in_the_docs_leads_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text(page)):
            path = page.parent / target if target else page
            assert path.exists(), (page, target)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", text(path))
                assert anchor in map(anchor_of, headings), (page, anchor)


def test_the_manual_has_every_public_name_and_flag():
    for name in [*cpmodel.__all__, *Mistake]:
        assert re.search(rf"[`.]{name}\b", text("docs/python.md")), name
    (synopsis,) = blocks("docs/commands.md", "")
    for command, usage in zip(COMMANDS, re.split(r"\n(?=\w)", synopsis), strict=True):
        flags = re.findall(r"(?m)^  (--?[a-z-]+)", run(command, "--help").stdout)
        assert {"-h", *re.findall(r"(?<![\w-])--?[a-z][a-z-]*", usage)} == set(flags)


@slow
@posix_only
@needs_compiled
def test_the_benchmark_rewrites_its_own_figures(checkout):
    page = checkout / "docs/performance.md"
    page.write_text(
        "Kept.\n<!-- worst -->\nstale\n<!-- end -->\n<!-- sets -->\nkept\n<!-- end -->\n"
    )
    subprocess.run(
        [sys.executable, ROOT / "bench/measure.py", "--quick", "--docs=docs"], check=True
    )
    assert re.fullmatch(
        r"(?s)Kept.\n<!-- worst -->\n\| puzzle .*\|\n<!-- end -->\n<!-- sets -->\nkept\n.*",
        page.read_text(),
    )
