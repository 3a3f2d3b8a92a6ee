"""How large the graph would become under each of many clues, from a single pair of passes."""

import numpy as np
from numpy.typing import NDArray

from colorcode.kernels.jit import kernel

_NODES_COUNTED = 4000


@kernel
def nodes_after(
    layers: NDArray, offsets: NDArray, edges: NDArray, guesses: NDArray, blacks: NDArray
) -> NDArray:
    """Numbers in rough proportion to the nodes that each clue would leave.

    These are the passes of `graph.plan` with the masks of all the clues side by side in one word, so the sum of
    `blacks + 1` must not pass 63.
    """
    clues, n = guesses.shape
    matching = np.zeros((n, 64), np.int64)  # the fields of the clues that have each symbol at each position
    clue_of = np.empty(64, np.int64)
    lowest = highest = used = 0
    for clue in range(clues):
        for i in range(n):
            matching[i, guesses[clue, i]] |= (2 << blacks[clue]) - 1 << used
        lowest |= 1 << used
        highest |= 1 << used + blacks[clue]
        clue_of[used : used + blacks[clue] + 1] = clue
        used += blacks[clue] + 1

    masks = np.full(layers[-1], lowest, np.int64)
    for i in range(n - 1, -1, -1):
        below = masks[layers[i + 1] :]
        for node in range(layers[i], layers[i + 1]):
            can_make = 0
            for e in range(offsets[node], offsets[node + 1]):
                mask, hit = below[edges[e] >> 6], matching[i, edges[e] & 63]
                can_make |= mask & ~hit | (mask & hit & ~highest) << 1
            masks[node] = can_make

    masks[0] &= highest
    for i in range(n):
        met = np.zeros(layers[i + 2] - layers[i + 1], np.int64)
        for node in range(layers[i], layers[i + 1]):
            owed = masks[node]
            for e in range(offsets[node], offsets[node + 1]):
                hit = matching[i, edges[e] & 63]
                met[edges[e] >> 6] |= owed & ~hit | (owed & hit & ~lowest) >> 1
        for child in range(len(met)):
            masks[layers[i + 1] + child] &= met[child]

    nodes = np.zeros(clues, np.int64)
    for node in range(0, len(masks), len(masks) // _NODES_COUNTED | 1):
        for bit in range(used):
            nodes[clue_of[bit]] += masks[node] >> bit & 1
    return nodes
