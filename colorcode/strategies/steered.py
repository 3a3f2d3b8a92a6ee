"""The middle game of `fewest-guesses` on large black-peg boards.

Many guesses give nearly the same bits, and they differ in how easy a position they leave. So each peg of a guess
carries a small bonus, a weighted sum of features of that peg. `benchmarks/tune_steering.py` fits the weights to
whole games.
"""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from colorcode import kernels
from colorcode.candidates import Candidates
from colorcode.rules import Code
from colorcode.strategies.window import window

Floats = NDArray[np.float64]

STAGES = (0.11, 0.33, 0.59, 0.89)  # the share of the board's bits that is still unknown
# In bits: a row for each of `features`, a column for each stage.
WEIGHTS = np.array(
    [
        [0.057, -0.022, -0.030, 0.031],
        [0.067, 0.051, -0.097, -0.231],
        [-0.006, -0.028, -0.022, 0.001],
        [-0.009, -0.012, -0.010, 0.003],
        [-0.043, -0.042, -0.021, -0.006],
        [0.078, -0.043, -0.024, -0.016],
        [-0.350, -0.062, -0.073, 0.023],
        [0.014, 0.005, 0.023, -0.004],
        [0.030, -0.002, 0.002, 0.022],
        [0.002, -0.002, -0.008, 0.005],
        [0.013, -0.010, -0.022, 0.009],
    ]
)

_MAX_STARTS = 64
_WORK = 400_000  # starts times edges
_MAX_EDGES = 100_000


def can_steer(left: Candidates) -> bool:
    """Is this a plain black-peg position, with a graph that is quick to climb and needs no window?"""
    rules = left.rules
    if rules.white_pins or not rules.repeats or len(left.graph.edges) > _MAX_EDGES:
        return False
    return window(left.graph, left.probabilities()) == rules.positions


def features(left: Candidates, chance: Floats) -> Floats:
    """`[feature, position, symbol]`, where `chance` is the probability of each peg."""
    rules = left.rules
    guesses = np.array([guess for guess, _ in left.rows], int).reshape(-1, rules.positions)
    played = guesses[:, :, None] == np.arange(rules.symbols)
    tries = np.minimum(played.sum(axis=0), 3)
    undecided = (chance > 0) & (chance < 1)
    variance = chance * (1 - chance)
    bits = -(chance * np.log2(chance + (chance == 0))).sum(axis=1, keepdims=True)
    lag = bits - bits.mean()  # how much less is known of this position than of the others
    return np.array(
        [
            chance,
            variance,
            lag * chance,
            tries * undecided,
            chance == 0,
            np.sqrt(chance) * (1 - chance),
            lag * variance,
            (tries == 0) & undecided,
            tries * (chance - 0.2) * undecided,
            lag * undecided,
            played[-1:].any(axis=0) & undecided,
        ]
    )


def steered(
    left: Candidates, rng: Generator, weights: Floats = WEIGHTS, starts: int = _MAX_STARTS
) -> list[Code]:
    """The ends of many climbs, best first."""
    rules, graph, chance = left.rules, left.graph, left.probabilities()
    stage = left.bits / math.log2(max(rules.size, 2))
    now = np.array([np.interp(stage, STAGES, row) for row in weights])
    bonus = np.tensordot(now, features(left, chance), 1)
    starts = min(starts, _WORK // len(graph.edges))
    guesses = (rng.random((starts, rules.positions, 1)) > chance.cumsum(axis=1)[:, :-1]).sum(
        axis=2, dtype=np.uint8
    )
    guesses[0] = left.sample(1, rng)[0]  # a code that fits is never useless
    scores = kernels.steered.ascend(*graph.arrays, bonus, guesses)
    return list(dict.fromkeys(map(tuple, guesses[np.argsort(-scores, kind="stable")].tolist())))
