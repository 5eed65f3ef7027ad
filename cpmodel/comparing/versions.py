"""The versions of the software, without which a timing means little."""

import platform
from importlib.metadata import version

from cpmodel import __version__


def versions() -> str:
    """Return the line that `cpmodel --version` prints, and that a comparison keeps."""
    dfs = "interpreted (install with a C compiler for full speed)"
    if is_dfs_compiled():
        dfs = "compiled"
    others = f"OR-Tools {version('ortools')}, Python {platform.python_version()}"
    return f"cpmodel {__version__}, {others}, DFS {dfs}"


def is_dfs_compiled() -> bool:
    from cpmodel.dfs.solver import COMPILED  # not sooner, since a comparison times this import

    return COMPILED
