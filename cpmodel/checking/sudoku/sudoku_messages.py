"""Better words for the mistakes in a Sudoku model, where the cells and the givens are known."""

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
from cpmodel.checking.wording.messages import Messages, all_fixed, given_by, quote_conflict
from cpmodel.grid import ROWS, UNITS, cell_name, given_cells, to_line, unit_name
from cpmodel.scoring import TARGET, score

MOST_NAMED = 9  # cells in a sentence. More are left to the grid below it

MISSING = {"row": Mistake.MISSING_ROW, "column": Mistake.MISSING_COLUMN, "box": Mistake.MISSING_BOX}


class VariantMessages(Messages):
    """The messages for a problem with (puzzle, weights) as instances, and cells as decisions."""

    noun = "cells"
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
                return self.bare_finding(Mistake.GIVENS_IGNORED, text, self.givens)
        return self.broken_rule(replace(evidence, is_only_range=False))  # a digit has its limits

    def broken_rule(self, evidence: TooLoose) -> Finding:
        return super().too_loose(evidence)

    def too_tight(self, evidence: TooTight) -> Finding:
        """Word a grid that is cut off. Digits from 0 to 8 are common, and have their own name."""
        if not evidence.counts_from_0:
            return self.cut_off(evidence)
        first_row = {cell: evidence.solution[cell] - 1 for cell in ROWS[0]}
        text = "the cells run from 0 to 8, as in this row of a solution. Digits run from 1 to 9."
        quotes = quote_conflict(evidence.conflict)
        return self.bare_finding(Mistake.DIGITS_FROM_0, text, first_row, quotes)

    def cut_off(self, evidence: TooTight) -> Finding:
        return super().too_tight(evidence)

    @property
    def where(self) -> str:
        if not self.givens:
            where = "with no givens"
        elif len(self.givens) <= MOST_NAMED:
            where = f"with the givens {self.described(self.givens)}"
        else:
            where = f"on the puzzle {to_line(self.puzzle)}"
        return f"{where}, " if self.has_target_weights else f"{where} and other weights, "

    @property
    def where_has_the_data(self) -> bool:
        return self.has_target_weights

    @property
    def instance_line(self) -> str:
        if self.has_target_weights:
            return f"The puzzle: {to_line(self.puzzle)}"
        return f"The weights: {list(self.weights)}"

    def legal_solution(self, solution: Point) -> str:
        return f"A legal grid: {to_line(solution)}"

    def spelt_out(self, solution: Point) -> str:
        return " ".join(map(str, solution))

    def described(self, fixed: FixedValues) -> str:
        return "the digits below" if len(fixed) > MOST_NAMED else super().described(fixed)

    def plain_name(self, position: int) -> str:
        return cell_name(position)


class TargetMessages(VariantMessages):
    """The messages for the default reference, whose rules and objective are known too."""

    def broken_rule(self, evidence: TooLoose) -> Finding:
        conflict = evidence.conflict
        example = self.described(conflict.fixed)
        if conflict.domain:
            text = f"a solution has {example}. A cell holds one digit, from 1 to 9."
            return self.bare_finding(Mistake.ILLEGAL_VALUE, text, conflict.fixed)
        if not self.sample.costs:
            given = score(conflict.point, self.weights)
            text = f"the answer to this puzzle is -1, but the model gives {given}."
            return self.bare_finding(Mistake.WRONG_ANSWER, text, self.givens)
        for name in map(unit_name, range(len(UNITS))):
            if conflict.names == [name]:
                kind, _ = name.split()
                text = f"{name} can hold {example}. A {kind} holds each digit once."
                return self.bare_finding(MISSING[kind], text, conflict.fixed)
        return super().broken_rule(evidence)

    def cut_off(self, evidence: TooTight) -> Finding:
        conflict = evidence.conflict
        if conflict.fixed:
            lack = f"no solution has {self.described(conflict.fixed)}, though a legal grid does."
            lack += f" {self.cause(conflict)}"
        else:
            lack = (
                f"the model has no solution at all. {self.cause(conflict)} Does it treat a blank, "
                "which is 0, as a given? Does each unit have the right nine cells?"
            )
        text = f"a constraint is too strong: {self.where}{lack}"
        details = [self.legal_solution(evidence.solution), *quote_conflict(conflict)]
        return self.finding_with_data(Mistake.CUTS_OFF_GRIDS, text, conflict.fixed, details)

    def no_objective(self) -> Finding:
        text = "the model has no objective. Maximise the sum of weight * digit."
        return self.bare_finding(Mistake.NO_OBJECTIVE, text, {})

    def wrong_value(self, evidence: WrongValue, model: BuiltModel) -> Finding:
        scores = f"this grid scores {self.worth(evidence.at.expected)}"
        gives = f"but the objective gives {given_by(model, evidence.at.actual)}."
        if self.has_target_weights:
            text = f"{scores}, the sum of weight * digit, {gives}"
        else:
            text = f"with other weights {scores}, {gives}"
            text += " Does build use its weights argument, row by row?"
        grid = all_fixed(evidence.solution)
        quotes = quote_origin(model.origins.objective)
        return self.finding_with_data(Mistake.WRONG_WEIGHTS, text, grid, quotes)

    def wrong_choice(self, choice: WrongChoice, model: BuiltModel) -> Finding:
        if not choice.is_reversed:
            return super().wrong_choice(choice, model)
        text = (
            f"the model prefers a grid that scores {self.worth(choice.worse.expected)} to this "
            f"one, which scores {self.worth(choice.better.expected)}. Maximise."
        )
        grid = all_fixed(choice.solution)
        quotes = quote_origin(model.origins.objective)
        return self.finding_with_data(Mistake.MINIMISING, text, grid, quotes)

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
        return self.bare_finding(Mistake.DIGITS_FROM_0, text, all_fixed(at.point), quotes)
