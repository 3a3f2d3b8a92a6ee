"""The parts that the pages are made of."""

import importlib
from typing import Any

# Each part loads on first use, so that a page pays only for those it shows.
_HOMES = {
    "Advice": "assistant_advice",
    "Assistant": "assistant",
    "Board": "board",
    "Chart": "chart",
    "Coach": "coach",
    "Columns": "parts",
    "Compare": "compare",
    "Debrief": "debrief",
    "GameMenu": "game_menu",
    "Header": "header",
    "HowToPlay": "how_to_play",
    "LevelBar": "level_bar",
    "Panel": "parts",
    "PasteBox": "assistant_paste",
    "Reasons": "reasons",
    "Replay": "compare_replay",
    "Review": "review",
    "Solver": "solver",
    "SolverSetup": "solver_setup",
    "Stack": "parts",
    "Sweep": "compare_sweep",
    "Welcome": "header",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
