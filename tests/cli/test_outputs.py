"""What the commands write: never over an input, and with one line if it cannot be done."""

import os
import resource
import shlex
import shutil
import subprocess

import pytest
from support import COMMAND, DATA, posix_only, slow

pytestmark = posix_only


@pytest.fixture
def shell(tmp_path):
    """Runs a line in a folder with p.txt and w.txt, with standard output buffered as usual."""
    shutil.copy(DATA / "puzzle.txt", tmp_path / "p.txt")
    shutil.copy(DATA / "diagonals.weights", tmp_path / "w.txt")
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}

    def shell(line, full=False):
        def no_room():
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

        line = line.replace("cpmodel", shlex.join(COMMAND))
        options = {"capture_output": True, "text": True, "preexec_fn": no_room if full else None}
        return subprocess.run(line, shell=True, cwd=tmp_path, env=env, timeout=100, **options)

    return shell


PLOTS_OVER_AN_INPUT = [
    "ln -s p.txt c.svg; cpmodel compare p.txt --plot c.svg",
    "ln -s w.txt c.svg; cpmodel compare p.txt --weights w.txt --plot c.svg",
    "cp p.txt 1.in; ln -s w.txt 1.out; ln -s w.txt c.svg; cpmodel compare 1.in --plot c.svg",
]


@pytest.mark.parametrize(
    "line",
    [
        "cpmodel export p.txt --weights w.txt --to lp -o w.txt",
        "cpmodel export - --to lp -o p.txt < p.txt",
        "ln p.txt hard; cpmodel export p.txt --to lp -o hard",
        "mkdir d; ln -s ../p.txt d/1.in; cpmodel export d --to lp -o p.txt",
        "cpmodel compare p.txt --save p.txt",
        "cpmodel compare --load w.txt --save w.txt",
        "ln -s w.txt mine.py; cpmodel compare p.txt --solver mine.py --save w.txt",
        *(pytest.param(line, marks=slow) for line in PLOTS_OVER_AN_INPUT),
    ],
)
def test_an_output_never_replaces_an_input(shell, tmp_path, line):
    done = shell(line)
    assert (done.returncode, done.stdout) == (2, "")
    assert "would replace an input" in done.stderr
    assert (tmp_path / "p.txt").read_text() == (DATA / "puzzle.txt").read_text()
    assert (tmp_path / "w.txt").read_text() == (DATA / "diagonals.weights").read_text()


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="needs /proc")
@pytest.mark.parametrize("process", ["self", pytest.param("$$", marks=slow)])
def test_a_link_to_an_open_stream_is_written_to(shell, tmp_path, process):
    export = "cpmodel export p.txt --to minizinc -o link"
    mode = ">" if process == "self" else ">>"
    shell(f"exec {mode} log; ln -s /proc/{process}/fd/1 link; echo before; {export}; echo after")
    lines = (tmp_path / "log").read_text().splitlines()
    assert (lines[0], lines[1][:15], lines[-1]) == ("before", "% Target Sudoku", "after")


@pytest.mark.parametrize(
    "redirection", [pytest.param(">&-", marks=slow), "> out"], ids=["closed", "full"]
)
@pytest.mark.parametrize(
    "command",
    ["solve p.txt --solver=dfs", "solve p.txt --solver=dfs --format=text", "generate", "--help"],
)
def test_a_failing_standard_output_gets_one_line_and_exit_code_2(shell, command, redirection):
    done = shell(f"cpmodel {command} {redirection}", full=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.startswith("cpmodel: standard output: ")


@pytest.mark.parametrize(
    "redirection", ["2>&-", pytest.param("2> errors", marks=slow)], ids=["closed", "full"]
)
def test_a_failing_standard_error_costs_nothing_else(shell, redirection):
    done = shell(f"cpmodel solve missing p.txt --solver=dfs {redirection}", full=True)
    assert (done.returncode, done.stdout) == (2, "error\n2863\n")
    done = shell(f"cpmodel solve p.txt --log {redirection}", full=True)
    assert (done.returncode, done.stdout) == (0, "2863\n")
