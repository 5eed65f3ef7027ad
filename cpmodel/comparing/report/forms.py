"""The report in its four forms, which share their table and sentences, and so cannot disagree.

    form               for                    failures     the method's details
    terminal_report    the command
    markdown_report    --format markdown                   yes
    text_report        print(comparison)      the first
    html_report        a notebook's cell      the first    yes

The command has printed each failure as it happened, so its forms do not repeat them.
"""

import textwrap

from rich.cells import cell_len, chop_cells
from rich.console import RenderableType

from cpmodel.comparing.measurements import Measurements
from cpmodel.comparing.report.cautions import cautions, first_failures
from cpmodel.comparing.report.descriptions import describe
from cpmodel.comparing.report.findings import findings
from cpmodel.comparing.report.method import method_details, method_line
from cpmodel.comparing.report.table import times_table
from cpmodel.comparing.times import Times
from cpmodel.output.console import printable
from cpmodel.output.tables import (
    GAP,
    html_table,
    html_text,
    markdown_table,
    markdown_text,
    padding,
    table_lines,
    terminal_table,
)
from cpmodel.output.terminal import line_width, paragraph

TEXT_WIDTH = 80


class Report:
    """The parts of a report, from top to bottom, as plain text."""

    def __init__(self, measured: Measurements) -> None:
        times = Times(measured)
        self.solvers = {solver.name: describe(solver, times) for solver in measured.setup.solvers}
        self.table = times_table(times)
        self.paragraphs = [*findings(times), *cautions(times)]
        self.method = method_line(times, self.table)

    def solver_lines(self, width: int) -> list[str]:
        """Return the names and descriptions in two columns. A long name has a line to itself."""
        names = [printable(name) for name in self.solvers]
        short_names = [name for name in names if cell_len(name) <= width // 3]
        room = max(map(cell_len, short_names), default=0)
        lines = []
        for name, description in zip(names, self.solvers.values()):
            if name not in short_names:
                lines += chop_cells(name, width)
                name = ""
            for line in textwrap.wrap(printable(description), width - room - len(GAP)):
                lines.append(name + padding(name, room) + GAP + line)
                name = ""
        return lines


def terminal_report(measured: Measurements) -> list[RenderableType]:
    """Return the report for a terminal, as parts for `show`."""
    report = Report(measured)
    parts: list[RenderableType] = [*report.solver_lines(line_width()), ""]
    parts += terminal_table(report.table)
    for text in report.paragraphs:
        parts += [paragraph(printable(text)), ""]
    parts.append(paragraph(printable(report.method), "dim"))
    return parts


def text_report(measured: Measurements) -> str:
    """Return the report as plain text."""
    report = Report(measured)
    lines = [*report.solver_lines(TEXT_WIDTH), "", *table_lines(report.table, TEXT_WIDTH)]
    for text in (*first_failures(measured), *report.paragraphs, report.method):
        lines += [textwrap.fill(printable(text), TEXT_WIDTH, break_on_hyphens=False), ""]
    return "\n".join(lines).rstrip()


def markdown_report(measured: Measurements, with_details: bool = True) -> str:
    """Return the report as Markdown."""
    report = Report(measured)
    solvers = [f"{name}: {description}" for name, description in report.solvers.items()]
    blocks = [markdown_list(solvers), markdown_table(report.table)]
    blocks += [markdown_text(text) for text in (*report.paragraphs, report.method)]
    if with_details:
        blocks.append(markdown_list(list(method_details(measured))))
    return "\n\n".join(blocks)


def markdown_list(items: list[str]) -> str:
    """Return the items as a Markdown list."""
    return "\n".join(f"- {markdown_text(item)}" for item in items)


def html_report(measured: Measurements) -> str:
    """Return the report as HTML, with the method's details folded away."""
    report = Report(measured)
    solvers = []
    for name, description in report.solvers.items():
        solvers.append(f"<li><code>{html_text(name)}</code>: {html_text(description)}</li>")
    blocks = [f"<ul>{''.join(solvers)}</ul>", html_table(report.table)]
    for text in (*first_failures(measured), *report.paragraphs, report.method):
        blocks.append(f"<p>{html_text(text)}</p>")
    details = "<br>".join(html_text(line) for line in method_details(measured))
    blocks.append(f"<details><summary>Method</summary><small>{details}</small></details>")
    return "".join(blocks)
