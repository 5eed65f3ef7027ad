"""A comparison saved as one JSON object, so that it can be measured once and looked at often.

Every version of the format must go on opening, and tests/saved/ has a file of each:

1. The fields of Setup, and the rows.
2. Each solver also has `start_seconds`.

A key that a reader can do without needs no new version. loading.py lists those.
"""

import json
import math
import os

from cpmodel.comparing.measurements import Measurements
from cpmodel.system.files import write_whole

FORMAT = "cpmodel comparison"
FORMAT_VERSION = 2


def save_measurements(measured: Measurements, path: str | os.PathLike[str]) -> None:
    """Write the measurements to a file, whole or not at all."""
    setup = measured.setup
    data = {"format": FORMAT, "format_version": FORMAT_VERSION, **vars(setup)}
    del data["solvers"]  # which the format calls "entrants"
    data["entrants"] = [solver._asdict() for solver in setup.solvers]
    data["imports"] = {}  # the format has this key, but imports are not timed
    data["rows"] = [row._asdict() for row in measured.all_rows()]
    if setup.time_limit == math.inf:  # which JSON cannot write
        data["time_limit"] = None
    write_whole(path, json.dumps(data).encode() + b"\n")
