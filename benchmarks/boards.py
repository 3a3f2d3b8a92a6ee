"""Max information on a grid of black-peg boards up to the limits, and Any possible code at its own.

Run `python benchmarks/boards.py`. Memory is the peak that the process ever held, so it never falls.
Times are of the processor.
"""

import argparse
import resource
import time
from statistics import mean

import numpy as np

import colorcode as cc
from colorcode.warmup import warm_up


def report(strategy: str, positions: int, symbols: int, games: int) -> None:
    rules, rng = cc.Rules(positions, symbols, white_pins=False), np.random.default_rng(0)
    guesses, times, refused = [], [], 0
    for _ in range(games):
        start = time.process_time()
        try:
            guesses.append(len(cc.play(strategy, rules, rng=rng).rows))
        except cc.TooLarge:
            refused += 1
        times.append(time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{strategy:16}{rules!s:15}{mean(guesses or [np.nan]):7.1f} guesses{mean(times):7.2f} s a game"
        f"{peak:6.0f} MiB   {refused} of {games} too large",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2)
    games = parser.parse_args().games
    warm_up()
    for positions in (8, 16, 24, 40, 63):
        for symbols in (2, 4, 12, 36):
            report("max-information", positions, symbols, games)
    report("any-possible", 18, 18, 10 * games)
    report("any-possible", 30, 30, games)


if __name__ == "__main__":
    main()
