"""The fewest guesses that any strategy needs, from any position."""

import contextlib
import math
import time
from dataclasses import dataclass
from numbers import Real

import numpy as np

from colorcode.candidates import Candidates
from colorcode.errors import ColorCodeError, NoCodeFits, TooLarge
from colorcode.limits import MAX_LISTED
from colorcode.listing import Bytes, Indices, Listing, can_list, fitting, listing_of, pool_of
from colorcode.notation import plural
from colorcode.progress import Progress, task
from colorcode.rules import Code, CodeLike, whole_number
from colorcode.strategies.search import Search, Spent

_MAX_GUESSES = 2**18  # a board of up to this many codes is listed for the search, given the memory
_MAX_POOLED = 2000  # codes left on any larger board
_PROBES = 8192
_WIDTHS = (1, 3, 9, 27, 81)
_QUICK = 1300  # with no more codes than this, a full search follows the first two widths


@dataclass(frozen=True)
class Optimum:
    """A `total` of guesses over the `count` codes left, and a first `guess` that reaches it.

    If `proved`, no smaller total exists. Otherwise it is the best found.
    """

    total: int
    guess: Code
    proved: bool
    count: int

    @property
    def mean(self) -> float:
        """The guesses still to be played, on average."""
        return self.total / self.count


def optimal(
    left: Candidates, within: int | None = None, seconds: float | None = 30, progress: Progress | None = None
) -> Optimum:
    """The least total of guesses over the codes left, counted from here, and a guess that reaches it.

    With `within`, every code must be won in that many more guesses. The search widens until its answer is proved
    or `seconds` have passed; None allows it any time. A first answer is always waited for.
    """
    _check(left, seconds)
    within = None if within is None else whole_number(within, "within", 1)
    listing, codes, complete = _list(left)
    n, deadline = len(codes), math.inf
    widths = [*(_WIDTHS[:2] if n <= _QUICK else _WIDTHS), None]
    best, proved = None, False
    with task(len(widths), progress) as report, contextlib.suppress(Spent):
        for done, width in enumerate(widths):
            report(done)
            search = Search(listing, n, width, within=within, deadline=deadline)
            best = search.solve(codes, below=best and best[0]) or best
            # A probe costs each code a second guess, so a total of 2n stands whichever probes are missing.
            proved = (complete and width is None) or (best is not None and best[0] <= 2 * n)
            if proved:
                break
            if not done and seconds is not None:
                # The clock starts here, so that compiling the kernels does not use up the time.
                deadline = time.monotonic() + seconds
        report(len(widths))
    if best:
        return Optimum(best[0], listing.code(best[1]), proved, n)
    aim = f"wins all {n:,} codes within {plural(within or 0, 'guess', 'guesses')}"
    if proved:
        raise ColorCodeError(f"no strategy {aim}; allow more")
    raise TooLarge(
        f"no strategy was found that {aim}, but the search was not complete; allow more guesses or seconds"
    )


def total_after(left: Candidates, guess: CodeLike, seconds: float | None = 30) -> Optimum:
    """What `optimal` gives if `guess` has to be played first. `seconds` is shared among its answers."""
    _check(left, seconds)
    guess = left.rules.parse(guess)
    clues = [clue for clue in left.partition(guess) if clue.black < left.rules.positions]
    rest = [optimal(left.after(guess, clue), seconds=seconds and seconds / len(clues)) for clue in clues]
    total = left.count + sum(part.total for part in rest)
    return Optimum(total, guess, all(part.proved for part in rest), left.count)


def _check(left: Candidates, seconds: float | None) -> None:
    if not isinstance(left, Candidates):
        raise ColorCodeError(
            f"a search needs the Candidates of a position, such as Candidates(MEDIUM), not {left!r:.70}"
        )
    if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
        raise ColorCodeError(f"seconds must be a number from 0 up, or None, not {seconds!r:.70}")
    if not left:
        raise NoCodeFits


def _list(left: Candidates) -> tuple[Listing, Indices, bool]:
    """The guesses to try, the codes left among them, and whether no other guess could do better."""
    rules = left.rules
    tables = 4 * rules.positions**2 * rules.symbols  # bytes a guess, at the peak of building them
    whole = can_list(rules) or can_list(rules, min(_MAX_GUESSES, left.memory // tables))
    limit = MAX_LISTED if whole else _MAX_POOLED
    if left.count > limit:
        raise TooLarge(f"{left.count:,} codes are left, past the limit of {limit:,} for a search on {rules}")
    if whole:
        return listing_of(rules), fitting(rules, left.rows), True
    secrets = np.array(list(left), np.uint8)
    probes, complete = _probes(left, secrets)
    return *pool_of(rules, secrets, probes), complete


def _probes(left: Candidates, secrets: Bytes) -> tuple[Bytes, bool]:
    """One guess of every kind if there are few kinds, and otherwise a sample; and which of the two it is."""
    rules, rng = left.rules, np.random.default_rng(0)
    if rules.repeats:
        # Symbols that cannot score in a position are all alike, and one stands for the rest.
        choices = []
        for column in secrets.T:
            live = np.unique(secrets if rules.white_pins else column)
            idle = np.setdiff1d(range(rules.symbols), live)[:1]
            # A black pin that is certain tells no more than one that is impossible.
            choices.append(live if len(live) == 1 else np.append(live, idle))
        if (kinds := math.prod(map(len, choices))) <= MAX_LISTED:
            probes, rank = np.empty((kinds, rules.positions), np.uint8), np.arange(kinds)
            for position, symbols in enumerate(choices):
                rank, choice = np.divmod(rank, len(symbols))
                probes[:, position] = symbols[choice]
            return probes, True
    # Pegs from different codes that are left, with a random one here and there.
    shape = _PROBES, rules.positions
    probes = np.take_along_axis(secrets, rng.integers(len(secrets), size=shape), axis=0)
    probes = np.where(
        rng.random(shape) < 0.2, rng.integers(rules.symbols, size=shape, dtype=np.uint8), probes
    )
    if not rules.repeats:
        probes = probes[np.diff(np.sort(probes, axis=1), axis=1).all(axis=1)]
    return probes, False
