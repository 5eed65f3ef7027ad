"""The progress line, which shows long work going on in a terminal or a notebook.

    / Solving [############............] 10/20  3 s

Quick work shows nothing. It is not rich's progress bar, which would have to be imported at once,
and to take over standard output.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from threading import Event, Thread
from time import monotonic
from typing import Any, Self

from cpmodel.output.console import draw_progress

QUIET_SECONDS = 0.7  # before the first frame
FRAME_SECONDS = 0.1
SPINNER = "|/-\\"
BAR_WIDTH = 24
USUAL_COLUMNS = 80


class Progress:
    """A progress line. Use it in a `with`, and add to `done` after each step.

    `count_steps` may be slow, so it is called only once the line appears, and in a thread.
    """

    def __init__(self, label: str, count_steps: Callable[[], int | None], shown: bool = True):
        self.label = label
        self.count_steps = count_steps
        self.done = 0
        self.total: int | None = None
        self.shown = shown and (on_terminal() or in_notebook())
        self.finished = Event()
        self.animation = Thread(target=self.animate, daemon=True)
        self.notebook_output: Any = None

    def __enter__(self) -> Self:
        if self.shown:
            self.animation.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.finished.set()
        if self.shown:
            self.animation.join()
            self.draw("")

    def animate(self) -> None:
        """Redraw the line until the work is finished. This runs in a thread."""
        started = monotonic()
        if self.finished.wait(QUIET_SECONDS):
            return
        Thread(target=self.find_total, daemon=True).start()
        for spinner in cycle(SPINNER):
            seconds = monotonic() - started
            self.draw(f"{spinner} {self.label} {self.steps()}{seconds:.0f} s")
            if self.finished.wait(FRAME_SECONDS):
                return

    def find_total(self) -> None:
        self.total = self.count_steps()

    def steps(self) -> str:
        """Return a bar if the number of steps is known, and otherwise a count."""
        if self.total and self.total > 1:
            filled = min(BAR_WIDTH, BAR_WIDTH * self.done // self.total)
            bar = "#" * filled + "." * (BAR_WIDTH - filled)
            return f"[{bar}] {self.done:,}/{self.total:,}  "
        if self.done:
            return f"{self.done:,} done  "
        return ""

    def draw(self, line: str) -> None:
        if in_notebook():
            self.draw_in_notebook(line)
            return
        with suppress(OSError):  # the terminal may have closed
            columns = os.get_terminal_size(sys.stderr.fileno()).columns or USUAL_COLUMNS
            draw_progress(line[: columns - 1])  # a line that wraps could not be erased

    def draw_in_notebook(self, line: str) -> None:
        """Update one output in place, since a notebook would save every printed frame."""
        from IPython.display import display

        content = {"text/plain": line}
        if self.notebook_output:
            self.notebook_output.update(content, raw=True)
        elif line:
            self.notebook_output = display(content, raw=True, display_id=True)


def on_terminal() -> bool:
    """Return whether standard error is a terminal that can redraw a line."""
    return sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def in_notebook() -> bool:
    return type(sys.stdout).__module__.startswith("ipykernel")
