"""cpmodel replay writes the page or the picture that was asked for, and nothing else."""

import re

import pytest
from support import DATA, run

import cpmodel
from cpmodel.grid import to_line

(SMALL,) = cpmodel.generate(givens=36, seed=85)


def test_a_name_that_ends_in_svg_gets_the_picture(tmp_path):
    done = run("replay", to_line(SMALL), "--solver=dfs:ceiling", "-o", tmp_path / "tree.SVG")
    picture = cpmodel.draw(cpmodel.search_tree(SMALL, "dfs:ceiling"))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert (tmp_path / "tree.SVG").read_text(encoding="utf-8") == picture.svg


def test_the_page_uses_the_weights_and_needs_no_network(tmp_path):
    weights_file = DATA / "diagonals.weights"
    done = run("replay", "--weights", weights_file, "-o", tmp_path / "a.html", stdin=to_line(SMALL))
    assert done.returncode == 0
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    result = cpmodel.solve(SMALL, "dfs", cpmodel.read_weights(weights_file))
    assert f"Score {result.score}," in page
    assert set(re.findall(r"\w+://[^\"]*", page)) == {"http://www.w3.org/2000/svg"}


def test_a_search_that_is_stopped_is_written_with_a_warning(tmp_path):
    done = run("replay", "data/empty.txt", "--max-nodes=5", "-o", tmp_path / "a.html")
    assert done.returncode == 0
    assert "stopped after 5 nodes" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["puzzle.txt"], "-o"),
        (["puzzle.txt", "-o", "a.png"], ".html or .svg"),
        (["puzzle.txt", "-o", "a.svg", "--solver=cp"], "invalid choice: 'cp'"),
        (["puzzle.txt", "-o", "a.svg", "--max-nodes=20001"], "from 1 to 20000"),
        (["puzzle.txt", "-o", "missing/a.svg"], "missing/a.svg"),
        ([DATA / "collection.txt", "-o", "a.svg"], "a second puzzle"),
        (["puzzle.svg", "-o", "puzzle.svg"], "would replace an input"),
    ],
)
def test_replay_refuses_bad_arguments_and_writes_nothing(arguments, cause, tmp_path):
    for name in ("puzzle.txt", "puzzle.svg"):
        (tmp_path / name).write_text(to_line(SMALL))
    done = run("replay", *arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert cause in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [to_line(SMALL)] * 2
