"""The check of a student's model against a reference, on many tiny instances and a few large ones.

An instance that is tiny has few solutions, so `check_model` can list them all in both models, and a
pass on it is a proof. But any one instance lets some wrong model through. If it has three machines,
a loop over `range(3)` is right for it. So the instances are generated at random, with every size
and count varied. A few more are written out, for mistakes that chance would seldom show.

No tiny instance can show a limit that was guessed, such as a makespan of at most 100. So each
problem ends with a few instances that have large numbers, or many items.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Any

from ortools.sat.python.cp_model import CpModel, IntVar

from cpmodel.checking.checker import check_model
from cpmodel.course.feedback import NotYet, StudentFunction, is_unwritten
from cpmodel.grid import EMPTY
from cpmodel.scoring import TARGET

Built = tuple[CpModel, list[IntVar]]  # a model, and its decisions
Instance = tuple[Any, ...]  # the arguments that it is built from
Pair = tuple[int, int]

INSTANCE_COUNT = 24
FIRST_FEW = 5


def generated(make: Callable[[Random], Instance], count: int = INSTANCE_COUNT) -> list[Instance]:
    """Return random instances, the same ones every time, so that no verdict changes by luck.

    The shortest come first, since the first instance that shows a mistake is the example.
    """
    instances = [make(Random(seed)) for seed in range(count)]
    return sorted(instances, key=lambda instance: len(repr(instance)))


@dataclass(frozen=True)
class ModelExercise:
    """An exercise, as the arguments of `check_model`. With none, it is Target Sudoku."""

    reference: StudentFunction | None = None
    instances: Sequence[Instance] | None = None
    keep: str = "all"
    meaning: StudentFunction | None = None

    def check(self, build: StudentFunction) -> str:
        """Check a student's model, and return the praise or raise NotYet.

        Most mistakes show on the first few instances, so those are tried alone at first. That
        spares a wait: a model that is far too loose is slow to check on every instance.
        """
        self.stop_if_unwritten(build)
        if self.instances and len(self.instances) > FIRST_FEW:
            self.check_on(build, self.instances[:FIRST_FEW])
        return self.check_on(build, self.instances)

    def check_on(self, build: StudentFunction, instances: Sequence[Instance] | None) -> str:
        diagnosis = check_model(
            build,
            reference=self.reference,
            instances=instances,
            keep=self.keep,
            meaning=self.meaning,
        )
        if not diagnosis:
            raise NotYet(str(diagnosis))
        return diagnosis.message

    def stop_if_unwritten(self, build: StudentFunction) -> None:
        """Raise the error of an exercise that is still blank, before any time is spent on it."""
        instance = self.instances[0] if self.instances else (EMPTY, TARGET)
        try:
            build(*deepcopy(instance))  # a copy, as it may sort or empty its lists
        except Exception as error:
            # Any other error is left for check_model, which meets it again and may explain it.
            if is_unwritten(error):
                raise


SUDOKU = ModelExercise()
