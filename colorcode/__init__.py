"""Color Code: play Mastermind, and count the codes that still fit without listing them.

>>> import colorcode as cc
>>> cc.Candidates(cc.MEDIUM).after("1122", (1, 0)).count
256
"""

import importlib
from typing import TYPE_CHECKING, Any

from colorcode.errors import Cancelled, ColorCodeError, NoCodeFits, TooLarge, Unavailable
from colorcode.game import Game
from colorcode.information import entropy, expected_size, parts, worst_case
from colorcode.rules import EASY, HARD, MEDIUM, Clue, Rules

if TYPE_CHECKING:
    from colorcode.candidates import Candidates
    from colorcode.comparison import compare
    from colorcode.diagnosis import diagnose
    from colorcode.grading import review
    from colorcode.puzzle import Puzzle, read_puzzle
    from colorcode.simulation import evaluate, play
    from colorcode.strategies import STRATEGIES, one_step, optimal, suggest

__all__ = [
    "EASY",
    "HARD",
    "MEDIUM",
    "STRATEGIES",
    "Cancelled",
    "Candidates",
    "Clue",
    "ColorCodeError",
    "Game",
    "NoCodeFits",
    "Puzzle",
    "Rules",
    "TooLarge",
    "Unavailable",
    "compare",
    "diagnose",
    "entropy",
    "evaluate",
    "expected_size",
    "one_step",
    "optimal",
    "parts",
    "play",
    "read_puzzle",
    "review",
    "suggest",
    "worst_case",
]

# These load on first use, so that a page shows its board before NumPy is imported.
_HOMES = {
    "Candidates": "candidates",
    "Puzzle": "puzzle",
    "STRATEGIES": "strategies",
    "compare": "comparison",
    "diagnose": "diagnosis",
    "evaluate": "simulation",
    "one_step": "strategies",
    "optimal": "strategies",
    "play": "simulation",
    "read_puzzle": "puzzle",
    "review": "grading",
    "suggest": "strategies",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'colorcode' has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(f"colorcode.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
