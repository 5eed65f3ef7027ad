"""The exercise of lesson 2, solved. It runs the lesson first, for its functions."""

import runpy
from pathlib import Path

import cpmodel

lesson = runpy.run_path(str(Path(__file__).parent.parent / "2_search.py"))
puzzle, candidates, search = lesson["puzzle"], lesson["candidates"], lesson["search"]
print("\nThe exercise, solved:")


def fewest_candidates(grid):
    # A cell with no candidate comes first, and so the search turns back at once.
    blanks = [cell for cell in range(81) if not grid[cell]]
    return min(blanks, key=lambda cell: len(candidates(grid, cell)))


score, nodes = search(puzzle, fewest_candidates)
(goal,) = cpmodel.solve(puzzle, "dfs:fewest").runs
print(f"You: {score} in {nodes:,} nodes. To match: {goal.score} in {goal.nodes:,}.")
print("Correct" if score == goal.score and nodes <= 1.2 * goal.nodes else "Not yet")
