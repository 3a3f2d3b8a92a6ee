"""The two methods for play by hand: count each symbol, then place them among blanks.

A blank is a symbol that the secret lacks, so it never earns a pin. Each method is written as one function that
plays a whole game. To make a single move, that function is replayed from the start with the clues of the rows so
far, and stopped at the first guess that has no clue yet. A question that `Candidates.where` has settled is not asked.
"""

from collections import Counter
from collections.abc import Callable

from numpy.random import Generator

from colorcode.engine.candidates import Candidates
from colorcode.model.errors import NoCodeFits
from colorcode.model.notation import pegs
from colorcode.model.rules import Code, Rules

# ask(symbol, positions) is how many of those positions hold that symbol.
Ask = Callable[[int, list[int]], int]


def obstacle(rules: Rules) -> str | None:
    """Why the count methods cannot play a board, or None if they can."""
    if not rules.repeats:
        return "it guesses one symbol many times over, and this board has no repeats"
    if rules.symbols <= rules.positions:
        return "it needs a blank, a symbol that the secret lacks, and only more symbols than positions ensure one"
    return None


def count_halve(left: Candidates, rng: Generator) -> Code:
    """Count the symbols, then find each by halving the unsettled positions."""
    return _next_move(left, _place_by_halves)[0]


def count_one_by_one(left: Candidates, rng: Generator) -> Code:
    """Count the symbols, then try them at each position in turn, commonest first."""
    return _next_move(left, _place_one_by_one)[0]


def question(choose: object, left: Candidates) -> str | None:
    """What the next guess of a count method is asking, or None if `choose` is not a count method."""
    if choose not in (count_halve, count_one_by_one):
        return None
    return _next_move(left, _place_by_halves if choose is count_halve else _place_one_by_one)[1]


def _place_by_halves(counts: Counter[int], ask: Ask) -> Code:
    def find(symbol: int, count: int, positions: list[int]) -> list[int]:
        if not 0 <= count <= len(positions):
            raise NoCodeFits
        if count in (0, len(positions)):
            return positions[:count]
        first, second = positions[: len(positions) // 2], positions[len(positions) // 2 :]
        in_first = ask(symbol, first)
        return find(symbol, in_first, first) + find(symbol, count - in_first, second)

    placed: dict[int, int] = {}
    for symbol, count in counts.most_common():
        unsettled = [position for position in range(counts.total()) if position not in placed]
        placed |= dict.fromkeys(find(symbol, count, unsettled), symbol)
    return tuple(symbol for _, symbol in sorted(placed.items()))


def _place_one_by_one(counts: Counter[int], ask: Ask) -> Code:
    code = []
    for position in range(counts.total()):
        *likelier, last = [symbol for symbol, count in counts.most_common() if count]
        code.append(next((symbol for symbol in likelier if ask(symbol, [position])), last))
        counts[code[-1]] -= 1
    return tuple(code)


class _NotPlayed(Exception):
    """The replay has reached a guess that is still to be played. Its arguments are the guess and its question."""


def _next_move(left: Candidates, place: Callable[[Counter[int], Ask], Code]) -> tuple[Code, str]:
    n, k = left.rules.positions, left.rules.symbols
    blacks = {guess: clue.black for guess, clue in left.rows}
    allowed = dict(left.restrictions)
    blank = 0  # not used while the symbols are counted, as those guesses fill every position

    def ask(symbol: int, positions: list[int]) -> int:
        if allowed and all(position in allowed for position in positions):
            possible = [position for position in positions if symbol in allowed[position]]
            if all(len(allowed[position]) == 1 for position in possible):
                return len(possible)
        row = [blank] * n
        for position in positions:
            row[position] = symbol
        if (guess := tuple(row)) not in blacks:
            raise _NotPlayed(guess, _wording(left.rules, symbol, positions, blank))
        return blacks[guess]

    try:
        counts: Counter[int] = Counter()
        for symbol in range(k):
            missing = n - counts.total()
            if missing < 0:
                raise NoCodeFits
            counts[symbol] = ask(symbol, list(range(n))) if missing and symbol < k - 1 else missing
        blank = min(counts, key=counts.__getitem__)
        code = place(+counts, ask)
    except _NotPlayed as stop:
        return stop.args
    if code not in left:
        raise NoCodeFits
    return code, "Every symbol has been placed, so this is the secret."


def _wording(rules: Rules, symbol: int, positions: list[int], blank: int) -> str:
    name, blank_name = (pegs(rules.alphabet)[one].name for one in (symbol, blank))
    if len(positions) == rules.positions:
        return f"It asks: how many positions hold {name}?"
    *others, last = [str(position + 1) for position in positions]
    asked = (
        f"how many of positions {', '.join(others)} and {last} hold"
        if others
        else f"does position {last} hold"
    )
    return f"It asks: {asked} {name}? The rest is filled with {blank_name}, a blank: the secret has none."
