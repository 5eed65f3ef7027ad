"""The searches for points to try, and for the reason that a model refuses one.

Read it in this order:

    listing.py     all of a model's points, if they are few
    sampling.py    random and extreme points
    breaking.py    points that break a rule, found with joint_model.py and negation.py
    conflicts.py   the few rules and values that explain a refusal
"""
