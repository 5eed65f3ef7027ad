"""Depth-first search (DFS), written by hand, with no library.

This is the search of lessons 5 and 6, made fast. It guesses a digit, deduces what it can, and
backtracks at a dead end. There are five strategies. Each is a class, which adds one idea to the
class that it is indented under. The two in brackets are not strategies, but parts of them.

    (Search)         count the nodes, watch the clock, and keep the best completion
      Classic        guess in the fullest unit
        Fewest       guess in the cell with the fewest candidates
      Propagate      deduce before each guess
        Ceiling      prune with the simplest bound
        (Pricing)    at one node, prune with a bound from prices
          Bound      choose the branches. This is the strategy that `dfs` means

Read the files in this order:

    tables.py   masks and triads, in which all the rest is written
    board.py    the candidates of each cell, and propagation
    search.py   what every strategy keeps track of, and reduced weights
    plain.py    Classic, Fewest and Propagate, which visit every completion (lesson 5)
    ceiling.py  Ceiling, the textbook branch and bound (lesson 6)
    prices.py   a tighter bound, by Lagrangian relaxation (lesson 6)
    node.py     Pricing: what that bound does at one node
    bound.py    Bound: branching and restarts
    solver.py   the entry point: it runs a strategy, and reports what it proved

Two small files can be skipped. clock.py stops a search at its deadline, and notes.py lists
what a search tells a listener, so that its tree can be drawn. The search is never told the answer
of the other solver, CP-SAT (in cp/), so each checks the other.

All of it is plain Python, and runs as it is. But for speed, Cython compiles to C each file that
starts with "# cython:". The .pxd file beside it gives the C types of its constants, attributes,
methods and local variables, so a change to those goes in both, and takes effect at the next
`make`. Compiling also explains three habits:

- A file begins with lines such as `SIZE = tables.SIZE`. Each copies a table into a C array.
- A slice such as `UNITS[unit][:9]` takes the whole row. It tells C how long the row is.
- Loops are written out, over `range(81)` and the like, since `any`, `sum` and `max` over a
  generator would stay as slow as Python.
"""
