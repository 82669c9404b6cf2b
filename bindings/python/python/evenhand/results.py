"""Plain results. Each is a frozen dataclass, and has a repr, equality and pickling."""

from dataclasses import dataclass, field

from . import _base, _generated
from ._base import Change as Change  # noqa: PLC0414
from ._base import Session as Session  # noqa: PLC0414
from ._generated import *
from ._native import Roll, RollSet

Summary = _generated.OddsSummary


@dataclass(frozen=True, eq=False, repr=False)
class Reply(_base.Worded):
    """The answer to a chat message."""

    sets: tuple[RollSet, ...]
    """One for each roll in the message. It holds several rolls only for an `n#`."""
    markdown: str
    text: str = field(kw_only=True)
    plays: tuple[str, ...] = ()
    """What each table that the message names came to, as the book's own text."""
    _rolls: tuple[Roll, ...] = ()

    _TOO_LONG_FOR_REPR = ("text", "_rolls")

    @property
    def rolls(self) -> list[Roll]:
        """Every roll of every set and play, in the order thrown."""
        # An earlier release's pickle has only the sets.
        return list(self._rolls) or [roll for rolls in self.sets for roll in rolls]


@dataclass(frozen=True, eq=False, repr=False)
class Play(_base.Result):
    """What a play of a table came to, and every roll that decided it."""

    table: str
    """The name of the table that was played."""
    text: str
    """The result, as the book's own text. Escape it before it goes into any markup."""
    display: str
    """The result and then a line for the dice of each table, which `str` gives too."""
    markdown: str
    """The same for a chat. The book's text stays text in it."""
    steps: tuple[_generated.PlayStep, ...]
    """Each table that was visited, in that order."""
    rolls: tuple[Roll, ...]
    """Its rolls in the order thrown. They are all that it took from the stream."""

    _TOO_LONG_FOR_REPR = ("display", "markdown", "steps")

    def __str__(self) -> str:
        return self.display


class Chart(str):
    """The text of an SVG chart, which draws itself in a notebook."""

    def _repr_svg_(self) -> str:
        return str(self)


class Verdict(_generated.Findings):
    """What `check` found. It is true only if its outcome is "ok" or "consistent"."""

    _TOO_LONG_FOR_REPR = ("text", "does_not_prove", "excerpt", "report")

    def __bool__(self) -> bool:
        return bool(self.report["ok"])
