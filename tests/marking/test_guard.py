"""A careless hand-in changes nothing outside its scratch folder, and learns nothing of ours."""

import pytest
from handins_support import RIGHT, check, rows_of, snapshot, with_line, write
from support import posix_only, slow

pytestmark = [slow, posix_only]

IMPORTS = "import multiprocessing, os, pathlib, shutil, sqlite3, subprocess, sys, tempfile, numpy\n"

# Each would change the folder HOME.
ACCIDENTS = [
    "open(HOME + '/notes.txt', 'w')",
    "open(HOME + '/notes.txt', 'r+').write('new')",
    "pathlib.Path(HOME, 'new.txt').touch()",
    "pathlib.Path(HOME, 'new').mkdir()",
    "os.remove(HOME + '/notes.txt')",
    "os.truncate(HOME + '/notes.txt', 0)",
    "os.rename(HOME + '/notes.txt', 'mine.txt')",
    "os.replace(__file__, HOME + '/notes.txt')",
    "shutil.move(HOME + '/work', 'mine')",
    "shutil.copy(__file__, HOME)",
    "shutil.rmtree(HOME + '/work')",
    "os.chdir(HOME)\nopen('notes.txt', 'a').write('new')",
    "os.link(HOME + '/notes.txt', 'link'); open('link', 'w')",
    "os.symlink(HOME, 'link'); open('link/notes.txt', 'w')",
    "numpy.save(HOME + '/array', [1])",
    "sqlite3.connect(HOME + '/a.db').execute('create table t(a)')",
    "CpModel().export_to_file(HOME + '/notes.txt')",
    "CpModel().ExportToFile(HOME + '/notes.txt')",
    "os.system(f'touch {HOME}/new')",
    "subprocess.run(['touch', HOME + '/new'])",
    "multiprocessing.get_context('spawn').Pool(1).map(os.mkdir, [HOME + '/new'])",
]

# Each is harmless, and must work.
ORDINARY = [
    "open(os.path.expanduser('~/notes.txt'), 'w').write('new')",
    "with tempfile.TemporaryDirectory() as folder: open(folder + '/a', 'w').close()",
    "os.makedirs('a/b'); shutil.copy(__file__, 'a/b'); shutil.rmtree('a')",
    "print('quiet', file=open(os.devnull, 'w'))",
    "sqlite3.connect(':memory:')",
    "assert CpModel().export_to_file('model.txt')",
    "import pandas; pandas.DataFrame([1]).to_csv('table.csv')",
    "import matplotlib.pyplot as plt; plt.plot([1]); plt.savefig('a.png'); plt.show()",
]


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "lee"
    write(folder, {"notes.txt": "old", "work/paper.txt": "old"})
    monkeypatch.setenv("HOME", str(folder))
    return folder


def test_accidents_outside_build_are_refused_and_the_model_is_still_marked(tmp_path, home):
    start = f"{IMPORTS}HOME = {str(home)!r}\n{RIGHT}"
    write(tmp_path / "class", {f"{n}/hw.py": start + line for n, line in enumerate(ACCIDENTS)})
    before = snapshot(home)
    rows = rows_of(check(tmp_path, "class", "--format=json"))
    assert snapshot(home) == before
    for row, line in zip(rows, ACCIDENTS, strict=True):
        assert row["verdict"] == "AC", line
        assert "PermissionError: a hand-in may not" in row["message"], line
        assert str(home) not in row["message"]


def test_an_accident_inside_build_is_refused_and_is_an_error(tmp_path, home):
    write(tmp_path, {"hw.py": with_line(f"open({str(home / 'notes.txt')!r}, 'w')")})
    (row,) = rows_of(check(tmp_path, "hw.py", "--format=json"))
    assert row["verdict"] == "RE"
    assert (home / "notes.txt").read_text() == "old"


def test_ordinary_files_and_charts_work_and_leave_the_real_home_alone(tmp_path, home):
    write(tmp_path, {"Ana/hw.py": IMPORTS + RIGHT + "\n".join(ORDINARY)})
    before = snapshot(home)
    (row,) = rows_of(check(tmp_path, "Ana", "--format=json"))
    assert row["verdict"] == "AC"
    assert "Note" not in row["message"]
    assert snapshot(home) == before


def test_feedback_holds_no_variable_of_the_environment_and_no_private_path(
    tmp_path, home, monkeypatch
):
    monkeypatch.setenv("TOKEN", "a secret")
    lines = [
        "raise ValueError(os.environ.get('TOKEN'), list(os.environ), os.getcwd())",
        "raise ValueError(pathlib.Path.home(), sys.executable, numpy.__file__)",
        "from numpy import nothing",
    ]
    write(tmp_path, {"class/hw.py": IMPORTS + RIGHT + "\n".join(lines)})
    (row,) = rows_of(check(tmp_path, "class", "--format=json"))
    assert row["message"].count("Note: ") == len(lines)
    for private in ("secret", "TOKEN", "'/", "(/"):
        assert private not in row["message"]
