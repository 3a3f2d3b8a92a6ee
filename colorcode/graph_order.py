"""Building a graph from many rows, in an order that keeps it small.

The final graph is the same in any order, but those on the way differ in size by factors of ten to a hundred.
A game that was played is best taken as it was played, and a puzzle of unrelated guesses low answers first.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from colorcode.errors import TooLarge
from colorcode.graph import Graph
from colorcode.progress import task
from colorcode.rules import Row, Rules

_TRIAL_EDGES = 200_000  # each order is tried until its graph has this many edges
_GROWTH_PER_BIT = 0.4  # the doublings that a graph has yet to go through, for each bit still unknown


@dataclass
class _Attempt:
    graph: Graph
    pending: list[Row]

    def advance(self) -> None:
        self.graph = self.graph.refined(*self.pending[0])
        self.pending = self.pending[1:] if self.graph.nodes else []

    def expected_peak(self) -> float:
        return math.log2(len(self.graph.edges)) + _GROWTH_PER_BIT * math.log2(self.graph.rough_count())


def needs_colours(rules: Rules, rows: Sequence[Row]) -> bool:
    return not rules.repeats or any(clue.white is not None for _, clue in rows)


def build(rules: Rules, rows: Sequence[Row], memory: int, coloured: bool = False) -> Graph:
    """The graph of the codes that fit `rows`. If `coloured`, it can also partition by white pins."""
    if coloured or needs_colours(rules, rows):
        return extend(Graph.lattice(rules, memory, rows), rows)
    return extend(Graph.chain(rules, memory), rows)


def extend(graph: Graph, rows: Sequence[Row]) -> Graph:
    """`graph` refined by every row, in the better of the two orders."""
    given = list(dict.fromkeys(rows)) if graph.nodes else []
    with task(len(given)) as report:

        def run(attempt: _Attempt, edges: float) -> bool:
            while attempt.pending and len(attempt.graph.edges) <= edges:
                report(len(given) - len(attempt.pending))
                attempt.advance()
            return not attempt.pending

        trial = _TRIAL_EDGES + len(graph.edges) if len(given) > 1 else math.inf
        attempts: list[_Attempt] = []
        for order in (list, _low_answers_first):
            attempts.append(_Attempt(graph, order(given)))
            try:
                if run(attempts[-1], trial):
                    return attempts[-1].graph
            except TooLarge:
                attempts.pop()
                if order is not list and not attempts:
                    raise
        del graph
        attempts.sort(key=_Attempt.expected_peak)
        while True:
            try:
                run(attempts[0], math.inf)
                return attempts[0].graph
            except TooLarge:
                attempts.pop(0)
                if not attempts:
                    raise


def _low_answers_first(rows: list[Row]) -> list[Row]:
    """Rows by rising black pins. A tie goes to the guess that shares most pegs with those already taken."""
    guesses = np.array([guess for guess, _ in rows])
    cost = np.array([clue.black for _, clue in rows], float) * (guesses.size + 1)
    order = []
    for _ in rows:
        taken = int(cost.argmin())
        order.append(rows[taken])
        cost -= (guesses == guesses[taken]).sum(axis=1)
        cost[taken] = np.inf
    return order
