"""How many positions of the next guess may differ from the last one.

Where a guess repeats the one before, it adds nothing new to the tallies, so the layers there cannot grow. On long
codes the climb therefore keeps to the leftmost positions, as many as the graph's growth so far can bear.
"""

import os

import numpy as np
from numpy.typing import NDArray

from colorcode.graph import Graph

_EDGES = int(os.environ.get("W_E", 1_000_000))
_BITS = float(os.environ.get("W_B", 70))
_LEAST_BITS = 12


def window(graph: Graph, probabilities: NDArray) -> int:
    rules = graph.rules
    n = rules.positions
    if not rules.repeats:
        return n
    allowed = graph.memory // 64 if graph.colours is not None else min(_EDGES, graph.memory // 256)
    if len(graph.edges) <= allowed and rules.size <= 2**_BITS:
        return n
    edges = graph.offsets[graph.layers[1:-1]]
    bits = np.cumsum(-(probabilities * np.log2(np.maximum(probabilities, 1e-300))).sum(axis=1))
    free = int((((edges <= allowed) & (bits <= _BITS)) | (bits <= _LEAST_BITS)).sum())
    return max(free, 1)
