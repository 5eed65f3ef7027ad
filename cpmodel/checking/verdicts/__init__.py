"""The comparison of a model with the reference on one instance, which gives evidence.

Read it in this order:

    evidence.py           what a check can find
    reference_sample.py   the reference's points, worked out once
    instance_check.py     the points that each model allows, which known_costs.py stores
    objective_check.py    whether their costs agree, by the arithmetic in cost_comparison.py
    optimum_check.py      the same for keep="optimum", which asks less
    unjudged.py           what may hide among the solutions that a `meaning` rules out
"""
