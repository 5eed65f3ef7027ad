"""The pictures of a search, as SVG: one node with its board, or the whole tree.

Read it in this order. The first two files draw a node, and the rest draw a tree.

    cell_picture.py  one cell of a board
    node_picture.py  a board with its words, which is `draw(node)`
    tree_picture.py  a tree that fits a slide, which is `draw(tree)`
    folding.py       which subtrees to draw as one triangle
    layout.py        where each node goes
    symbols.py       a shape for each outcome
    detail.py        a tree with every label
    overview.py      a tree that is too large for that
"""
