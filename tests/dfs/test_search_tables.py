"""The search's tables, against their definitions in words."""

from cpmodel.dfs import tables
from cpmodel.grid import BOXES, CELLS, COLUMNS, DIGITS, ROWS, UNITS_OF


def test_each_mask_has_its_size_and_its_largest_and_smallest_digit():
    for mask in tables.MASKS:
        digits = [digit for digit in DIGITS if mask & tables.MASK_OF[digit]]
        assert tables.SIZE[mask] == len(digits)
        assert tables.LARGEST[mask] == max(digits, default=0)
        assert tables.SMALLEST[mask] == min(digits, default=0)


def cells_of(triads):
    return {cell for triad in triads for cell in tables.TRIADS[triad]}


def test_a_triad_and_the_rest_make_up_a_line_and_a_box():
    lines = [set(line) for line in ROWS + COLUMNS]
    boxes = [set(box) for box in BOXES]
    assert len(set(tables.TRIADS)) == 54
    for triad in range(54):
        assert cells_of([triad, *tables.REST_OF_LINE[triad]]) in lines
        assert cells_of([triad, *tables.REST_OF_BOX[triad]]) in boxes


def test_each_of_the_324_rules_has_a_number_of_its_own():
    meanings = {}
    for cell in CELLS:
        for digit in DIGITS:
            rules = tables.RULES[9 * cell + digit - 1]
            said = [cell, *((unit, digit) for unit in UNITS_OF[cell])]
            for rule, meaning in zip(rules, said, strict=True):
                assert meanings.setdefault(rule, meaning) == meaning
    assert sorted(meanings) == list(range(324))
