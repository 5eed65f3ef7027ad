"""Each lesson's notebook has its source's cells, has been run, and can be read on a code host."""

import re
import runpy

import jupytext
import nbformat
import pytest
from course_support import COURSE, LESSONS, source
from support import posix_only, slow

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)


def notebook_of(lesson):
    return nbformat.read(lesson.with_suffix(".ipynb"), as_version=4)


def cells_in(notebook):
    return [(cell.cell_type, cell.source) for cell in notebook.cells]


def outputs_in(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_there_is_a_notebook_for_each_lesson_and_no_other():
    assert sorted(COURSE.glob("*.ipynb")) == [lesson.with_suffix(".ipynb") for lesson in LESSONS]


@each_lesson
def test_a_notebook_has_the_cells_of_its_source(lesson):
    assert cells_in(notebook_of(lesson)) == cells_in(jupytext.read(lesson)), "run: make notebooks"


@each_lesson
def test_a_notebook_was_run_from_top_to_bottom_with_no_error(lesson):
    notebook = notebook_of(lesson)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    for output in outputs_in(notebook):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"


@each_lesson
def test_a_notebook_holds_only_text_and_png_pictures(lesson):
    kinds = set()
    for output in outputs_in(notebook_of(lesson)):
        kinds.update(output.get("data", {}))
    draws = re.search(r"\bdraw\w*\(", source(lesson))
    assert kinds == ({"text/plain", "image/png"} if draws else set())


@each_lesson
def test_a_notebook_is_small_and_has_no_path_or_date(lesson):
    text = source(lesson.with_suffix(".ipynb"))
    assert len(text) < 200_000
    words = re.sub(r'"image/png": ".*"|https://\S+', "", text)
    assert not re.search(r"""[\s"'(]/\w+/|\b[A-Z]:\\\\|\d{4}-\d\d-\d\d|ipykernel""", words)


@slow
@posix_only
def test_building_a_notebook_twice_gives_the_same_file(tmp_path):
    make_notebook = runpy.run_path(str(COURSE / "make_notebooks.py"))["make_notebook"]
    lesson = tmp_path / "lesson.py"
    lesson.write_text("# %%\nimport cpmodel\n\nprint(6 * 7)\ncpmodel.draw('.' * 81)\n")
    make_notebook(lesson)
    first = notebook_of(lesson)
    make_notebook(lesson)
    assert notebook_of(lesson) == first
    printed, picture = outputs_in(first)
    assert printed.text == "42\n"
    assert picture.data["image/png"].startswith("iVBOR")  # a PNG's signature, in base 64
