"""The message of a pass, which says what it rests on, and claims no more than was shown."""

from collections.abc import Sequence

from cpmodel.checking.verdicts import cost_comparison
from cpmodel.checking.verdicts.instance_check import InstanceCheck
from cpmodel.checking.wording.messages import given_by


def grounds_for_a_pass(checks: Sequence[InstanceCheck], has_a_gap: bool) -> str:
    """Return the message of a pass. With a gap, some solutions were not judged: see unjudged.py."""
    instances = "this instance" if len(checks) == 1 else f"these {len(checks)} instances"
    if has_a_gap:
        return (
            f"No mistake on {instances}, in the solutions that could be compared "
            f"({solutions(checks)} in all). But the model has others, which do not fit the range "
            "of a variable in the reference's `meaning`. They were not judged, and may be illegal."
        )
    sentences = [f"No mistake on {instances}.", method(checks)]
    sentences += [values_not_compared(checks), solutions_cut_off(checks)]
    if checks[0].sample.reference.before_meaning is not None:
        sentences.append("Solutions that mean the same are counted as one.")
    sentences.append(remark_on_the_objective(checks))
    return " ".join(sentence for sentence in sentences if sentence)


def method(checks: Sequence[InstanceCheck]) -> str:
    """Say how the models were compared. It claims a proof only if every point was, everywhere."""
    proved = [check for check in checks if check.is_proof]
    sampled = [check for check in checks if not check.is_proof]
    if not sampled:
        return f"That is proved, by comparing every solution ({solutions(proved)} in all)."

    if proved:
        basis = f"On {len(proved)}, every solution was compared. On the others, the pass rests"
    else:
        basis = "That rests"
    rules = sum(check.coverage.rules for check in sampled)
    settled = sum(check.coverage.settled for check in sampled)
    if settled == rules:
        search = "a search for ways to break each rule"
    else:
        search = f"a search for ways to break rules, which finished for {settled:,} of {rules:,}"
    return f"{basis} on samples ({solutions(sampled)} solutions) and on {search}."


def solutions(checks: Sequence[InstanceCheck]) -> str:
    """Return the number of solutions that were compared, as text."""
    return f"{sum(len(check.shared_points()) for check in checks):,}"


def values_not_compared(checks: Sequence[InstanceCheck]) -> str:
    count = sum(len(check.allowed_by_both()) - len(check.shared_points()) for check in checks)
    if count == 0:
        return ""
    return f"Both models allow {count:,} more solutions, whose values were too hard to prove."


def solutions_cut_off(checks: Sequence[InstanceCheck]) -> str:
    """Say how many legal solutions are cut off, if the model need only keep the optimum."""
    if all(check.keeps_all for check in checks):
        return ""
    cut_off = sum(len(check.points_only_in(check.reference, check.student)) for check in checks)
    legal = cut_off + sum(len(check.allowed_by_both()) for check in checks)
    tried = "" if all(check.is_proof for check in checks) else " that were tried"
    return f"It cuts off {cut_off:,} of the {legal:,} legal solutions{tried}, and keeps a best one."


def remark_on_the_objective(checks: Sequence[InstanceCheck]) -> str:
    """Return a remark if the model makes the right choices, but does not give their true worth."""
    is_off_the_line = False
    example = ""  # of a best solution with the wrong value
    for check in checks:
        shared = check.shared_points()
        reference, model = check.sample.reference, check.student.built
        if not (shared and reference.objective.is_present and model.objective.is_present):
            continue
        if not cost_comparison.fit_line(shared).rises:
            is_off_the_line = True
        best = cost_comparison.best_of(shared)
        if not example and not cost_comparison.looks_right(best):
            given = given_by(model, best.actual)
            example = (
                f": it gives {given} for a solution worth {given_by(reference, best.expected)}"
            )

    if is_off_the_line:
        return (
            "The objective leads to a best solution here, but it differs from the reference's "
            f"by more than a factor and a constant{example}."
        )
    if example:
        return f"The objective leads to the right choice, but is on another scale{example}."
    return ""
