"""The pictures of a tree, and of a node, say what the tree says."""

import os
import subprocess
import sys
from collections import Counter
from html.parser import HTMLParser
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from page_reader import plain
from support import ROOT, example

import cpmodel
from cpmodel.grid import cell_name
from cpmodel.output import palette
from cpmodel.output.svg import text_width
from cpmodel.replay.page import replay_page
from cpmodel.replay.pictures.detail import place_in_detail
from cpmodel.replay.pictures.folding import folds
from cpmodel.replay.pictures.layout import spots_of
from cpmodel.replay.pictures.overview import labels_that_fit, place_in_overview
from cpmodel.replay.telling.narration import story_of
from cpmodel.solving.builtin import DFS_SOLVERS

(SMALL,) = cpmodel.generate(givens=36, seed=85)
CEILING = cpmodel.search_tree(SMALL, "dfs:ceiling")


def elements(subject, tag):
    svg = ElementTree.fromstring(cpmodel.draw(subject).svg)
    return list(svg.iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def part(subject, tag, name):
    return next(found for found in elements(subject, tag) if found.get("data-part") == name)


def words(subject):
    return [plain(text.text) for text in elements(subject, "text") if text.text]


@pytest.fixture(scope="module", params=DFS_SOLVERS)
def trees(request):
    """One strategy's searches, from the largest to the smallest."""
    puzzles = [example(name)[0] for name in ("sparse", "puzzle", "infeasible", "clash")]
    return [cpmodel.search_tree(puzzle, request.param, max_nodes=600) for puzzle in puzzles]


def test_a_small_tree_has_every_label():
    expected = Counter(["dfs:ceiling: 17 nodes"])
    for node in CEILING.nodes:
        if node.decision:
            expected[f"= {node.decision.digit}"] += 1
        if node.outcome == "pruned":
            expected[f"{node.bound} ≤ {node.best}"] += 1
        elif node.outcome == "completion":
            expected[str(node.score)] += 1
        else:
            expected[cell_name(node.cell)] += 1
    assert expected <= Counter(words(CEILING))


def test_the_key_has_only_what_the_tree_shows():
    assert "pruned: bound ≤ best" in words(CEILING)
    assert "contradiction" not in words(CEILING)


def test_the_key_of_a_board_explains_each_kind_of_digit_on_it():
    always = {"given", "filled in", "candidate"}
    assert always | {"counted in the bound", "just removed"} <= set(words(CEILING.nodes[0]))
    plain_root = cpmodel.search_tree(SMALL, "dfs:fewest", max_nodes=1).nodes[0]
    assert always <= set(words(plain_root))
    assert "counted in the bound" not in words(plain_root)


def test_the_path_to_the_best_is_marked():
    node = [node for node in CEILING.nodes if node.improved][-1]
    edges = 0
    while node.parent is not None:
        node = CEILING.nodes[node.parent]
        edges += 1
    assert part(CEILING, "path", "band").get("d").count("M") == edges


def test_any_tree_fits_a_slide(trees):
    for tree in trees:
        paper = elements(tree, "rect")[0]
        assert int(paper.get("width")) < 2000
        assert int(paper.get("height")) < 1200


def test_a_tree_that_was_stopped_says_so(trees):
    for tree in trees:
        assert tree.complete != any("Stopped" in line for line in words(tree))


def test_folding_loses_no_node_and_hides_none_that_matters(trees):
    for tree in trees:
        folded = folds(tree.nodes, leaves=12, levels=8)
        spots = spots_of(tree.nodes, folded, stubs=True)
        assert sum(spot.size for spot in spots) == len(tree.nodes)
        for root, size in folded.items():
            hidden = tree.nodes[root : root + size]
            assert not any(node.improved or node.untried for node in hidden)


def test_neighbouring_nodes_do_not_overlap(trees):
    for tree in trees:
        spots = spots_of(tree.nodes, folds(tree.nodes, leaves=12, levels=8), stubs=True)
        place_in_detail(spots)
        for left, right in pairwise(sorted(spots, key=lambda spot: (spot.y, spot.x))):
            if left.y == right.y:
                assert right.x - left.x > 50


def test_a_node_is_drawn_with_all_its_words(trees):
    for tree in trees:
        for node in tree.nodes[::97]:
            story = story_of(node)
            shown = " ".join(words(node))
            for said in (story.heading, story.sentence, *story.notes):
                assert plain(said) in shown


def test_folded_subtrees_show_their_sizes():
    tree = cpmodel.search_tree(example("puzzle")[0], "dfs:propagate")
    largest = max(folds(tree.nodes, leaves=1, levels=1).values())
    assert largest > 100
    assert f"{largest:,}" in words(tree)


def test_no_two_labels_of_an_overview_overlap(trees):
    for tree in trees:
        if not tree.nodes:
            continue
        spots = spots_of(tree.nodes, folds(tree.nodes, leaves=60, levels=60), stubs=False)
        labels = "".join(labels_that_fit(spots, place_in_overview(spots)))
        texts = [text for text in ElementTree.fromstring(f"<g>{labels}</g>") if text.text]
        if tree.run.solution:
            assert str(tree.run.score) in [text.text for text in texts]
        for one, other in combinations(texts, 2):
            across = abs(float(one.get("x")) - float(other.get("x")))
            down = abs(float(one.get("y")) - float(other.get("y")))
            assert down > 11 or across > text_width(one.text + other.text, 14) / 2 - 1


def test_a_node_shows_what_went_and_where_it_branches():
    node = cpmodel.search_tree(SMALL, "dfs:propagate").nodes[1]
    assert any(node.removed)
    for cell, pieces in enumerate(part(node, "g", "cells")):
        digits = {int(piece.text) for piece in pieces if piece.tag.endswith("text")}
        strokes = [piece for piece in pieces if piece.tag.endswith("path")]
        is_chosen = any(piece.get("stroke") == palette.BEST for piece in pieces)
        assert digits == node.candidates[cell] | node.removed[cell]
        assert len(strokes) == len(node.removed[cell])
        assert is_chosen == (cell == node.cell)


def test_a_pruned_node_is_drawn_with_its_sum():
    node = CEILING.nodes[9]
    totals = [int(plain(text.text)) for text in part(node, "g", "totals")]
    (written,) = [line for line in words(node) if line.startswith("Bound: 2790 ")]
    assert 2790 + sum(totals) == node.bound
    assert written.endswith(f"= {node.bound}")


def test_a_tree_with_no_node_is_drawn_as_its_board():
    tree = cpmodel.search_tree(example("clash")[0])
    assert "clash" in " ".join(words(tree))
    assert len(part(tree, "g", "cells")) == 81


def test_drawing_a_tree_refuses_marked_cells():
    with pytest.raises(cpmodel.InputError):
        cpmodel.draw(CEILING, marked=[0])


def test_a_notebook_gets_the_same_page_in_a_frame():
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(CEILING._repr_html_())
    ((tag, attributes),) = tags
    assert tag == "iframe"
    assert attributes["srcdoc"] == replay_page(CEILING)


def test_the_docs_pictures_can_be_drawn_again(tmp_path):
    subprocess.run([sys.executable, ROOT / "bench/pictures.py", tmp_path], check=True)
    assert sorted(os.listdir(tmp_path / "trees")) == sorted(os.listdir(ROOT / "docs/trees"))
