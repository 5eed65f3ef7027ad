"""What the charts share: matplotlib, the colours, axes of time, and saving a figure.

matplotlib is optional and slow to load, so import this module only when a chart is wanted. Figures
are made without pyplot, which would keep them alive and look for a screen.
"""

import copy
import io
import warnings
from typing import Any

try:
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.font_manager import fontManager, get_font
    from matplotlib.text import Text
except ImportError as error:
    advice = 'in the cpmodel folder, run: pip install -e ".[plot]"'
    raise ImportError(f"charts need matplotlib, which is the plot extra: {advice}") from error

from cpmodel.output.console import printable

# Charts take these two types from here, so that a missing matplotlib always gets the advice above.
__all__ = ["Axes", "Figure"]

# Two of Okabe and Ito's colours, which stay distinct to colour-blind readers.
BLUE = "#0072b2"
VERMILION = "#d55e00"

DOTS_PER_INCH = 200
FILE_SETTINGS: Any = {
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "cpmodel",  # so that the same figure gives the same file
    "pdf.fonttype": 42,  # TrueType, which publishers ask for
}
OWN_FONT = "DejaVu Sans"  # it comes with matplotlib
REGULAR_WEIGHT = 400


def chart_text(text: str) -> str:
    """Escape a user's text, since matplotlib reads what is between two dollars as mathematics."""
    return printable(text).replace("$", r"\$")


def time_label(seconds: float, _position: object) -> str:
    """Return the label of a tick on an axis of time. matplotlib passes the position too."""
    if seconds >= 1:
        return f"{seconds:g} s"
    return f"{1000 * seconds:g} ms"


def tidy(axes: Axes) -> None:
    """Replace the box around a chart with a faint grid, so that the data stands out."""
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)


def render(figure: Figure, kind: str) -> bytes:
    """Return the figure as the contents of a "png", "svg" or "pdf" file."""
    figure = copy.deepcopy(figure)  # drawing moves its parts a little, and the user may keep it
    metadata = None
    if kind == "svg":
        metadata = {"Date": None}
    else:  # only an SVG's viewer finds the fonts for itself
        add_fallback_fonts(figure)
    picture = io.BytesIO()
    with warnings.catch_warnings(), rc_context(FILE_SETTINGS):
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(picture, format=kind, dpi=DOTS_PER_INCH, metadata=metadata)
    return picture.getvalue()


def add_fallback_fonts(figure: Figure) -> None:
    """Take what matplotlib's own font lacks, such as Chinese, from another on the machine."""
    for label in figure.findobj(Text):
        text = label.get_text().replace("\n", "")
        if text.isascii():
            continue
        fallback = font_for(text)
        if fallback:
            label.set_fontfamily([OWN_FONT, fallback])


def font_for(text: str) -> str | None:
    """Return the name of the first regular font that has all of the text's characters."""
    for font in fontManager.ttflist:
        is_regular = font.weight == REGULAR_WEIGHT and font.style == "normal"
        # Last Resort has every character, but only as a box.
        if not is_regular or "Last Resort" in font.name:
            continue
        glyphs = get_font(font.fname)
        if all(glyphs.get_char_index(ord(character)) for character in text):
            return font.name
    return None
