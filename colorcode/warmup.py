"""Compile every kernel and cache it on disk: `python -m colorcode.warmup`."""

import numpy as np

import colorcode as cc


def warm_up() -> None:
    """Run each kind of work once on a small board, starting with what the pages need first."""
    rng = np.random.default_rng(0)
    for rules in (cc.Rules(10, 12, white_pins=False), cc.MEDIUM, cc.Rules(6, 8)):
        game = cc.play("max-information", rules, rng=rng)
        left = cc.Candidates(rules, game.rows[:1])
        left.probabilities()
        left.sample(1, rng)
        cc.suggest(left)
    cc.play("max-information", cc.Rules(14, 14, white_pins=False), rng=rng)
    bool(cc.Candidates(cc.Rules(12, 12, white_pins=False), [(rng.permutation(12), 2) for _ in range(12)]))
    cc.evaluate("knuth", cc.EASY)
    cc.optimal(cc.Candidates(cc.EASY))
    for rules in (cc.Rules(10, 12, white_pins=False), cc.Rules(6, 8), cc.HARD):
        cc.play("fewest-guesses", rules, rng=rng)


if __name__ == "__main__":
    warm_up()
