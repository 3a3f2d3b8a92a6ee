"""The exact count of black-pin puzzles, beside OR-Tools CP-SAT enumerating their solutions on one worker.

Run `python benchmarks/puzzles.py [FILE...]` with the `bench` extra. Without files it makes ten-symbol puzzles of
random guesses, with 22 to 36 clues. The peer's time is for solving alone, without building its model.
A puzzle on which it runs out of time, as it may with very many solutions to list, is left out of the ratios.
"""

import argparse
import itertools
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from ortools.sat.python import cp_model

import colorcode as cc
from colorcode.warmup import warm_up

DIGITS, CLUES = (16, 18, 20), range(22, 37)


class Tally(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1


def by_cp_sat(left: cc.Candidates, limit: float) -> tuple[int | None, float]:
    """The count, or None if the time ran out, and the seconds taken."""
    model, solver, tally = cp_model.CpModel(), cp_model.CpSolver(), Tally()
    has = [[model.new_bool_var("") for _ in range(left.rules.symbols)] for _ in range(left.rules.positions)]
    for position in has:
        model.add_exactly_one(position)
    for guess, clue in left.rows:
        model.add(sum(position[symbol] for position, symbol in zip(has, guess, strict=True)) == clue.black)
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = limit
    start = time.perf_counter()
    finished = solver.solve(model, tally) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return tally.count if finished else None, time.perf_counter() - start


def made_up(digits: int) -> Iterator[cc.Candidates]:
    rules = cc.Rules(digits, 10, white_pins=False)
    for clues, copy in itertools.product(CLUES, range(3)):
        secret, *guesses = np.random.default_rng([digits, clues, copy]).integers(10, size=(clues + 1, digits))
        yield cc.Candidates(rules, [(guess, rules.score(secret, guess)) for guess in guesses])


def race(left: cc.Candidates, limit: float) -> tuple[float, float, bool]:
    """Our seconds, the peer's, and whether it ran out of time."""
    start = time.perf_counter()
    count = left.count
    ours = time.perf_counter() - start
    found, theirs = by_cp_sat(left, limit)
    assert found in (count, None)
    return ours, theirs, found is None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument(
        "--limit", type=float, default=30, help="the seconds that the peer gets for one puzzle"
    )
    args = parser.parse_args()
    read = [(file.stem, cc.read_puzzle(file.read_bytes())) for file in args.files]
    warm_up()
    sets = {name: [cc.Candidates(puzzle.rules, puzzle.rows)] for name, puzzle in read}
    for name, puzzles in (sets or {f"{digits} digits": made_up(digits) for digits in DIGITS}).items():
        ours, theirs, cut = np.array([race(left, args.limit) for left in puzzles]).T
        slowest, ours, theirs = ours.max(), ours[cut == 0], theirs[cut == 0]
        print(f"{name}, {len(cut)} puzzles: our slowest {slowest:.3f} s, CP-SAT cut short on {cut.sum():.0f}")
        if not len(ratios := theirs / ours):
            continue
        print(
            f"  ours {ours.sum():.3f} s, CP-SAT {theirs.sum():.2f} s: {theirs.sum() / ours.sum():.1f} times as fast "
            f"in all, median {np.median(ratios):.1f}, least {ratios.min():.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
