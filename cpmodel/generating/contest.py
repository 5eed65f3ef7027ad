"""Puzzles like the contest's: as hard as its hardest, and no harder.

Its 20 cases have 30, 26 or 24 givens, and at most some 47,000 completions. Random puzzles with 24
givens often have far more, and counting them is slow. So each case is made from a pattern that has
been counted, by changes that cannot add a completion: renaming digits, shuffling rows and columns,
and adding givens.
"""

import math
from collections.abc import Iterator
from random import Random

from cpmodel.grid import CELLS, DIGITS, Grid, keep_only

FEWEST_GIVENS = 24
MOST_GIVENS = 30

# The givens of each fifth of the contest's cases, from the easiest to the hardest.
GIVENS_BY_FIFTH = (30, 30, 26, 26, 24)

GIVEN_SYMBOLS = "123456789"
BLANK_SYMBOLS = "abcdefghi"

# Puzzles with 24 givens, each with its number of completions. The letters a to i are the blanks,
# and stand for the digits 1 to 9 of one completion. They were hill-climbed from random ones, so
# that dfs:fewest and dfs:classic need no more nodes than on the contest's hardest, while filling
# the blanks in reading order, which fails the contest too, needs 300 million or so.
PATTERNS = (
    "ifc7aedhbdbaihfgce578dc2fiac4gbei8afhibfdacegaefhg3i24b3d5fha7ifae39724878i1bd56c",  # 46,528
    "a43ifhe2ghegabdicfbifc7edah68aedibgc3gi8abfed4befcga899a4bhc7fee32gi6841gfh4ea392",  # 46,408
    "hdgfbaei3bai5cdhg66cehgidbaai62dcgehce2g1h649d7h95f3abe64ah2ic7ib3dfgah5gha3i5b6d",  # 46,356
    "6gchdeaib5ibcag6dh8adfbi7cegbhdia3e6d5fg3b81iicae86db7cdg9eh2faahibf457c265ag39hd",  # 45,964
    "fca9ebdg8bhefdgi1ci4g3h1bfe4icg1hfebaebdifc8ggfh52314ieadbg98cf8bf1c57i4cg9hfde21",  # 44,790
    "e1g2h6i3difbd53aghcdhg9abf5hcafbd5igdgehcifbafbi51gh4325c9dhgaf7h4afbc5i1if3g5d82",  # 44,082
    "idg3haebfabcdefigh6heibgdc1h51gdicfbdcf2a8gi5gi2fc51h431hegbf4i27916dhe356d8icbag",  # 43,982
    "dgbicfahec8ebadigfiafgehb4c8b7dfeca9eca89gdfbf9dc217e8bfha735i4gei6dbh31143eh9fb7",  # 43,320
    "cfebiahgd8gadec6i2bi4fghcaefaghdieb3ie8acbd6743befg9815diga6bchahf32574igbcih4156",  # 43,176
    "gedibf1hc6ic7ahebdba8cedif787efdc2aidfibhagce3baei76d8idfhg2c5a1c7dfeh9b58b1c9476",  # 43,094
    "acbdifeh7hdegab96c9fghecd1bd7ifcabehb5cihdf71f1hb7ecd9eh6a2ig3d7bd3fha9eci15478b6",  # 42,813
    "f8daeb7i3eai3fg2hdcgbhd9aefaifbcde7hhdgfaeicbbecg9h64a9b84gacfed659238aggc15hf429",  # 41,852
    "ehd7bfa93cba9h4egffigecadbhdf9aec7hbac8dgbf597ebf9hcadiacbf7hd52g68d59cah4eca9267",  # 41,711
    "gcfe8adib8ibcdgfaeadei2f8g34fahec9b7eg8f9bacd9bcagde6hb8dg69ceafa74ceb893e92ah74f",  # 41,342
    "ci6abdgehgeh36iadbbadghefici32feghada6ghdc9bedh5ia2c76e7c2ihd616di53abhgh21d76e39",  # 41,298
    "ehbaicgf4fcgdbhiaea4ige6cbhh9dfae2cgc2fh7dae9geabci8d6d7e3h1fi2i18e62d7cb63i4g58a",  # 40,318
)


def contest_mix(count: int) -> Iterator[int]:
    """Yield each case's number of givens, in the contest's shares of 2:2:1, the hardest last."""
    for case in range(1, count + 1):
        # Rounded up, so that the last case is in the last fifth, however few there are.
        fifth = math.ceil(5 * case / count)
        yield GIVENS_BY_FIFTH[fifth - 1]


def contest(givens: int, random: Random) -> Grid:
    """Return a puzzle with this many givens, made from a pattern by renaming and shuffling."""
    pattern = random.choice(PATTERNS)
    if givens > FEWEST_GIVENS:  # the hardest keep their layout, and with it their cost
        pattern = rearranged(pattern, random)

    # Rename the digits. A letter stands for a digit, so the two get the same new name.
    new_digits = random.sample(DIGITS, 9)
    renamed = dict(zip(GIVEN_SYMBOLS, new_digits)) | dict(zip(BLANK_SYMBOLS, new_digits))
    completion = tuple(renamed[symbol] for symbol in pattern)

    # Only letters may be blank. Those that are not chosen become the extra givens.
    letters = [cell for cell in CELLS if pattern[cell] in BLANK_SYMBOLS]
    blanks = random.sample(letters, len(CELLS) - givens)
    return keep_only(completion, set(CELLS) - set(blanks))


def rearranged(pattern: str, random: Random) -> str:
    """Return the pattern with its rows and columns in another order, and perhaps transposed."""
    # How far through the pattern a step to the right leads, and a step down. To swap the two is
    # to swap rows with columns.
    across, down = random.choice([(1, 9), (9, 1)])
    rows = shuffled_lines(random)
    columns = shuffled_lines(random)
    symbols = [pattern[down * row + across * column] for row in rows for column in columns]
    return "".join(symbols)


def shuffled_lines(random: Random) -> list[int]:
    """Return an order for the rows, or for the columns, that keeps each box whole.

    Lines go in threes that cross the same boxes. Shuffle the threes, and the lines within each.
    """
    lines = []
    for first in random.sample((0, 3, 6), 3):
        for step in random.sample(range(3), 3):
            lines.append(first + step)
    return lines
