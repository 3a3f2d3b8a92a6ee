"""`fewest-guesses`: perfect play where that is quick, and a look ahead elsewhere."""

import contextlib

from numpy.random import Generator

from colorcode.candidates import Candidates
from colorcode.listing import Indices, Listing, can_list, fitting, listing_of
from colorcode.rules import Code
from colorcode.strategies.base import Suggestion
from colorcode.strategies.climb import Renyi, climb, climb_guess
from colorcode.strategies.search import Search, Spent
from colorcode.strategies.tree import shipped_guess

_PROOF_WORK = 12_000_000
_RACE_WORK = 15_000_000
_PROVABLE = 2_500_000  # codes left times guesses, past which a proof is not even tried
_FIELD = 16  # guesses that start a race


def fewest_guesses(left: Candidates, rng: Generator) -> Code:
    """The guess after which the fewest are expected, as far as a fraction of a second can tell."""
    return _best_guesses(left, rng, 1)[0] if can_list(left.rules) else climb_guess(left, rng, Renyi(0.4))


def rank(left: Candidates, rng: Generator, n: int) -> list[Suggestion]:
    """The guess that `fewest_guesses` plays, and the runners-up."""
    if not can_list(left.rules):
        return climb(left, rng, Renyi(0.4), n=n)
    return [
        Suggestion(guess, left.information(guess), guess in left) for guess in _best_guesses(left, rng, n)
    ]


def _best_guesses(left: Candidates, rng: Generator, n: int) -> list[Code]:
    listing, codes = listing_of(left.rules), fitting(left.rules, left.rows)
    best = shipped_guess(left.rules, left.rows) or _proved(listing, codes)
    if best and n == 1:
        return [best]
    guesses = [listing.code(guess) for guess in _race(listing, codes, max(n, _FIELD))]
    return list(dict.fromkeys([best, *guesses] if best else guesses))[:n]


def _proved(listing: Listing, codes: Indices) -> Code | None:
    """An optimal guess, if the proof is short."""
    if len(codes) <= 2:
        return listing.code(codes[0])
    if len(codes) * len(listing.codes) <= _PROVABLE:
        with contextlib.suppress(Spent):
            return listing.code(Search(listing, len(codes), work=_PROOF_WORK).best(codes)[1])
    return None


def _race(listing: Listing, codes: Indices, field: int) -> list[int]:
    """Promising guesses, best first. Each round costs the better half by a search of twice the width."""
    guesses, work, width = Search(listing, len(codes)).promising(codes, field), _RACE_WORK, 1
    while field > 1 and work > 0:
        search, totals = Search(listing, len(codes), width, work=work), {}
        with contextlib.suppress(Spent):
            for guess in guesses[:field]:
                totals[guess] = search.total_after(codes, guess)
        guesses[: len(totals)] = sorted(totals, key=totals.__getitem__)
        field, work, width = field // 2, work - search.work_done, width * 2
    return guesses
