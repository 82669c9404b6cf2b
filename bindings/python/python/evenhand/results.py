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

    @property
    def rolls(self) -> list[Roll]:
        """Every roll of every set, in the order thrown."""
        return [roll for rolls in self.sets for roll in rolls]


class Chart(str):
    """The text of an SVG chart, which draws itself in a notebook."""

    def _repr_svg_(self) -> str:
        return str(self)


class Verdict(_generated.Findings):
    """What `check` found. It is true only if its outcome is "ok" or "consistent"."""

    _TOO_LONG_FOR_REPR = ("text", "does_not_prove", "excerpt", "report")

    def __bool__(self) -> bool:
        return bool(self.report["ok"])
