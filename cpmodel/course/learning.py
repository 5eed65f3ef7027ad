"""Lesson 8's exercise: find the guesses that are to blame for a dead end.

The learnt clause says that those guesses cannot all hold. With one too few it is false, and could
cut off a solution. With one too many it is true, but rules out less than it might.
"""

from collections.abc import Iterable
from copy import deepcopy
from random import Random
from string import ascii_lowercase

from cpmodel.course.feedback import NotYet, StudentFunction, wrong_form

Reasons = dict[str, list[str]]  # the facts from which each was deduced: none, for a guess
DeadEnd = tuple[Reasons, list[str]]  # with the facts that cannot all hold

# These come first, since a student can take them in at a glance.
SMALL_DEAD_ENDS: list[DeadEnd] = [
    ({"a": [], "b": [], "c": ["a"]}, ["a", "c"]),
    ({"a": [], "b": [], "c": [], "d": ["a"], "e": ["c"]}, ["d", "e"]),
    ({"x": [], "y": [], "z": []}, ["z", "y"]),
    # Three facts may clash, and a fact's name may be more than one letter.
    ({"ann": [], "bob": [], "cat": [], "dev": []}, ["ann", "bob", "dev"]),
    # A guess may lie a long way back.
    ({"a": [], "b": ["a"], "c": ["b"], "d": ["c"], "e": ["d"], "f": ["e"], "z": []}, ["f", "z"]),
]
RANDOM_SIZES = range(4, 15)  # how many facts
CHANCE_OF_A_GUESS = 0.4


def check_blame(blame: StudentFunction) -> str:
    """Check the guesses that are blamed. Small cases come first, as they are easiest to follow."""
    random = Random(8)
    dead_ends = list(SMALL_DEAD_ENDS)
    for size in RANDOM_SIZES:
        dead_ends += [random_dead_end(size, random) for _ in range(3)]

    for reasons, clash in dead_ends:
        # Copies, since a right answer may use up the lists that it is given.
        returned = blame(deepcopy(reasons), list(clash))
        refuse_wrong_blame(reasons, clash, returned)
    return f"Just the guesses that are to blame, in all {len(dead_ends)} cases."


def refuse_wrong_blame(reasons: Reasons, clash: list[str], returned: object) -> None:
    """Raise NotYet unless `returned` is exactly the guesses that led to the clash."""
    wanted = "a set of facts, which are keys of `reasons`"
    if not isinstance(returned, Iterable):
        raise wrong_form(wanted, returned)
    blamed = set(returned)
    if not blamed <= set(reasons):
        raise wrong_form(wanted, returned)

    claim = f"For blame({reasons}, {clash}) you return {sorted(blamed)}"
    deduced = [fact for fact in blamed if reasons[fact]]
    if deduced:
        raise NotYet(f"{claim}. But {min(deduced)} is not a guess: follow its reasons back.")
    to_blame = guesses_behind(reasons, clash)
    missed = to_blame - blamed
    if missed:
        raise NotYet(f"{claim}, without {min(missed)}. That clause could cut off a solution.")
    innocent = blamed - to_blame
    if innocent:
        raise NotYet(f"{claim}. That is true, but weak: {min(innocent)} had no part in the clash.")


def guesses_behind(reasons: Reasons, clash: list[str]) -> set[str]:
    """Return the guesses that led to the clash. Each fact must come after its own reasons."""
    involved = set(clash)
    for fact in reversed(reasons):
        if fact in involved:
            involved.update(reasons[fact])
    return {fact for fact in involved if not reasons[fact]}


def random_dead_end(size: int, random: Random) -> DeadEnd:
    """Return a dead end with `size` facts. Each is a guess, or is deduced from earlier ones."""
    reasons: Reasons = {}
    for fact in ascii_lowercase[:size]:
        earlier = list(reasons)
        if not earlier or random.random() < CHANCE_OF_A_GUESS:
            reasons[fact] = []
        else:
            count = random.randint(1, min(3, len(earlier)))
            reasons[fact] = random.sample(earlier, count)
    return reasons, random.sample(list(reasons), random.randint(2, 3))
