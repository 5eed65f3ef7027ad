"""What is running, and on what: a timing means little without it."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from cpmodel import __version__


def versions() -> str:
    from cpmodel.dfs.solver import COMPILED  # not sooner, since `compare` times this import

    dfs = "compiled" if COMPILED else "interpreted (install with a C compiler for full speed)"
    others = f"OR-Tools {version('ortools')}, Python {platform.python_version()}"
    return f"cpmodel {__version__}, {others}, DFS {dfs}"


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    processor = model[1] if model else platform.processor() or "an unnamed processor"
    return f"{processor}, {os.cpu_count()} CPUs, {platform.system()} {platform.machine()}"
