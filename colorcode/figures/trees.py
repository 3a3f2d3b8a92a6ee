"""A strategy's tree as a figure."""

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

import plotly.graph_objects as go

from colorcode.figures.style import BELOW_THE_BUTTON, figure
from colorcode.model.errors import ColorCodeError
from colorcode.model.notation import plural
from colorcode.model.rules import whole_number

if TYPE_CHECKING:
    from colorcode.strategies.lookahead.tree import Tree

_SHADES = [[0, "#d9f2e3"], [0.5, "#dcd7fb"], [1, "#a397f2"]]  # light enough for dark text in either theme


def tree_chart(tree: "Tree", levels: int = 3) -> go.Figure:
    """The first `levels` guesses of a tree as an icicle chart. A branch's width is its share of the secrets.

    The `customdata` of a branch is the list of clues that lead to it from the start of the game.
    """
    if not hasattr(tree, "left"):
        raise ColorCodeError(
            f'tree_chart needs a tree, such as evaluate("knuth", MEDIUM).tree, not {tree!r:.70}'
        )
    nodes = list(_in_view(tree, whole_number(levels, "levels", 1)))
    paths = [[list(clue) for _, clue in node.left.rows] for node in nodes]
    means = [node.mean for node in nodes]
    icicle = go.Icicle(
        ids=[str(path) for path in paths],
        parents=["", *(str(path[:-1]) for path in paths[1:])],
        values=[node.count for node in nodes],
        labels=[_label(node, mean) for node, mean in zip(nodes, means, strict=True)],
        customdata=[{"clues": path} for path in paths],
        branchvalues="total",
        sort=False,
        tiling={"orientation": "v", "pad": 0},
        pathbar_visible=False,
        leaf_opacity=1,
        textposition="middle center",
        textfont_color="#1b1d2a",
        marker={"colors": means, "colorscale": _SHADES, "cmin": 1, "line": {"color": "#fff", "width": 1}},
        hovertemplate="%{label}<extra></extra>",
    )
    about = f"Icicle chart of the next guesses for {plural(tree.count, 'code')}."
    return figure(
        [icicle], about, height=320, margin_t=BELOW_THE_BUTTON, uniformtext={"minsize": 10, "mode": "hide"}
    )


def _in_view(tree: "Tree", levels: int) -> Iterator["Tree"]:
    yield tree
    for branch in tree.after.values() if levels > 1 else ():
        yield from _in_view(branch, levels - 1)


def _label(node: "Tree", mean: float) -> str:
    pins = [
        " ".join(f"{n}{mark}" for n, mark in zip(clue, "●○", strict=True) if n is not None)
        for _, clue in node.left.rows[-1:]
    ]
    guess = escape(node.left.rules.format(node.guess), quote=False)
    return "<br>".join([*pins, f"<b>{guess}</b>", f"{node.count:,} left", f"{mean:.2f} to go"])
