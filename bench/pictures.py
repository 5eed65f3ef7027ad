"""Draw the pictures of the docs again.

python bench/pictures.py [FOLDER]
"""

import sys
from pathlib import Path

import cpmodel

ROOT = Path(__file__).resolve().parent.parent


def main(docs: Path) -> None:
    result = cpmodel.solve((ROOT / "data/puzzle.txt").read_text())
    cpmodel.draw(result).save(docs / "board.svg")

    # The puzzle of docs/search.md: small enough that most of its trees fit with every label.
    (puzzle,) = cpmodel.generate(givens=36, seed=85)
    folder = docs / "trees"
    folder.mkdir(exist_ok=True)
    for strategy in ("classic", "fewest", "propagate", "ceiling", "bound"):
        tree = cpmodel.search_tree(puzzle, f"dfs:{strategy}")
        cpmodel.draw(tree).save(folder / f"{strategy}.svg")

    first_guess = cpmodel.search_tree(puzzle, "dfs:propagate").nodes[1]
    cpmodel.draw(first_guess).save(folder / "node.svg")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        main(Path(sys.argv[1]))
    else:
        main(ROOT / "docs")
