r"""The reader's regular expressions: all verbose, and each compiled on its first use.

The reader has dozens, and most inputs need only a few. To compile them all would add a tenth to
the time that the package takes to import.

Verbose means that spaces and `# comments` in a pattern are ignored. A real space is written
`[ ]`, and a real # is written `\#`. Less common notation that the patterns use:

    a*+  a++         as a* and a+, but they never give back what they took. So a long line
                     that does not match fails at once, and is not tried in every way
    (?=a)  (?!a)     `a` must come next, or must not. Nothing is taken
    (?<=a) (?<!a)    the same, of what came just before
    (?i:a)           `a` in either case
    (?P<name>a)      what `a` matched can be had as match["name"]
"""

import re
from typing import cast


class LazyPattern:
    """A stand-in for a compiled pattern, which compiles its source only when it is needed."""

    def __init__(self, source: str) -> None:
        self.pattern = source

    def __getattr__(self, name: str) -> object:
        """Return a method of the compiled pattern, such as `match`, and keep it for next time."""
        setattr(self, name, getattr(re.compile(self.pattern, re.VERBOSE), name))
        return getattr(self, name)


def pattern(source: str) -> re.Pattern[str]:
    """Return what `re.compile(source, re.VERBOSE)` does, but put off the work until it is used."""
    return cast(re.Pattern[str], LazyPattern(source))
