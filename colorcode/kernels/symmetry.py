"""Guesses that a set of codes cannot tell apart.

A swap `(p, q, c, d, to)` exchanges positions p and q, turns symbol d into c, and turns c into `to`. If it maps
the set onto itself, a guess and its image are equally good, and only the one that comes first need be scored.
The lexicographically first guess of every class survives, so ties are decided as if all had been scored.
"""

import numpy as np

from colorcode.kernels.jit import inline, kernel
from colorcode.kernels.lanes import LANES, load, mask, where
from colorcode.listing import Bytes, Indices, Listing

Swap = tuple[int, int, int, int, int]


@kernel
def find_swaps(listing: Listing, codes: Indices) -> list[Swap]:
    """Swaps of two symbols, of two positions, or of both at once, that leave the set as it is."""
    swaps = [(0, 0, 0, 0, 0) for _ in range(0)]
    if not listing.whole:
        return swaps
    table, n, symbols = listing.codes, listing.codes.shape[1], listing.symbols
    counts = np.zeros((n + 1, symbols), np.int32)  # the last row sums the others
    for code in codes:
        for p in range(n):
            counts[p, table[code, p]] += 1
            counts[n, table[code, p]] += 1

    for d in range(symbols):
        for c in range(d - 1, -1, -1):
            if counts[n, c] == counts[n, d] and _keeps(table, codes, counts, (0, 0, c, d, d)):
                # One symbol that no code has is as good as another, even within a guess.
                swaps.append((0, 0, c, d, c if listing.repeats and not counts[n, c] else d))
                break
    for p in range(n):
        for q in range(p + 1, n):
            c = 0
            while c < symbols and counts[p, c] == counts[q, c]:
                c += 1
            # If the two positions differ in a symbol, it has to be swapped along with them.
            for d in range(c + 1, symbols + (c == symbols) * 2):
                swap = (p, q, c, d, d) if c < symbols else (p, q, 0, 0, 0)
                if counts[p, swap[2]] == counts[q, swap[3]] and _keeps(table, codes, counts, swap):
                    swaps.append(swap)
                    break
    return swaps


@kernel
def _keeps(table: Bytes, codes: Indices, counts: Indices, swap: Swap) -> bool:
    """Is the image of every code in the set? Counts of symbols by position rule out most swaps at once."""
    p, q, c, d, _ = swap
    n = table.shape[1]
    for i in range(n):
        if counts[i, c] != counts[_swapped(i, p, q), d]:
            return False
    if len(codes) == len(table):
        return True
    for code in codes:
        low, high, order = 0, len(codes), 1
        while order:
            if low == high:
                return False
            middle = (low + high) // 2
            for i in range(n):
                order = _swapped(table[code, _swapped(i, p, q)], c, d) - np.int64(table[codes[middle], i])
                if order:
                    break
            low, high = (middle + 1, high) if order > 0 else (low, middle)
    return True


@inline
def _swapped(value: int, a: int, b: int) -> int:
    return b if value == a else a if value == b else int(value)


@inline
def leaders(pegs: Bytes, size: int, block: int, swaps: list[Swap]) -> int:
    """A bit for each guess of the block that no swap turns into an earlier one. There are `size` guesses."""
    spare = size - block * LANES
    kept = -1 if spare >= LANES else (1 << spare) - 1
    for p, q, c, d, to in swaps:
        same = kept
        for i in range(pegs.shape[1]):
            peg, moved = load(pegs, (block, i)), load(pegs, (block, _swapped(i, p, q)))
            image = where(moved == d, c, where(moved == c, to, moved))
            kept &= ~(same & mask(image < peg))
            same &= mask(image == peg)
            if not same:
                break
        if not kept:
            break
    return kept
