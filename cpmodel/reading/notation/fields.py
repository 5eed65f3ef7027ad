"""The splitting of one line into its fields, or its words.

*Fields* stand between delimiters, as in CSV, and an empty one is a blank: `,9,,8` has four.
*Words* stand between spaces or the bars of a frame, and none is empty: `. 9 | 8` has three.
The separator matters only here. After this, every form of row is a list of strings.
"""

import csv

from cpmodel.reading.notation.patterns import pattern

DELIMITERS = "\t,;|"  # of a data set

# How often a delimiter must occur for a line to be a row of fields. Fewer tabs may only indent.
FEWEST_DELIMITERS = {"\t": 8, ";": 5, ",": 5}
FEWEST_BARS = 10  # around nine cells, as in Markdown. A frame has bars only around the boxes
LONGEST_ROW = 3000  # characters. The rest of a line is not split, which bounds the work

# `Row 3`, which is one label, or else anything up to the next separator
WORD = pattern(r"(?i: row[ ]\d\b ) | [^\s,;|:!]+")

# `. 9 . # easy`, `param given: 1 2 3 :=` and `| **1** |` each hold more than the row.
NOT_OF_THE_ROW = pattern(r"""
      [ ] (?: \#(?![A-Z/0]{3}) | // | /\* ) .*   # a comment, but not a spreadsheet's #N/A
    | ^param[ ] .* :(?!=)                        # what AMPL puts before a header
    | :=                                         # and after it
    | \*\* (?P<bold>\w+) \*\* (?=[ ]?\|)         # Markdown's stars, around a word that stays
    """)

# What programs write in a field that has no value: N/A, NaN, null, #VALUE! or ""
MISSING = pattern(r'(?i: \#?n/a | na | nan | null | none | \#[a-z/0]+[!?] | "" )')


def split_fields(text: str, delimiter: str, strict: bool = False) -> list[str]:
    """Return the fields of one row of CSV. A text that is not CSV is a single field."""
    fields = text.split(delimiter)
    if '"' in text:
        try:
            [fields] = csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=strict)
        except csv.Error:
            return [text]
    return [field.strip() for field in fields]


def split_row(line: str) -> tuple[list[str], bool]:
    """Return a line's fields or else its words, and whether they are fields."""
    line = tidied(line)
    for delimiter, fewest in FEWEST_DELIMITERS.items():
        if line.count(delimiter) >= fewest:
            fields = split_fields(line, delimiter)
            # A sheet may still have bars between its boxes.
            return [field.strip("\"' |") for field in fields if field != "|"], True
    if line.count("|") >= FEWEST_BARS and line.startswith("|") and line.endswith("|"):
        return split_fields(line, "|")[1:-1], True
    return WORD.findall(line), False


def tidied(line: str) -> str:
    """Return the line with single spaces, and without comments, markup or stray quotes."""
    between_spaces = filter(None, line.split(" "))
    line = " ".join(between_spaces)[:LONGEST_ROW]
    line = NOT_OF_THE_ROW.sub(lambda match: match["bold"] or "", line)

    quotes = line.count('"')
    is_quoted_whole = quotes == 2 and line.startswith('"') and line.endswith('"')
    if quotes % 2 == 1 or is_quoted_whole:
        return line.replace('"', "")
    return line
