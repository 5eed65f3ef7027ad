"""Two models in one, with their decisions made equal.

The solutions of the joint model are those that both allow. The `base` keeps its indexes, and the
`added` model's variables and constraints come after them.
"""

import re
from collections.abc import Iterable

from ortools.sat.python.cp_model import CpModel

from cpmodel.checking.model.built_model import BuiltModel
from cpmodel.checking.model.linear import LinearSum, add_within, weighted
from cpmodel.checking.model.questions import copy_of
from cpmodel.checking.model.rules import INTERVAL_FIELD, VARIABLE_FIELD, Rule, RuleSet


class JointModel:
    """Two models in one. Only the added model's rules are dropped, so the base always holds."""

    def __init__(
        self, base: BuiltModel, added: RuleSet, pairs: Iterable[tuple[LinearSum, LinearSum]]
    ) -> None:
        """Join the models. Each pair is a decision of the base, and its equal in the other."""
        self.added = added
        self.model = copy_of(base.constraints)
        self.first_variable = len(self.model.proto.variables)
        self.first_constraint = len(self.model.proto.constraints)
        self.append_added_model()
        for base_decision, added_decision in pairs:
            moved = added_decision.shifted(self.first_variable)
            add_within(self.model, weighted([base_decision, moved], [1, -1]), [0, 0])

    def without(self, rules: Iterable[Rule]) -> CpModel:
        """Return a copy that lacks these rules of the added model."""
        model = copy_of(self.model)
        self.added.drop(model, rules, (self.first_variable, self.first_constraint))
        return model

    def append_added_model(self) -> None:
        """Append the added model as text, where one substitution can move every index up."""

        def move_literal(field: re.Match[str]) -> str:
            literal = int(field[2])
            if literal < 0:
                return f"{field[1]}{literal - self.first_variable}"
            return f"{field[1]}{literal + self.first_variable}"

        def move_interval(field: re.Match[str]) -> str:
            return f"{field[1]}{int(field[2]) + self.first_constraint}"

        text = str(self.added.proto)
        text = VARIABLE_FIELD.sub(move_literal, text)
        text = INTERVAL_FIELD.sub(move_interval, text)
        self.model.proto.merge_text_format(text)
