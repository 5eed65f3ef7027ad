"""The puzzles in lists and objects, at any depth.

A list of rows or of cells is a grid. Anything else is searched, member by member, and `records_in`
then decides which of its members' grids are puzzles:

    {"puzzle": P, "solution": S}     P: a member that is named as a solution is not searched
    {"cells": P, "fixed": MASK}      P: a mask is left out
    {"puzzle": P, "weights": W}      P, with W noted. Step 7 refuses it unless W is in use
    {"cells": P, "end": S}           P: S completes it
    {"puzzle": P, "so far": Q}       P: beside a named puzzle, Q is its state of play
    {"#1": P, "#2": "", "#3": R}     P, an error and R: a lost puzzle keeps its place
    {"cells": P, "box": REGIONS}     both, but as guesses. Step 7 will refuse the second
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from cpmodel.grid import Grid
from cpmodel.legality import count_repeats, is_completion
from cpmodel.reading.formats.one_line import LONE_SOLUTION, NO_PUZZLE, choose_puzzle, read_line
from cpmodel.reading.found import Fault, Found, record_of
from cpmodel.reading.notation.cells import MOST_REPEATS, START_OF_PUZZLE, CellRow, grid_from_rows
from cpmodel.reading.notation.fields import MISSING
from cpmodel.reading.notation.groups import Group, is_flat, is_grid, parse_group, row_cells
from cpmodel.reading.notation.roles import Role, letters_of, names_a_result, numbers_in, role_of
from cpmodel.reading.notation.spotting import FEWEST_CELLS, FEWEST_GIVENS, count_cells, grids_in


class Member:
    """An item of a group, with its name if it has one, and the records that were found in it."""

    def __init__(self, name: str, value: Group | str, records: list[Found]) -> None:
        self.name = name
        self.role = role_of(name)
        self.value = value
        self.records = records

    def grids(self) -> list[Grid]:
        return [found.outcome for found in self.records if not isinstance(found.outcome, Fault)]

    def is_single(self) -> bool:
        """Return whether the member can be one grid at most, and is not a collection."""
        return isinstance(self.value, str) or is_grid(self.value)


def read_brackets(text: str, line: int) -> list[Found]:
    """Return the records in the text of a list or an object, or one error if it has none."""
    try:
        group = parse_group(text, line)
        return records_in(group, line) or [read_as_puzzle(group, line)]
    except RecursionError:
        raise Fault("the brackets are nested too deep") from None


def records_in(value: Group | str, line: int) -> list[Found]:
    """Return the records in a value, or none if nothing in it looks like a grid.

    It works from the inside out. Each member is searched first, and then the rules below
    compare the members, in the order of the examples at the top of this file.
    """
    if isinstance(value, str):
        if grids_in(value):
            return [read_line(value, line)]
        return []
    if is_grid(value):
        return records_in_grid(value)

    members = searched_members(value)
    weights: tuple[float, ...] = ()
    if value.names:
        weights = own_weights(members)
        mark_guesses(members, has_solution=len(members) < len(value))
        members = without_masks([member for member in members if member.role is not Role.WEIGHTS])
    if are_puzzle_and_solution(members, in_list=not value.names):
        records = [puzzle_of_pair(members, value.line)]
    else:
        records = records_in_place(without_states_of_play(members), value.line)
    for found in records:
        found.weights = found.weights or weights
    return records


def records_in_grid(group: Group) -> list[Found]:
    """Return the list's record, or none if it has too few cells, as a list of tags has."""
    found = record_of(group.line, read_grid_list, group)
    if isinstance(found.outcome, Fault):
        cells = sum(count_cells(row_cells(item)) for item in group)
        if cells < FEWEST_CELLS:
            return []
    return [found]


def read_grid_list(items: Sequence[Any]) -> Grid:
    """Return the grid in a list of 81 cells, or of nine rows that are lists or strings."""
    if is_flat(items):
        items = [items]
    # Only a Group knows its line.
    rows = [CellRow(getattr(item, "line", 0), row_cells(item)) for item in items]
    return grid_from_rows(rows)


def searched_members(group: Group) -> list[Member]:
    """Return the group's members, except its solutions, each with the records in it."""
    members = []
    for name, item in group.members():
        role = role_of(name)
        if role is Role.WEIGHTS:
            members.append(Member(name, item, []))
        elif role is not Role.SOLUTION or holds_both(item):
            members.append(Member(name, item, records_in(item, group.line)))
    return members


def own_weights(members: list[Member]) -> tuple[float, ...]:
    """Return the weights in a member, or in an object of settings that stands beside a puzzle."""
    for member in members:
        weights: tuple[float, ...] = ()
        if member.role is Role.WEIGHTS:
            weights = numbers_in(str(member.value))
        elif not member.records and isinstance(member.value, Group) and member.value.names:
            weights = own_weights([Member(*named, []) for named in member.value.members()])
        if weights:
            return weights
    return ()


def holds_both(value: Group | str) -> bool:
    """Return whether a value has puzzles with their solutions, as `"solved": [{…}]` may have."""
    if isinstance(value, str) or not value:
        return False
    roles = [role_of(name) for name in value.names.values()]
    return (Role.PUZZLE in roles and Role.SOLUTION in roles) or holds_both(value[0])


def mark_guesses(members: list[Member], has_solution: bool) -> None:
    """Note on each grid in an object whether it is named as the puzzle, or only guessed to be.

    What an object further in has settled stays. A list settles nothing: like the lines of a
    file, each of its items is a record of its own.
    """
    named = [member for member in members if member.role is Role.PUZZLE]
    # In {"puzzle": null, "givens": MASK}, even a fitting name is not enough.
    is_named_one_lost = any(map(may_have_lost_grid, named))
    rivals = [member for member in members if member.records or may_have_lost_grid(member)]
    has_rival = bool(named) or has_solution or len(rivals) > 1
    for member in rivals:
        for found in member.records:
            if member.role is Role.PUZZLE and not is_named_one_lost:
                found.title = member.name
            elif not found.title:
                found.is_guess |= has_rival


def may_have_lost_grid(member: Member) -> bool:
    """Return whether the member is empty or the start of a grid, unlike an id or a level."""
    if member.records or member.role is Role.WEIGHTS:
        return False
    value = member.value
    if isinstance(value, Group):
        return is_grid(value)
    return not value or bool(MISSING.fullmatch(value) or START_OF_PUZZLE.match(value))


def without_masks(members: list[Member]) -> list[Member]:
    """Return the members without their masks and weights, unless there is no other grid."""
    others = [member for member in members if not is_mask(member)]
    if any(member.records for member in others):
        return others
    return members


def is_mask(member: Member) -> bool:
    """Return whether the member is a grid of only zeros, and more ones than a puzzle can hold."""
    has_a_mask = any(max(grid) == 1 and sum(grid) > 9 for grid in member.grids())
    return has_a_mask and member.is_single()


def are_puzzle_and_solution(members: list[Member], in_list: bool) -> bool:
    """Return whether the members have one full grid and, at most, its puzzle or a damaged grid."""
    holders = [member for member in members if member.records]
    if len(holders) > 2:
        return False
    # A blank is 0, so a puzzle sorts before its completion.
    grids = sorted(chain(*map(Member.grids, holders)))
    if not grids or 0 in grids[-1] or not all(map(Member.is_single, holders)):
        return False
    if len(grids) == 1:
        return True
    puzzle, solution = grids
    if in_list and members[0].grids() == [puzzle]:
        return False  # step 7 will leave out the solution, and count it
    most_blanks = 81 - FEWEST_GIVENS if in_list else 81
    return 0 < puzzle.count(0) <= most_blanks and is_completion(solution, puzzle)


def puzzle_of_pair(members: list[Member], line: int) -> Found:
    """Return the one record that a full grid and whatever is beside it make."""
    records = [found for member in members for found in member.records]
    outcomes = [found.outcome for found in records]
    may_be_solution = any(map(suggests_lost_puzzle, members))
    chosen = record_of(line, choose_puzzle, outcomes, may_be_solution)
    if chosen.outcome in outcomes:
        chosen = records[outcomes.index(chosen.outcome)]
        chosen.line = line
    return chosen


def suggests_lost_puzzle(member: Member) -> bool:
    """Return whether the member is named as a result, or has no grid where one is expected."""
    if member.records:
        return names_a_result(member.name)
    if isinstance(member.value, str) and member.value.isdigit():
        return False  # an id, or a count such as `"clues": 81`
    return member.role is not Role.OTHER or not member.name


def without_states_of_play(members: list[Member]) -> list[Member]:
    """Return the members without any single grid that stands beside a named puzzle.

    Such a grid is the puzzle's state of play, or the like.
    A collection stays, and so does a grid that is plainly another puzzle.
    """
    named = [member for member in members if member.role is not Role.OTHER and member.records]
    if not named:
        return members
    puzzles = [grid for member in named for grid in member.grids()]
    return [member for member in members if holds_a_puzzle(member, puzzles)]


def holds_a_puzzle(member: Member, puzzles: list[Grid]) -> bool:
    """Return whether it is named, or adds to the named `puzzles`, as `"hard"` may to `"grid"`."""
    grids = member.grids()
    if member.role is not Role.OTHER or (grids and not member.is_single()):
        return True
    if not grids:
        return False
    return bool(puzzles) and all(is_other_puzzle(grids[0], puzzle) for puzzle in puzzles)


def is_other_puzzle(grid: Grid, puzzle: Grid) -> bool:
    """Return whether the grid is a puzzle, perhaps mistyped, that contradicts this one."""
    if 0 not in grid or max(grid) <= 1:
        return False
    contradicts = any(digit and given and digit != given for digit, given in zip(grid, puzzle))
    return contradicts and count_repeats(grid) <= MOST_REPEATS


def records_in_place(members: list[Member], line: int) -> list[Found]:
    """Return the members' records, with an error for each similar member that has none."""
    traits_of_holders: set[str] = set()
    if not all(member.records for member in members):
        for member in members:
            if member.records:
                traits_of_holders |= traits(member)

    records = []
    for member in members:
        if member.records:
            records += member.records
        elif traits(member) & traits_of_holders:
            records.append(read_as_puzzle(member.value, line))
    return records


def traits(member: Member) -> set[str]:
    """Return what the member shares with similar ones: its name's letters, and its known keys.

    So `"#2"` is like `"#1"`, and all the items of a list are alike, since none has a name.
    """
    shared = {letters_of(member.name)}
    if isinstance(member.value, Group):
        for key in member.value.names.values():
            if role_of(key) is not Role.OTHER:
                shared.add(f".{key}")  # the dot keeps it apart from a name
    return shared


def read_as_puzzle(value: Group | str, line: int) -> Found:
    """Read a value that should be a puzzle, though `records_in` found none, to learn its fault."""
    if isinstance(value, str):
        return read_line(value, line)
    if is_grid(value):
        return record_of(value.line, read_grid_list, value)
    item_of_role = {role_of(name): item for name, item in value.members()}
    puzzle = item_of_role.get(Role.PUZZLE)
    if isinstance(puzzle, Group):
        return read_as_puzzle(puzzle, line)
    if Role.SOLUTION in item_of_role:
        return Found(value.line, Fault(LONE_SOLUTION))
    return Found(value.line, Fault(NO_PUZZLE))
