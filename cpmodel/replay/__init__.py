"""The replay: a search is recorded as it runs, and then told step by step in pictures and words.

A student should be able to check what each step says against the board beside it. So the words and
the marks on the board are made together, as one Story, and the pictures only draw that.

Read it in this order. Each part imports only those above it.

    tree.py       the data: a Tree of Nodes
    record/       runs a search, and writes down its tree
    telling/      says what happened at each node, and why
    pictures/     draws a node or a tree as SVG
    page.py       makes the page, with replay.html, replay.css and replay.js
    recording.py  search_tree(), the public function

Most strategies only branch, propagate and prune. `dfs` does more, and the package dfs/ explains
how. The replay needs only these words for it:

    bound            a score that no completion of a board exceeds
    reduced weights  weights with many zeros, which rank completions as the puzzle's own do
    settled          every cell with a reduced weight is filled, so all completions score the same
    prices           the multipliers of a Lagrangian relaxation, which give a tight bound
    fixing           reduced-cost fixing: dropping candidates that cannot be in a better completion
    opening          the plain search that `dfs` tries first, which is enough for an easy puzzle
    attempt          a search with prices. Each starts from a new root, so a Tree may have several
    dive             plain search below a settled node, for any one completion
"""
