"""The versions of the software, without which a timing means little."""

import platform
from importlib.metadata import version

from cpmodel import __version__
from cpmodel.dfs.solver import COMPILED


def versions() -> str:
    """Return the line that `cpmodel --version` prints, and that a comparison keeps."""
    dfs = "interpreted (install with a C compiler for full speed)"
    if COMPILED:
        dfs = "compiled"
    others = f"OR-Tools {version('ortools')}, Python {platform.python_version()}"
    return f"cpmodel {__version__}, {others}, DFS {dfs}"
