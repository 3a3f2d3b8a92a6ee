"""The exact count of black-pin puzzles, beside OR-Tools CP-SAT enumerating their solutions on one worker.

Run `python benchmarks/puzzles.py [FILE...]` with the `bench` extra. Without files it makes ten-symbol puzzles of
random guesses, with 22 to 36 clues. The peer's time is for solving alone, without building its model.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from ortools.sat.python import cp_model

import colorcode as cc
from colorcode.warmup import warm_up

# With fewer clues a puzzle has many solutions, and the peer, which lists them, would be at an unfair disadvantage.
CLUES = {16: (22, 26, 30, 36), 18: (28, 31, 33, 36), 20: (32, 34, 35, 36)}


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


def made_up() -> Iterator[tuple[str, cc.Candidates]]:
    for digits, counts in CLUES.items():
        rules = cc.Rules(digits, 10, white_pins=False)
        for clues in counts:
            secret, *guesses = np.random.default_rng([digits, clues]).integers(10, size=(clues + 1, digits))
            yield (
                f"{digits} digits",
                cc.Candidates(rules, [(guess, rules.score(secret, guess)) for guess in guesses]),
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument(
        "--limit", type=float, default=30, help="the seconds that the peer gets for one puzzle"
    )
    args = parser.parse_args()
    read = [(file.stem, cc.read_puzzle(file.read_bytes())) for file in args.files]
    warm_up()
    print(f"{'puzzle':16}{'clues':>6}{'codes':>7}{'ours, s':>9}{'CP-SAT, s':>11}{'ratio':>8}")
    for name, left in [
        (name, cc.Candidates(puzzle.rules, puzzle.rows)) for name, puzzle in read
    ] or made_up():
        start = time.perf_counter()
        count = left.count
        ours = time.perf_counter() - start
        found, theirs = by_cp_sat(left, args.limit)
        assert found in (count, None)
        note = "  at least: the peer ran out of time" if found is None else ""
        print(
            f"{name:16}{len(left.rows):6}{count:7}{ours:9.3f}{theirs:11.2f}{theirs / ours:8.1f}{note}",
            flush=True,
        )


if __name__ == "__main__":
    main()
