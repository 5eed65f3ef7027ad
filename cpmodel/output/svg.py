"""The elements of SVG. Each function returns a piece of markup, and a picture joins them.

Styles are attributes and never CSS, which slide programs do not all read. Lengths are in pixels,
with x to the right and y downwards.
"""

from collections.abc import Iterable
from html import escape

from cpmodel.output import palette

# SVG places text by its baseline, which is so many font sizes below the middle of a digit.
BASELINE = 0.36

CHARACTER_WIDTH = 0.64  # in font sizes; that of a digit in a wide font

KEY_TEXT_SIZE = 14
KEY_LINE_HEIGHT = 26
KEY_SYMBOL_MIDDLE = 12  # from the left of an entry
KEY_TEXT_START = 30  # likewise
KEY_GAP = 16  # between two entries

KeyEntry = tuple[str, str]
"""The markup of a symbol, drawn about (0, 0), and its meaning in words."""


def element(tag: str, content: object = "", /, **attributes: object) -> str:
    """Return an element whose content is markup. In an attribute's name, _ means a hyphen.

    >>> element("path", d="M0 0H9", stroke_width=2 / 3)
    '<path d="M0 0H9" stroke-width="0.67"></path>'
    """
    written = ""
    for name, value in attributes.items():
        if isinstance(value, float):
            value = round(value, 2)
        written += f' {name.replace("_", "-")}="{value}"'
    return f"<{tag}{written}>{content}</{tag}>"


def document(parts: Iterable[str], width: float, height: float) -> str:
    """Return a whole picture, in which text is centred unless it says otherwise."""
    width = round(width)
    height = round(height)
    return element(
        "svg",
        "\n".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        font_family="sans-serif",
        text_anchor="middle",
    )


def card(parts: Iterable[str], width: float, height: float) -> str:
    """Return a whole picture with its own background, so that the theme does not matter."""
    paper = element("rect", width=round(width), height=round(height), rx=8, fill=palette.PAPER)
    return document([paper, *parts], width, height)


def moved(content: str, x: float, y: float, scale: float = 1) -> str:
    """Return the content with its (0, 0) moved to (x, y), so one drawing can serve anywhere."""
    transform = f"translate({x:.1f} {y:.1f})"
    if scale != 1:
        transform += f" scale({scale:.2f})"
    return element("g", content, transform=transform)


def text(
    words: object, x: float, y: float, size: float, ink: str = palette.INK, **attributes: object
) -> str:
    """Draw words whose middle is at the height y. They are escaped, so they stay text."""
    content = escape(str(words), quote=False)
    baseline = y + BASELINE * size
    return element("text", content, x=x, y=baseline, font_size=size, fill=ink, **attributes)


def text_width(words: str, size: float) -> float:
    """Return a width that holds the words in any usual font, since the reader's is unknown."""
    return size * CHARACTER_WIDTH * len(words)


def stroke(path: str, ink: str, width: float, **attributes: object) -> str:
    """Draw a line along a path, which is given in SVG's notation.

    M moves the pen, L draws a line, H and V draw one across and down, and q draws a curve.
    After a small letter the numbers are a step from where the pen is, and not a place.
    """
    return element("path", d=path, fill="none", stroke=ink, stroke_width=width, **attributes)


def key(entries: Iterable[KeyEntry], width: float) -> tuple[str, int]:
    """Lay out symbols and meanings in lines of this width. Return the markup and its height."""
    markup = ""
    height = 0
    x = 0.0
    for symbol, meaning in entries:
        entry_width = KEY_TEXT_START + text_width(meaning, KEY_TEXT_SIZE)
        if height == 0 or x + entry_width > width:  # start a line
            height += KEY_LINE_HEIGHT
            x = 0.0
        y = height - KEY_LINE_HEIGHT // 2
        markup += moved(symbol, x + KEY_SYMBOL_MIDDLE, y)
        markup += text(
            meaning, x + KEY_TEXT_START, y, KEY_TEXT_SIZE, palette.SOFT_INK, text_anchor="start"
        )
        x += entry_width + KEY_GAP
    return markup, height
