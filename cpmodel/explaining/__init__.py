"""The reasons for an answer. Read the files in this order.

explanation.py  finds the reasons, by further questions to the model, and confirms each
report.py       puts them in words, and in JSON
"""
