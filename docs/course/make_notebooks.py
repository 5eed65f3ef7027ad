"""Run each lesson in Jupyter's kernel, and save it as a notebook with its output.

`make notebooks` rebuilds them all. To rebuild only some, name their .py files as arguments.
"""

import base64
import io
import sys
import tempfile
from pathlib import Path

import jupytext
import matplotlib
import nbformat
import resvg_py
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from PIL import Image

COURSE = Path(__file__).resolve().parent
FONTS = Path(matplotlib.get_data_path()) / "fonts/ttf"  # so that every machine draws the same

# This is all of the metadata. What the kernel adds would tell of the machine that ran it.
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def make_notebook(lesson: Path) -> None:
    """Run a lesson, and write its notebook beside it. An error in any cell stops the build."""
    notebook = jupytext.read(lesson)

    with tempfile.TemporaryDirectory() as folder:
        # With no folder of installed kernels to look in, Jupyter uses the Python that runs this.
        specs = KernelSpecManager(kernel_dirs=[])
        kernel = AsyncKernelManager(kernel_spec_manager=specs, transport="ipc", ip=f"{folder}/ipc")
        client = NotebookClient(notebook, kernel, record_timing=False, coalesce_streams=True)
        client.execute(cleanup_kc=True, cwd=folder)

    notebook.metadata = nbformat.from_dict(METADATA)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"  # random ids would change in every build
        cell.metadata = {}
        if cell.cell_type == "code":
            tidy_outputs(cell)
    nbformat.validate(notebook)
    nbformat.write(notebook, lesson.with_suffix(".ipynb"))


def tidy_outputs(cell: nbformat.NotebookNode) -> None:
    """Drop the blanks that finished progress bars leave, and turn each picture into a PNG."""
    cell.outputs = [output for output in cell.outputs if output.get("data") != {"text/plain": ""}]
    for output in cell.outputs:
        if "image/svg+xml" in output.get("data", {}):
            output.data["image/png"] = as_png(output.data.pop("image/svg+xml"))


def as_png(svg: str) -> str:
    """Return a picture as a PNG file of 256 colours, in base 64.

    Code hosts strip or spoil SVG, and Jupyter hides it until the notebook is marked as trusted.
    """
    drawn = resvg_py.svg_to_bytes(
        svg,
        background="white",
        skip_system_fonts=True,
        font_dirs=[str(FONTS)],
        sans_serif_family="DejaVu Sans",
    )
    image = Image.open(io.BytesIO(drawn)).convert("RGB")
    file = io.BytesIO()
    image.quantize(256).save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:]]
    for lesson in named or sorted(COURSE.glob("[0-9]*.py")):
        print(lesson.name, flush=True)
        make_notebook(lesson)
