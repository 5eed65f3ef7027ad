"""The messages for a Sudoku model, which can speak of cells, units and givens."""

from dataclasses import replace

from cpmodel.checking.model.built_model import BuiltModel, FixedValues, Point
from cpmodel.checking.model.diagnosis import Finding, Mistake
from cpmodel.checking.model.source_lines import quote_origin
from cpmodel.checking.verdicts.evidence import (
    OffByConstant,
    TooLoose,
    TooTight,
    WrongChoice,
    WrongValue,
)
from cpmodel.checking.verdicts.reference_sample import ReferenceSample
from cpmodel.checking.wording.messages import (
    Messages,
    all_fixed,
    given_by,
    quote_conflict,
    with_remark,
)
from cpmodel.grid import ROWS, UNITS, cell_name, given_cells, to_line, unit_name
from cpmodel.scoring import TARGET, score

MOST_NAMED = 9  # cells in a sentence. If there are more, the grid below it shows them

MISSING = {"row": Mistake.MISSING_ROW, "column": Mistake.MISSING_COLUMN, "box": Mistake.MISSING_BOX}
WHY_NO_SOLUTION = "Is a blank (0) treated as a given? Does each unit have the right nine cells?"
WHY_OTHER_WEIGHTS = "Does build use its weights argument, row by row?"


class VariantMessages(Messages):
    """The messages for a problem with (puzzle, weights) as instances, and cells as decisions."""

    is_grid = True

    def __init__(self, sample: ReferenceSample) -> None:
        super().__init__(sample)
        self.puzzle, self.weights = sample.instance
        self.givens = {cell: self.puzzle[cell] for cell in given_cells(self.puzzle)}
        self.has_target_weights = tuple(self.weights) == TARGET

    @staticmethod
    def without_echoes(findings: list[Finding]) -> list[Finding]:
        """Keep the finding nearest to the cause, where one mistake shows in several ways."""
        for finding in findings:
            if finding.mistake == Mistake.DIGITS_FROM_0:  # which makes everything else wrong
                return [finding]
        mistakes = {finding.mistake for finding in findings}

        def is_echo(finding: Finding) -> bool:
            if finding.mistake in (Mistake.CUTS_OFF_GRIDS, Mistake.TOO_TIGHT):
                # Givens in the wrong cells are both ignored and too strong.
                has_givens = finding.instance is not None and any(finding.instance[0])
                return has_givens and Mistake.GIVENS_IGNORED in mistakes
            return finding.mistake == Mistake.WRONG_ANSWER and len(mistakes) > 1

        return [finding for finding in findings if not is_echo(finding)]

    def too_loose(self, evidence: TooLoose) -> Finding:
        """Word an illegal solution. If its conflict is one given cell, the given was ignored."""
        fixed = evidence.conflict.fixed
        if len(fixed) == 1:
            [(cell, digit)] = fixed.items()
            if self.puzzle[cell] not in (0, digit):
                text = (
                    f"{self.names[cell]} is given as {self.puzzle[cell]} in this puzzle, "
                    f"but a solution has {digit} there."
                )
                return self.new_finding(Mistake.GIVENS_IGNORED, text, self.givens)
        return super().too_loose(evidence)

    def too_tight(self, evidence: TooTight) -> Finding:
        """Word a grid that is cut off. Digits from 0 to 8 are common, and have their own name."""
        if not evidence.counts_from_0:
            return super().too_tight(evidence)
        first_row = {cell: evidence.solution[cell] - 1 for cell in ROWS[0]}
        text = "the cells run from 0 to 8, as in this row of a solution. Digits run from 1 to 9."
        quotes = quote_conflict(evidence.conflict)
        return self.new_finding(Mistake.DIGITS_FROM_0, text, first_row, quotes)

    @property
    def instance_lines(self) -> list[str]:
        """Return the line that gives the puzzle, or the weights if they are not the target's."""
        if not self.has_target_weights:
            return [f"The weights: {list(self.weights)}"]
        return [f"The puzzle: {to_line(self.puzzle) if self.givens else 'no givens'}"]

    def legal_solution(self, solution: Point) -> str:
        return f"A legal grid: {to_line(solution)}"

    def spelt_out(self, solution: Point) -> str:
        return " ".join(map(str, solution))

    def described(self, fixed: FixedValues) -> str:
        return (
            "the digits in the grid below" if len(fixed) > MOST_NAMED else super().described(fixed)
        )

    def plain_name(self, position: int) -> str:
        return cell_name(position)


class TargetMessages(VariantMessages):
    """The messages for the default reference, whose rules and objective are known too."""

    def too_loose(self, evidence: TooLoose) -> Finding:
        """Word an illegal grid. If it breaks the rule of just one unit, that rule is missing."""
        finding = super().too_loose(evidence)
        if finding.mistake != Mistake.TOO_LOOSE:
            return finding
        conflict = evidence.conflict
        if not self.sample.costs:
            given = score(conflict.point, self.weights)
            text = f"the answer to this puzzle is -1, but the model gives {given}."
            return self.new_finding(Mistake.WRONG_ANSWER, text, self.givens)
        for name in map(unit_name, range(len(UNITS))):
            if conflict.names == [name]:
                kind, _ = name.split()
                example = self.described(conflict.fixed)
                text = f"{name} can hold {example}. A {kind} holds each digit once."
                return self.new_finding(MISSING[kind], text, conflict.fixed)
        return finding

    def too_tight(self, evidence: TooTight) -> Finding:
        finding = super().too_tight(evidence)
        if finding.mistake != Mistake.TOO_TIGHT:
            return finding
        finding = replace(finding, mistake=Mistake.CUTS_OFF_GRIDS)
        return finding if evidence.conflict.fixed else with_remark(finding, WHY_NO_SOLUTION)

    def wrong_value(self, evidence: WrongValue, model: BuiltModel) -> Finding:
        finding = replace(super().wrong_value(evidence, model), mistake=Mistake.WRONG_WEIGHTS)
        return finding if self.has_target_weights else with_remark(finding, WHY_OTHER_WEIGHTS)

    def wrong_choice(self, choice: WrongChoice, model: BuiltModel) -> Finding:
        finding = super().wrong_choice(choice, model)
        return replace(finding, mistake=Mistake.MINIMISING) if choice.is_reversed else finding

    def off_by_constant(self, evidence: OffByConstant, model: BuiltModel) -> Finding | None:
        """Report digits from 0, if the score is short by exactly the sum of the weights."""
        at = evidence.at
        if self.givens or at.actual.value - at.expected.value != sum(self.weights):
            return None
        text = (
            f"this grid scores {self.worth(at.expected)}, but the objective takes 1 off each "
            f"digit and gives {given_by(model, at.actual)}."
        )
        quotes = quote_origin(model.origins.objective)
        return self.new_finding(Mistake.DIGITS_FROM_0, text, all_fixed(at.point), quotes)
