"""`fewest-guesses`: perfect play where that is quick, and a look ahead elsewhere.

Every budget here is in work and not in time, so a position gets the same move on any machine.
"""

import contextlib
from dataclasses import replace
from itertools import islice

from numpy.random import Generator

from colorcode.engine.candidates import Candidates
from colorcode.engine.listing import Indices, Listing, can_list, fitting, listing_of
from colorcode.model.information import entropy
from colorcode.model.rules import Code
from colorcode.strategies.base import Suggestion, Suggestions
from colorcode.strategies.greedy import OneStep
from colorcode.strategies.lookahead.hard import shipped_subtree
from colorcode.strategies.lookahead.search import Search, Spent
from colorcode.strategies.lookahead.space import pooled
from colorcode.strategies.lookahead.steered import can_steer, steered

Totals = dict[Code, int | None]  # guesses, each with the least total found after it, if it was searched

_LISTED_WORK = 14_000_000  # for a proof, and again for successive halving, on a listed board
_ENDGAME_WORK = 2_000_000  # the same on other boards, where games have more moves
_ENDGAME = 1000  # codes left
_PROBES = 2048
_PROVABLE = 2_500_000  # codes left times guesses, past which a proof is not even tried
_FIELD = 16  # guesses in the first round of successive halving
_MAX_INFORMATION = OneStep(entropy, maximize=True)


def fewest_guesses(left: Candidates, rng: Generator) -> Code:
    """The guess after which the fewest are expected, as far as a fraction of a second can tell."""
    return next(iter(_look_ahead(left, rng, 1)), None) or _MAX_INFORMATION(left, rng)


def rank(left: Candidates, rng: Generator, n: int) -> Suggestions:
    """The guess that `fewest_guesses` plays, and the runners-up. A score is the mean guesses to go, as best found."""
    if not (totals := _look_ahead(left, rng, n)):
        return Suggestions(replace(one, score=None, tie="") for one in _MAX_INFORMATION.rank(left, rng, n))
    return Suggestions(
        Suggestion(
            guess,
            left.information(guess),
            guess in left,
            score=total and total / left.count,
            rules=left.rules,
        )
        for guess, total in islice(totals.items(), n)
    )


def _look_ahead(left: Candidates, rng: Generator, n: int) -> Totals:
    """Guesses, best first, or none if the position is beyond all but Max information."""
    rules, shipped = left.rules, shipped_subtree(left)
    known: Totals = {shipped.guess: shipped.total} if shipped else {}
    if known and n == 1:
        return known
    if can_list(rules) and (rules.white_pins or left.count <= _ENDGAME):
        work = _LISTED_WORK if rules.white_pins else _ENDGAME_WORK
        codes = fitting(rules, left.rows, left.restrictions)
        return _searched(listing_of(rules), codes, n, work, known)
    if left.countable() is not left or not left:
        return {}
    tops = steered(left, rng) if can_steer(left) else []
    if left.count > _ENDGAME:
        return dict.fromkeys(tops)
    listing, codes, _ = pooled(left, _PROBES, tops or [_MAX_INFORMATION(left, rng)])
    return _searched(listing, codes, n, _ENDGAME_WORK)


def _searched(listing: Listing, codes: Indices, n: int, work: int, known: Totals | None = None) -> Totals:
    best = known or _proved(listing, codes, work)
    if best and n == 1:
        return best
    return best | _halve(listing, codes, work) | best


def _proved(listing: Listing, codes: Indices, work: int) -> Totals:
    """The best guess of the listing, if the proof is short."""
    if len(codes) <= 2:
        return {listing.code(codes[0]): 2 * len(codes) - 1}
    if len(codes) * len(listing.codes) <= _PROVABLE * work / _LISTED_WORK:
        with contextlib.suppress(Spent):
            total, guess = Search(listing, len(codes), work=work).best(codes)
            return {listing.code(guess): total}
    return {}


def _halve(listing: Listing, codes: Indices, work: int) -> Totals:
    """Promising guesses, best first. Successive halving: each round costs the better half twice as widely."""
    guesses, field, width = Search(listing, len(codes)).promising(codes, _FIELD), _FIELD, 1
    latest: dict[int, int] = {}
    while field > 1 and work > 0:
        search, totals = Search(listing, len(codes), width, work), {}
        with contextlib.suppress(Spent):
            for guess in guesses[:field]:
                totals[guess] = search.total_after(codes, guess)
        guesses[: len(totals)] = sorted(totals, key=totals.__getitem__)
        latest |= totals
        field, work, width = field // 2, work - search.work_done, width * 2
    return {listing.code(guess): latest.get(guess) for guess in guesses}
