"""Slow, obvious twins of the engine, sharing no code with it."""

import itertools
from collections import Counter


def codes(rules):
    every = itertools.product(range(rules.symbols), repeat=rules.positions)
    return [code for code in every if rules.repeats or len(set(code)) == len(code)]


def score(secret, guess, white_pins=True):
    """Score as a person would: take out the exact matches, then cross off one peg for each white."""
    rest = [(s, g) for s, g in zip(secret, guess, strict=True) if s != g]
    unmatched = [s for s, _ in rest]
    for _, peg in rest:
        if peg in unmatched:
            unmatched.remove(peg)
    return len(secret) - len(rest), len(rest) - len(unmatched) if white_pins else None


def fitting(rules, rows):
    return [
        code
        for code in codes(rules)
        if all(score(code, guess, clue[1] is not None) == tuple(clue) for guess, clue in rows)
    ]


def partition(rules, codes, guess):
    return dict(Counter(score(code, guess, rules.white_pins) for code in codes))
