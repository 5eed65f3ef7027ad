"""Styled text for the terminal, by way of rich, which knows its width, colours and characters.

rich is slow to import, so plain lines go through console.py alone.
"""

import errno
import sys

from rich.console import Console, RenderableType
from rich.text import Text

from cpmodel.output.console import writing_to

NARROWEST = 60  # columns; a table is no use in fewer
WIDEST_PARAGRAPH = 80


class Terminal(Console):
    """A rich console that raises an error for a closed pipe, as the rest of our output does."""

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")  # where rich would exit


# Nothing is taken as markup, so that names from files stay text.
console = Terminal(markup=False, emoji=False, highlight=False)

TO_ASCII = str.maketrans("┌┬┐├┼┤└┴┘─│·", "+++++++++-|.")


def show(*parts: RenderableType) -> None:
    """Print each part on lines of its own. The terminal wraps text, so that it can be copied."""
    # rich must do the writing: Windows' classic console knows no escape codes.
    with writing_to(sys.stdout), console:
        for part in parts:
            console.print(part, soft_wrap=isinstance(part, str | Text), crop=False)


def line_width() -> int:
    """Return the width that a table may have."""
    return max(console.width, NARROWEST)


def paragraph(text: str) -> Text:
    """Return prose that is wrapped to fit the terminal."""
    return Text(wrapped(text, console.width))


def wrapped(text: str, width: int) -> str:
    """Wrap prose between words. Unlike textwrap, this knows that 李 takes two columns."""
    lines = Text(text).wrap(console, min(width, WIDEST_PARAGRAPH))
    return "\n".join(line.plain.rstrip() for line in lines)


def in_colour() -> bool:
    """Return whether standard output shows colours."""
    return console.color_system is not None and not console.no_color


def drawable(characters: str) -> str:
    """Return these lines and dots, or ASCII in their place if the terminal has nothing else."""
    if console.options.ascii_only:
        return characters.translate(TO_ASCII)
    return characters
