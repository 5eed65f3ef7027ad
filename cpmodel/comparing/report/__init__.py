"""What a comparison shows, for a person. The files follow the report from top to bottom.

descriptions.py   a line on what each solver is
table.py          the table of times
findings.py       a sentence or two for each solver against the first
cautions.py       warnings about what makes the comparison unequal
method.py         how the times were measured
forms.py          all of those, laid out as text or as Markdown
charts.py         the same times, drawn
"""
