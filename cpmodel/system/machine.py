"""A description of the machine, without which a timing means little."""

import os
import platform
import re
from pathlib import Path

CPU_INFO = Path("/proc/cpuinfo")

# As in "model name	: AMD EPYC 7B13".
MODEL_NAME = re.compile(r"model name\s*: (.*)")


def machine() -> str:
    """Describe the machine, as in "AMD EPYC 7B13, 2 CPUs, Linux x86_64"."""
    return f"{processor_name()}, {os.cpu_count()} CPUs, {platform.system()} {platform.machine()}"


def processor_name() -> str:
    """Return the processor's name. On Linux, `platform` gives only the architecture."""
    if CPU_INFO.exists():
        match = MODEL_NAME.search(CPU_INFO.read_text())
        if match:
            return match[1]
    return platform.processor() or "an unnamed processor"
