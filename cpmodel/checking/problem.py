"""A problem: a reference and its instances, made ready for any number of models to be checked."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass

import cpmodel.cp  # noqa: F401 (it loads OR-Tools safely, before the modules below ask for it)
from cpmodel.checking.intake.building import Build, TimeGuard, file_of
from cpmodel.checking.sudoku.sudoku_messages import TargetMessages, VariantMessages
from cpmodel.checking.sudoku.sudoku_puzzles import target_samples, variant_samples
from cpmodel.checking.sudoku.target_sudoku import target_sudoku
from cpmodel.checking.verdicts.reference_sample import (
    REFERENCE_SECONDS,
    ReferenceFault,
    ReferenceSample,
    ReferenceSampler,
    ReferenceTooSlow,
    SearchPlan,
)
from cpmodel.checking.wording.messages import Messages
from cpmodel.errors import InputError

__all__ = ["Problem", "ReferenceFault", "prepare"]

# The work on instances that are too large to list is divided among them, so that two take no
# longer than one. It is never divided by more than MOST_SHARES, or each would get too little.
RANDOM_POINTS = 96
EXTREME_POINTS = 12
INDIRECT_RULES = 96
MOST_SHARES = 4
BREAKING_EFFORT = 0.2


@dataclass(frozen=True)
class Problem:
    """A reference's samples and all else that a check needs. It can be sent to another process."""

    samples: Sequence[ReferenceSample]  # one for each instance
    keeps_all: bool  # if not, a model may cut off legal solutions, so long as a best one stays
    messages: type[Messages]
    meaning: Build | None
    reference_file: str


def prepare(
    reference: Build | None,
    instances: object,
    keep: object,
    seconds: float,
    meaning: Build | None = None,
    time_guard: TimeGuard = nullcontext,
) -> Problem:
    """Sample the reference, given `check_model`'s arguments. A fault in them is an InputError."""
    check_arguments(keep, meaning, is_sudoku=reference is None or instances is None)

    messages = Messages
    if reference is None:
        messages = TargetMessages
    elif instances is None:
        messages = VariantMessages
    time_limit = max(seconds, REFERENCE_SECONDS)
    build = reference or target_sudoku
    sampler = ReferenceSampler(build, meaning, time_limit, time_guard)

    if instances is not None:
        samples = sample_instances(sampler, instances)
    elif reference is not None:
        samples = variant_samples(sampler, keeps_all=keep == "all")
    else:
        samples = target_samples()

    for number, sample in enumerate(samples, 1):
        if keep == "optimum" and sample.plan.solves and not sample.has_optimum:
            raise ReferenceTooSlow(f"instance {number}", time_limit)
    return Problem(samples, keep == "all", messages, meaning, file_of(build))


def check_arguments(keep: object, meaning: object, is_sudoku: bool) -> None:
    if keep not in ("all", "optimum"):
        raise InputError(f'keep is "all" or "optimum", not {keep!r}')
    if meaning is None:
        return
    if not callable(meaning):
        raise InputError("meaning must be a function of (model, decisions, *instance)")
    if is_sudoku:
        raise InputError("meaning needs a reference and instances")


def sample_instances(sampler: ReferenceSampler, instances: object) -> list[ReferenceSample]:
    """Sample the teacher's own instances. Some may have no solution, but not all of them."""
    instances = list(instances) if isinstance(instances, Iterable) else []
    if not instances:
        raise InputError("the reference's instances must be a list of one or more argument tuples")
    shares = min(len(instances), MOST_SHARES)
    plan = SearchPlan(
        random_points=RANDOM_POINTS // shares,
        extreme_points=EXTREME_POINTS // shares + 1,
        seeks_best_and_worst=True,
        breaking_effort=BREAKING_EFFORT,
        indirect_rules=INDIRECT_RULES // shares,
        solves=True,
    )

    samples = []
    for number, instance in enumerate(instances, 1):
        if not isinstance(instance, tuple | list):
            raise InputError(
                f"the reference's instance {number} must be a tuple of build's arguments. "
                "For one argument, write (argument,)"
            )
        samples.append(sampler.sample(tuple(instance), plan, f"instance {number}"))
    if not any(sample.costs for sample in samples):
        raise ReferenceFault("the reference has no solution on any instance")
    return samples
