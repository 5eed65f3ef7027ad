"""The report as text and as Markdown. They share their table and sentences, so cannot disagree."""

import textwrap

from rich.cells import cell_len, chop_cells

from cpmodel.comparing.measurements import Measurements
from cpmodel.comparing.report.cautions import cautions, first_failures
from cpmodel.comparing.report.descriptions import describe
from cpmodel.comparing.report.findings import findings
from cpmodel.comparing.report.method import method_details, method_line
from cpmodel.comparing.report.table import times_table
from cpmodel.comparing.times import Times
from cpmodel.output.console import printable
from cpmodel.output.tables import GAP, markdown_table, markdown_text, padding, table_lines
from cpmodel.output.terminal import wrapped

TEXT_WIDTH = 80


class Report:
    """The parts of a report, from top to bottom, as plain text."""

    def __init__(self, measured: Measurements) -> None:
        times = Times(measured)
        self.solvers = {solver.name: describe(solver, times) for solver in measured.setup.solvers}
        self.table = times_table(times)
        self.paragraphs = [*first_failures(measured), *findings(times), *cautions(times)]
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


def text_report(measured: Measurements, width: int = TEXT_WIDTH, rule: str = "-") -> str:
    """Return the report as plain text. `rule` is the character for the line under the headings."""
    report = Report(measured)
    lines = [*report.solver_lines(width), "", *table_lines(report.table, width, rule)]
    for text in (*report.paragraphs, report.method):
        lines += [wrapped(printable(text), width), ""]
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
