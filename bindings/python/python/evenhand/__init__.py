"""Seeded dice that anyone can recompute, exact odds, equal turns, and draws that nobody can rig.

>>> import evenhand
>>> evenhand.roll("2d20kh1+5", seed="table").total
24

The classes of plain results, such as `Call` and `Verdict`, are in `evenhand.results`.
"""

from . import results
from ._native import (
    Bag,
    Circle,
    Dice,
    Key,
    Ledger,
    Odds,
    Roll,
    RollSet,
    SavedCircle,
    Stream,
    Template,
    calls,
    chart,
    check,
    compare,
    draw,
    export_calls,
    export_odds,
    export_rolls,
    odds,
    read_list,
    read_roster,
    read_session,
    roll,
    roll_message,
    roll_set,
    round_after,
)
from .errors import (
    ArgumentError,
    CircleError,
    EvenhandError,
    FileError,
    HoldError,
    LedgerError,
    NotationError,
    OddsError,
)

__all__ = [
    "ArgumentError",
    "Bag",
    "Circle",
    "CircleError",
    "Dice",
    "EvenhandError",
    "FileError",
    "HoldError",
    "Key",
    "Ledger",
    "LedgerError",
    "NotationError",
    "Odds",
    "OddsError",
    "Roll",
    "RollSet",
    "SavedCircle",
    "Stream",
    "Template",
    "calls",
    "chart",
    "check",
    "compare",
    "draw",
    "export_calls",
    "export_odds",
    "export_rolls",
    "odds",
    "read_list",
    "read_roster",
    "read_session",
    "results",
    "roll",
    "roll_message",
    "roll_set",
    "round_after",
]
