"""Which of a folder's files are read, in what order, and under what names."""

import pytest
from forms import LINE, ROWS
from support import run

import cpmodel
from cpmodel import InputError


def test_a_folder_gives_its_puzzle_files_in_natural_order(tmp_path):
    for name in ("10.in", "2.in", "2.out", ".hidden", "my.weights", "README.md"):
        (tmp_path / name).write_text(ROWS)
    (tmp_path / "3.txt").write_text(f"# two\n{LINE}\n{LINE}\n")
    (tmp_path / "4.txt").write_text("")
    (tmp_path / "inner").mkdir()

    records = list(cpmodel.read_puzzles(tmp_path))
    names = ["2.in", "3.txt:2", "3.txt:3", "4.txt", "10.in"]
    assert [record.name for record in records] == [str(tmp_path / name) for name in names]
    assert [record.name for record in records if record.error] == [str(tmp_path / "4.txt")]
    with pytest.raises(InputError, match="no puzzle files"):
        next(cpmodel.read_puzzles(tmp_path / "inner"))


@pytest.mark.parametrize("command", [["solve"], ["compare", "--repeats=1"]], ids=lambda c: c[0])
def test_a_judges_settings_are_no_puzzle(tmp_path, command):
    (tmp_path / "1.in").write_text(ROWS)
    (tmp_path / "1.out").write_text("2863\n")
    (tmp_path / "config.yaml").write_text("type: default\ntime: 2s\nmemory: 128m\n")
    done = run(*command, tmp_path, "--solver=dfs")
    assert done.returncode == 0
    assert "2863" in done.stdout
    assert "config" not in done.stderr
