"""The marking scheme: all that is the same for every hand-in."""

from dataclasses import dataclass
from pathlib import Path

from cpmodel.system.files import is_same_file


@dataclass(frozen=True)
class MarkingScheme:
    """The reference, the limits, and a scratch folder that lasts until the class is marked."""

    reference: str | None  # its path, or None for Target Sudoku
    seconds: float
    memory_mb: int
    scratch: Path
    # These two are filled in when the reference is read.
    problem: bytes = b""  # the checker's Problem, packed
    reference_code: tuple[str, ...] | None = None

    def is_reference(self, handin: str) -> bool:
        """Return whether the teacher named the reference itself, to check it against itself."""
        return self.reference is not None and is_same_file(handin, self.reference)
