"""Reading a notebook's code cells from its JSON, with no need of Jupyter."""

import json
import re
from pathlib import Path

# As in "hw1.ipynb, cell 3". Cells are counted from the top, text cells too, as editors count them.
CELL_NAME = re.compile(r"(?i).*\.ipynb, cell \d+")


class DamagedNotebook(Exception):
    """The file is not a notebook's JSON."""


def is_notebook(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".ipynb"


def code_cells(path: str | Path) -> dict[str, str]:
    """Return the text of each code cell, by the cell's name. Raises DamagedNotebook."""
    name = Path(path).name
    content = Path(path).read_bytes()
    if not content.strip():
        raise DamagedNotebook(f"{name} is empty")
    cells = {}
    try:
        for number, cell in enumerate(json.loads(content)["cells"], start=1):
            if cell["cell_type"] == "code":
                # The source is one string, or a list of lines.
                cells[f"{name}, cell {number}"] = "".join(cell["source"])
    except json.JSONDecodeError as error:
        raise DamagedNotebook(f"{name} is damaged: its JSON fails at line {error.lineno}") from None
    except (UnicodeError, LookupError, TypeError, RecursionError):
        raise DamagedNotebook(f"{name} is damaged: it is not a notebook's list of cells") from None
    return cells
