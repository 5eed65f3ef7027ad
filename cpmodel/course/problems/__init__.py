"""The problems that students model. The lessons state them in words.

Each module has a reference model, instances both tiny and large, and the exercise that joins them.
The modules are independent, and knapsack.py is the simplest.

The name that a reference gives a rule is what a student reads when their model breaks it. Its
auxiliary variables are tied in both directions, even where one would do. That way each answer is a
single solution, and listing them is quick.
"""
