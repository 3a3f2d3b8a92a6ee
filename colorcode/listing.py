"""Every code of a small board, laid out so that 64 guesses are scored at once.

A clue is kept as one byte, `black * (N + 1) + white`, and it is a sum over the pegs of the secret. A peg earns N if
the guess has its symbol in its position. It earns 1 more if the guess has more of that symbol than the secret has
to the left of it. These shares are tabled for every guess, so scoring is N vector additions.

A code is known by its index in the list, and a set of codes is a sorted array of indices.
"""

import itertools
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from colorcode.errors import NoCodeFits
from colorcode.limits import MAX_LISTED
from colorcode.rules import Code, Row, Rules

Bytes = NDArray[np.uint8]
Indices = NDArray[np.int32]

_BLOCK = 64
_LONGEST = 15  # the longest code whose clues fit a byte
_NO_CLUE = 255


class Listing(NamedTuple):
    """The guesses to choose from, in lexicographic order and in blocks of 64."""

    codes: Bytes  # [code, position]
    pegs: Bytes  # [block, position, lane]: the same, for vector code
    shares: Bytes  # [block, term, lane]: what a term adds to the clue of each guess
    terms: Indices  # [code, i]: the terms whose shares add up to the clue when this code is the secret
    clues: Bytes  # [slot]: the clues, the win first, padded to a multiple of four
    slots: Bytes  # [clue]: the inverse
    symbols: int
    repeats: bool
    whole: bool  # every legal guess is here, so symmetry may be used

    def code(self, index: int) -> Code:
        return tuple(self.codes[index].tolist())

    def find(self, codes: Code | list[Code]) -> Indices:
        """The indices of codes that are in the list."""
        text = f"V{self.codes.shape[1]}"
        wanted = np.array(codes, np.uint8, ndmin=2).view(text).ravel()
        return np.searchsorted(self.codes.view(text).ravel(), wanted).astype(np.int32)


def can_list(rules: Rules) -> bool:
    return rules.size <= MAX_LISTED and rules.positions <= _LONGEST


def listing_of(rules: Rules) -> Listing:
    return _whole_board(rules.positions, rules.symbols, rules.repeats, rules.white_pins)


def fitting(rules: Rules, rows: tuple[Row, ...]) -> Indices:
    """The codes of `listing_of(rules)` that fit every row."""
    n = rules.positions
    listing = _whole_board(n, rules.symbols, rules.repeats, True)
    fits = np.ones(rules.size, bool)
    for guess, (black, white) in rows:
        # Scoring is symmetric, so the guess can stand in as the secret.
        terms = [_term(p, guess[:p].count(symbol), symbol, rules.symbols) for p, symbol in enumerate(guess)]
        clues = listing.shares[:, terms].sum(axis=1, dtype=np.uint8).ravel()[: rules.size]
        fits &= clues // (n + 1) == black if white is None else clues == black * (n + 1) + white
    if not fits.any():
        raise NoCodeFits
    return np.flatnonzero(fits).astype(np.int32)


def _term(position: int, earlier: int | Indices, symbol: int | Indices, symbols: int) -> int | Indices:
    """The term for a peg that has `earlier` pegs of the same symbol to its left."""
    return (position * (position + 1) // 2 + earlier) * symbols + symbol


@lru_cache(maxsize=6)
def _whole_board(n: int, symbols: int, repeats: bool, white_pins: bool) -> Listing:
    if repeats:
        columns = np.indices((symbols,) * n, np.uint8).reshape(n, -1)
    else:
        columns = np.array(list(itertools.permutations(range(symbols), n)), np.uint8).T
    here = columns[:, None] == np.arange(symbols, dtype=np.uint8)[:, None]  # [position, symbol, guess]
    counts = here.sum(axis=0, dtype=np.uint8)
    shares = [
        here[p] * np.uint8(n) + (counts > earlier if white_pins else here[p])
        for p in range(n)
        for earlier in range(p + 1)
    ]
    terms = [
        _term(p, (columns[:p] == columns[p]).sum(axis=0), columns[p].astype(np.int32), symbols)
        for p in range(n)
    ]
    clues = [black * (n + 1) + (white or 0) for black, white in reversed(Rules(n, 1, white_pins).clues)]
    return _assemble(columns, np.concatenate(shares), np.stack(terms, axis=1), clues, symbols, repeats, True)


def _assemble(
    columns: Bytes, shares: Bytes, terms: Indices, clues: list[int], symbols: int, repeats: bool, whole: bool
) -> Listing:
    slots = np.zeros(256, np.uint8)
    slots[clues] = range(len(clues))
    return Listing(
        codes=np.ascontiguousarray(columns.T),
        pegs=_in_blocks(columns),
        shares=_in_blocks(shares),
        terms=np.ascontiguousarray(terms, np.int32),
        clues=np.array(clues + [_NO_CLUE] * (-len(clues) % 4), np.uint8),
        slots=slots,
        symbols=symbols,
        repeats=repeats,
        whole=whole,
    )


def _in_blocks(table: Bytes) -> Bytes:
    """`[row, guess]` as `[block, row, lane]`, with each row of a block on one cache line."""
    padded = np.pad(table, ((0, 0), (0, -table.shape[1] % _BLOCK)))
    spare = np.empty(padded.size + _BLOCK, np.uint8)
    blocks = spare[-spare.ctypes.data % _BLOCK :][: padded.size].reshape(-1, len(table), _BLOCK)
    blocks[:] = padded.reshape(len(table), -1, _BLOCK).swapaxes(0, 1)
    return blocks
