"""Plain results. Each is a frozen dataclass, and so has a repr, equality and pickling."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict

from ._native import Roll, RollSet


@dataclass(frozen=True)
class _Worded:
    text: str = field(kw_only=True, repr=False)
    """The whole result in plain words. `str` gives it too."""

    def __str__(self) -> str:
        return self.text


# Dice and rolls


@dataclass(frozen=True)
class Side:
    """A side of a custom die."""

    text: str
    value: int | None
    colour: str | None


@dataclass(frozen=True)
class Kind:
    """One kind of dice, such as the `2d6` of `2d6+1d8`."""

    notation: str
    count: int
    """If the count is rolled, the most that it can be."""
    sides: int
    fate: bool
    custom_sides: tuple[Side, ...] | None


@dataclass(frozen=True)
class DiceInfo:
    """What can be said of dice before they are thrown."""

    notation: str
    min: int
    """No total is lower."""
    max: int
    """No total is higher."""
    times: int
    """The `n` of `n#`, or 1."""
    label: str | None
    holdable: bool
    counts_successes: bool
    words_only: bool
    """Whether no die has values, so that the total means nothing."""
    loaded: bool
    strict: bool
    """Whether Korokoro reads the notation too."""
    kinds: tuple[Kind, ...]


@dataclass(frozen=True)
class Throw:
    """One throw of one die."""

    face: int
    worth: int
    sides: int
    fate: bool
    die: int
    """Which die it belongs to. Rerolls and explosions share their die's number."""
    kind: int
    """Its place in `DiceInfo.kinds`."""
    status: Literal["kept", "dropped", "rerolled"]
    exploded: bool
    score: int
    """1 for a success and -1 for a failure, where those are counted."""
    mark: Literal["success", "failure"] | None
    """Whether it is a critical one."""
    side: Side | None


@dataclass(frozen=True)
class Term:
    """A labelled term, such as the `3d6[fire]` of `3d6[fire]+2`."""

    label: str
    total: int


@dataclass(frozen=True)
class Piece:
    """One piece of a roll as it fell. Its `type` decides which other fields it has."""

    type: Literal["text", "number", "dice", "name", "label", "side", "skipped"]
    text: str | None = None
    name: str | None = None
    value: int | None = None
    kind: int | None = None
    throws: tuple[int, ...] = ()
    """Places in `Details.throws`."""
    total: int | None = None


@dataclass(frozen=True)
class Details(_Worded):
    """What became of each die of a roll. `kept` and `throws` have an item for each face."""

    kept: tuple[bool, ...]
    throws: tuple[Throw, ...]
    terms: tuple[Term, ...]
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class Reply(_Worded):
    """The answer to a chat message."""

    sets: tuple[RollSet, ...]
    """One for each roll in the message. It holds several rolls only for an `n#`."""
    markdown: str

    @property
    def rolls(self) -> list[Roll]:
        """Every roll of every set, in the order thrown."""
        return [roll for rolls in self.sets for roll in rolls]


# Odds


class Chart(str):
    """The text of an SVG chart, which draws itself in a notebook."""

    def _repr_svg_(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Chance:
    """A chance to be shown."""

    probability: float
    percentage: str
    """Such as "23.1%". Only the impossible is "0%", and only the certain "100%"."""


@dataclass(frozen=True)
class Luck(_Worded):
    """The chances of a lower total than some total, of the same, and of a higher one."""

    lower: Chance
    same: Chance
    higher: Chance


@dataclass(frozen=True)
class Summary:
    """The odds of one roll in a comparison, as a whole."""

    name: str
    exact: bool
    min: int
    max: int
    expected: float
    spread: float


@dataclass(frozen=True)
class ComparisonRow:
    """One total, with its chance for each roll."""

    total: int
    chances: tuple[Chance, ...]


@dataclass(frozen=True)
class Contest:
    """Two rolls, by their places in `Comparison.rolls`, of which the higher total wins."""

    first: int
    second: int
    first_wins: Chance
    tie: Chance
    second_wins: Chance


@dataclass(frozen=True)
class Comparison(_Worded):
    """Rolls side by side."""

    rolls: tuple[Summary, ...]
    rows: tuple[ComparisonRow, ...]
    has_more_rows: bool
    contests: tuple[Contest, ...]


@dataclass(frozen=True)
class Tally(_Worded):
    """How often each result of a roll came up, and whether that is what its odds would give."""

    verdict: Literal["too-few", "fair", "unusual", "lopsided"]
    rolls: int
    minimum: int
    """The fewest results that can be tested."""
    results: tuple[str, ...]
    """The totals or the sides, each of which has an item in `counts` and `expected`."""
    counts: tuple[int, ...]
    expected: tuple[float, ...]
    statistic: float | None
    """Pearson's chi-square, unless the results are too few."""
    degrees_of_freedom: int | None
    p: float | None
    """How often fair dice give such a statistic. It is not the chance that these are fair."""
    summary: str
    explanation: str
    notes: tuple[str, ...]


# Calls


class Change(TypedDict):
    """A new roster, after so many calls."""

    after: int
    players: list[str]


class _SessionNeeds(TypedDict):
    version: int
    players: list[str]
    seed: int


class Session(_SessionNeeds, total=False):
    """All that decides a game's calls. It is the session file, and so has that file's names."""

    format: Literal["relay", "call", "free"]
    callsPerCaller: int
    changes: list[Change]


@dataclass(frozen=True, slots=True)
class Call:
    """One call. The first has the index 1, and `caller` is None where the device calls."""

    index: int
    caller: str | None
    receiver: str
    round_start: bool
    """Whether the receiver is the first of a newly shuffled round."""


@dataclass(frozen=True)
class Step:
    """What one `SavedCircle.next` did."""

    date: str | None
    away: tuple[str, ...]
    calls: tuple[Call, ...]
    passed_over: tuple[Call, ...]


@dataclass(frozen=True)
class RosterChange:
    """What one `SavedCircle.join` or `leave` did."""

    joined: tuple[str, ...]
    left: tuple[str, ...]


@dataclass(frozen=True)
class Turns:
    """One player's share of the calls that were made."""

    player: str
    as_caller: int
    as_receiver: int
    longest_wait: int
    """The most calls in a row that went to others while they were in the roster."""
    passed_over: int = 0


@dataclass(frozen=True)
class CircleState:
    """Where a saved circle stands."""

    session: Session = field(hash=False)
    index: int
    """How many calls have been made or passed over."""
    calls_made: int
    roster: tuple[str, ...]
    departed: tuple[str, ...]
    players: tuple[Turns, ...]
    """Everyone who has been in the roster."""
    steps: tuple[Step, ...]
    can_undo: bool


# Audits


@dataclass(frozen=True)
class Line:
    """A line of a file, shortened, with its number."""

    line: int
    text: str


@dataclass(frozen=True)
class Verdict(_Worded):
    """What `check` found. It is true only if its outcome is "ok" or "consistent"."""

    sort: Literal["rolls", "calls", "circle", "ledger", "vectors"]
    outcome: Literal["ok", "consistent", "waiting", "differs"]
    """A ledger with no fault is "waiting" while an ask lacks a share."""
    does_not_prove: tuple[str, ...] = field(repr=False)
    """What even a pass leaves open. A ledger says this in its text."""
    line: int | None
    """The line of the first difference."""
    excerpt: tuple[Line, ...] = field(repr=False)
    """The lines around that one."""
    report: dict[str, Any] = field(repr=False, hash=False)
    """All the findings, as the command's `--json` has them."""

    def __bool__(self) -> bool:
        return bool(self.report["ok"])


# The ledger


@dataclass(frozen=True)
class Keeper:
    """Someone who signs every ask, and the public half of their key."""

    name: str
    key: str


@dataclass(frozen=True)
class Opening:
    """What a ledger is called, and who signs its asks."""

    title: str
    keepers: tuple[Keeper, ...]
    beacon: bool


@dataclass(frozen=True)
class Round:
    """A round of the beacon."""

    round: int
    due: str | None
    """A time in ISO 8601, or None after the year 9999."""
    url: str
    """Where the round is served, once it is due."""


@dataclass(frozen=True)
class Addition:
    """What a call added to a ledger. Lines that it already had are left out."""

    lines: tuple[str, ...]
    asks: tuple[int, ...]
    """The numbers of the asks that those lines are or sign."""
    post: str
    """The text to publish: the lines, and the hash that vouches for them."""


@dataclass(frozen=True)
class Entry:
    """An ask as a person reads it."""

    ask: int
    by: str
    what: str
    hash: str
    beacon: Round | None
    result: str | None
    waits_for: str | None
    """Whose shares are missing, if any are: "Bo and the beacon"."""


@dataclass(frozen=True)
class DrawnRoll:
    """A roll that a ledger drew."""

    faces: tuple[int, ...]
    total: int


@dataclass(frozen=True)
class Draw:
    """An answered ask. It has the `rolls`, the `winners` or the `session` that was asked for."""

    ask: int
    hash: str
    seed: str
    rolls: tuple[DrawnRoll, ...] = ()
    winners: tuple[str, ...] = ()
    session: Session | None = field(default=None, hash=False)
