"""Generated from the types of evenhand-api by `tools/generate`. Do not edit it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from evenhand._base import Result, Session, Worded


@dataclass(repr=False, eq=False, frozen=True)
class Addition(Result):
    """What a call added to a ledger. Lines that it already had are left out."""

    lines: tuple[str, ...]
    """The new lines, without their line ends."""
    asks: tuple[int, ...]
    """The numbers of the asks that those lines are or sign, in order and each once."""
    post: str
    """The text to publish: the lines, and the hash that vouches for them."""
    left_out: str | None
    """What was left out of a post, if anything was. Show it to the user."""


@dataclass(repr=False, eq=False, frozen=True)
class Turns(Result):
    """One player's share of the calls."""

    player: str
    """Whose turns these are."""
    as_caller: int
    """The calls that they made."""
    as_receiver: int
    """The calls that they received."""
    longest_wait: int
    """The most calls in a row that the sequence gave to others while they were in the roster."""
    passed_over: int = 0
    """The calls to them that were passed over, because they or the caller were away. The counts of turns leave out every call that was passed over. JSON has the field only if it is not 0."""


@dataclass(repr=False, eq=False, frozen=True)
class Absence(Result):
    """The calls that one `Step` of a circle passed over because one player was away."""

    player: str
    """Who was away."""
    date: str | None
    """The date of the step, if it has one."""
    calls: tuple[int, ...]
    """The index of each call, in order."""


@dataclass(repr=False, eq=False, frozen=True)
class Call(Result):
    """One call, which owns its ids."""

    index: int
    """Which call this is. The first is 1."""
    caller: str | None
    """The player who calls, or `None` where the device does."""
    receiver: str
    """The player who is called."""
    round_start: bool
    """Whether the receiver is the first of a newly shuffled round."""


@dataclass(repr=False, eq=False, frozen=True)
class Step(Result):
    """What one `next` did."""

    date: str | None
    """The date, if one was given."""
    away: tuple[str, ...]
    """Those who were away."""
    calls: tuple[Call, ...]
    """The calls that were made."""
    passed_over: tuple[Call, ...]
    """The calls that involved somebody who was away."""


@dataclass(repr=False, eq=False, frozen=True)
class CircleState(Result):
    """Where a saved circle stands."""

    session: Session
    """All that decides its calls."""
    index: int
    """How many calls of the sequence have been made or passed over."""
    calls_made: int
    """How many of them were made."""
    roster: tuple[str, ...]
    """The roster as it stands."""
    departed: tuple[str, ...]
    """Those who have left it."""
    players: tuple[Turns, ...]
    """The turns of everyone who has been in the roster, in the order in which they came."""
    passed_over: tuple[Absence, ...]
    """Who was passed over and when, in order."""
    steps: tuple[Step, ...]
    """Each `next` so far."""
    can_undo: bool
    """Whether there is anything to undo."""


@dataclass(repr=False, eq=False, frozen=True)
class OddsSummary(Result):
    """The range, mean, spread and likeliest totals of a `Distribution`. It is displayed as one line."""

    name: str
    """The [name of the distribution."""
    exact: bool
    """Whether the odds are exact rather than approximate."""
    min: int
    """The least total."""
    max: int
    """The greatest total."""
    possible_totals: int
    """How many totals can be thrown."""
    expected: float
    """The mean."""
    expected_text: str
    """The mean with at most two decimals."""
    spread: float
    """The standard deviation."""
    spread_text: str
    """The standard deviation with at most two decimals."""
    most_likely_text: str
    """Such as `most likely 9, 10` or `every total as likely as the next`."""
    notes: tuple[str, ...]
    """The [notes to show beside these figures."""


@dataclass(repr=False, eq=False, frozen=True)
class Chance(Result):
    """A chance, for a program and for a person."""

    probability: float
    """The nearest double, from 0 to 1."""
    percentage: str
    """Such as `23.1%` or `<0.001%`. Only the impossible is `0%`, and only the certain `100%`."""


@dataclass(repr=False, eq=False, frozen=True)
class ComparisonRow(Result):
    """One total in a `Comparison`."""

    total: int
    """The total."""
    chances: tuple[Chance, ...]
    """Its chance for each roll."""


@dataclass(repr=False, eq=False, frozen=True)
class Contest(Result):
    """Two rolls, thrown apart, of which the higher total wins."""

    first: int
    """The place of one roll in `Comparison::rolls`."""
    second: int
    """The place of the other, which is later."""
    first_wins: Chance
    """The chance that the first is higher."""
    tie: Chance
    """The chance of equal totals."""
    second_wins: Chance
    """The chance that the second is higher."""


@dataclass(repr=False, eq=False, frozen=True)
class Comparison(Worded):
    """A table of several rolls, and the chance that each beats each other. It is displayed as text."""

    rolls: tuple[OddsSummary, ...]
    """The rolls, in the order given. Dice that show only words stand here once for each side."""
    measure: Literal["exactly", "at-least", "at-most"]
    """Which chance the rows give."""
    rows: tuple[ComparisonRow, ...]
    """The totals that any of the rolls can throw, in ascending order."""
    has_more_rows: bool
    """Whether some less likely totals have no row."""
    contests: tuple[Contest, ...]
    """Each pair of rolls, once. Two sides of one roll are not thrown apart, and make no pair."""
    text: str
    """The whole result in words."""


@dataclass(repr=False, eq=False, frozen=True)
class Side(Result):
    """A side of a custom die."""

    text: str
    """What it says."""
    value: int | None
    """What it adds to the total, if it has a value."""
    colour: str | None
    """Its colour, if it has one."""
    copies: int
    """How many sides of the die it stands for."""


@dataclass(repr=False, eq=False, frozen=True)
class Throw(Result):
    """One throw of one die."""

    face: int
    """The face shown. For a custom die, the position of its side, from 1."""
    worth: int
    """The face after `min`, `max` and penetration, or the value of a custom side."""
    sides: int
    """How many sides the die has."""
    fate: bool
    """Whether it is a Fate die, whose faces are -1, 0 and 1."""
    die: int
    """The index of the original die, across kinds. Rerolls and extra dice share it."""
    kind: int
    """The index of its kind of dice."""
    status: Literal["kept", "dropped", "rerolled"]
    """Whether the face counts."""
    exploded: bool
    """Whether it brought an extra die."""
    score: int
    """1 for a success, -1 for a failure, and otherwise 0."""
    mark: Literal["success", "failure"] | None
    """Its mark, if `cs` or `cf` matched."""
    side: Side | None
    """The side shown, for a custom die."""


@dataclass(repr=False, eq=False, frozen=True)
class Term(Result):
    """A labelled term, such as the `3d6[fire]` of `3d6[fire]+2`."""

    label: str
    """The text between the brackets."""
    total: int
    """The subtotal, with the sign that stands before the term."""


@dataclass(repr=False, eq=False, frozen=True)
class Piece(Result):
    """One piece of a roll's body. Names, labels and sides are the user's text, just as it was typed."""

    type: Literal["text", "number", "dice", "name", "label", "side", "skipped"]
    text: str | None = None
    value: int | None = None
    kind: int | None = None
    throws: tuple[int, ...] = ()
    total: int | None = None
    name: str | None = None


@dataclass(repr=False, eq=False, frozen=True)
class SideCount(Result):
    """How often the kept dice show one symbol."""

    side: str
    """The text of a side, or a part of it that `+` divides."""
    count: int
    """How often it shows."""


@dataclass(repr=False, eq=False, frozen=True)
class Details(Worded):
    """What became of each die of a roll."""

    text: str
    """Korokoro's line of text."""
    kept: tuple[bool, ...]
    """For each face, whether it counts."""
    throws: tuple[Throw, ...]
    """For each face, what became of it."""
    terms: tuple[Term, ...]
    """The labelled terms, in the order written."""
    pieces: tuple[Piece, ...]
    """How the roll was decided: its body from left to right, as it fell."""
    side_counts: tuple[SideCount, ...]
    """How many kept custom dice show each side, in the order in which the sides are listed."""
    is_words: bool
    """Whether the roll came to words, so that its total means nothing."""


@dataclass(repr=False, eq=False, frozen=True)
class Kind(Result):
    """Facts about one kind of dice, such as the `2d6` of `2d6+1d8`."""

    notation: str
    """The written form."""
    count: int
    """How many dice there are. If the count is rolled, the most that there can be."""
    sides: int
    """How many sides each has."""
    fate: bool
    """Whether they are Fate dice."""
    custom_sides: tuple[Side, ...] | None
    """The sides, if they are custom dice."""


@dataclass(repr=False, eq=False, frozen=True)
class DiceInfo(Result):
    """Facts about a `Dice`."""

    notation: str
    """The written form."""
    min: int
    """No total is lower."""
    max: int
    """No total is higher."""
    times: int
    """The `n` of `n#`, or 1."""
    label: str | None
    """The label of the whole roll."""
    holdable: bool
    """Whether dice of this roll can be held for another throw."""
    counts_successes: bool
    """Whether the total is a number of successes."""
    words_only: bool
    """Whether no die has values, so that the total means nothing."""
    loaded: bool
    """Whether any die is loaded."""
    strict: bool
    """Whether the strict notation reads the written form, and so Korokoro does."""
    kinds: tuple[Kind, ...]
    """The kinds of dice, after merging, in the order written."""


@dataclass(repr=False, eq=False, frozen=True)
class DrawnRoll(Result):
    """A roll that a ledger drew."""

    faces: tuple[int, ...]
    total: int


@dataclass(repr=False, eq=False, frozen=True)
class Draw(Result):
    """An answered ask. It is serialised as `{ask, hash, seed}` with one of `rolls`, `winners` and `session`."""

    ask: int
    """The number of the ask."""
    hash: str
    """The hash of the ask."""
    seed: str
    """As text, the seed from which any implementation of the dice gives the same roll."""
    rolls: tuple[DrawnRoll, ...] = ()
    winners: tuple[str, ...] = ()
    session: Session | None = None


@dataclass(repr=False, eq=False, frozen=True)
class Round(Result):
    """A round of the beacon. Times are in seconds since 1970 began, in UTC."""

    round: int
    """Its number."""
    due: str | None
    """When it is due, in ISO 8601. There is no such time after the year 9999."""
    url: str
    """Where it is served, once it is due."""


@dataclass(repr=False, eq=False, frozen=True)
class Entrant(Result):
    """Somebody in a raffle. It displays as one line that is safe to print, such as `Cy: 5 tickets, 62.5%`."""

    name: str
    """The name, as it stands in the ask."""
    tickets: int
    """How many tickets they hold."""
    chance: float
    """Their chance of the first prize, from 0 to 1: their share of all the tickets."""
    percentage: str
    """The same chance for a person to read, such as `62.5%`."""


@dataclass(repr=False, eq=False, frozen=True)
class Entry(Result):
    """An ask as a person reads it: what a keeper is about to sign, or what came of it. It displays as one or more lines that are safe to print."""

    ask: int
    """The number of the ask."""
    by: str
    """Who is said to have asked."""
    what: str
    """What was asked for."""
    hash: str
    """The hash of the ask."""
    beacon: Round | None
    """Its round, in a ledger with the beacon."""
    result: str | None
    """The result, if there is one."""
    waits_for: str | None
    """Whose shares are missing, if any are: "Bo and the beacon"."""
    entrants: tuple[Entrant, ...] = ()
    """Everyone in a raffle."""
    prizes: tuple[str, ...] = ()
    """A raffle's prizes, in the order drawn."""


@dataclass(repr=False, eq=False, frozen=True)
class Luck(Worded):
    """Where one total stands among all that could have been thrown."""

    lower: Chance
    """The chance of a lower total."""
    same: Chance
    """The chance of the same total."""
    higher: Chance
    """The chance of a higher total."""
    text: str
    """The same in words."""


@dataclass(repr=False, eq=False, frozen=True)
class Keeper(Result):
    """Someone who holds a key, and signs every ask."""

    name: str
    """Any text."""
    key: str
    """The public half of their key."""


@dataclass(repr=False, eq=False, frozen=True)
class Opening(Result):
    """What a ledger is called, and who signs its asks. It displays as a sentence that says so."""

    title: str
    """Any text."""
    keepers: tuple[Keeper, ...]
    """The keepers. Their names differ, and so do their keys."""
    beacon: bool
    """Whether the beacon signs too. It must if there are no keepers."""


@dataclass(repr=False, eq=False, frozen=True)
class RosterChange(Result):
    """What one `join` or `leave` did."""

    joined: tuple[str, ...]
    """Those who joined."""
    left: tuple[str, ...]
    """Those who left."""


@dataclass(repr=False, eq=False, frozen=True)
class TallyRow(Result):
    """One result, or several neighbours, in a `Tally`."""

    label: str
    """Such as `7`, `20 to 198` or `Yes`."""
    count: int
    """How often it came up."""
    expected: float
    """The count that the odds expect."""
    expected_text: str
    """The same with at most two decimals."""


@dataclass(repr=False, eq=False, frozen=True)
class LeftOut(Result):
    """A line that has something on it, and gave nothing to the result."""

    line: int
    """The line, from 1."""
    reason: Literal[
        "skipped",
        "title",
        "header",
        "noTickets",
        "decoration",
        "noResult",
        "otherRoll",
        "noName",
        "continued",
    ]
    """Why it was left out."""
    text: str
    """What it says. For somebody with no tickets, this is their name."""


@dataclass(repr=False, eq=False, frozen=True)
class TallyAccount(Result):
    """What was read from a file of results. It is displayed as one sentence."""

    results: int
    """How many results were counted."""
    first: tuple[str, ...]
    """The first three results. From a table of counts, each is such as `6 (12 times)`."""
    last: tuple[str, ...]
    """The last three, less any that are among the first."""
    headings: tuple[str, ...]
    """All the headings of the header, if there is one."""
    columns: tuple[str, ...]
    """The headings or letters of the columns of results. A list has none."""
    counts: str | None
    """The column or row that said how often each result came up."""
    left_out: tuple[LeftOut, ...]
    """The first thousand lines, or rolls of an export, that were left out."""
    left_out_count: int
    """How many were left out in all."""


@dataclass(repr=False, eq=False, frozen=True)
class Tally(Worded):
    """How often each result of a roll came up, and whether that is what its odds would give."""

    counts: tuple[int, ...]
    """How often each of the `results` came up."""
    rolls: int
    """How many results were counted."""
    minimum: int
    """The fewest results that can be tested."""
    statistic: float | None
    """Pearson's chi-square, unless the results are too few."""
    p: float | None
    """How often dice that follow the odds give this statistic or a greater one. It is not the chance that these dice are fair."""
    exact: bool
    """Whether `p` is exact, as it is for two groups, rather than the chi-square's estimate."""
    verdict: Literal["too-few", "fair", "unusual", "lopsided"]
    """What `p` comes to."""
    degrees_of_freedom: int | None
    """One less than the number of groups that were tested."""
    notation: str
    """The written form of one roll."""
    results: tuple[str, ...]
    """The totals from the least to the greatest, or the texts of the sides."""
    expected: tuple[float, ...]
    """The count that the odds expect of each result."""
    rows: tuple[TallyRow, ...]
    """The counts in at most about a hundred rows, to be shown."""
    strays_most: TallyRow | None
    """The result, or the pooled results, furthest from the expected count for its size. There is none if the results are too few, or if none strays."""
    summary: str
    """The verdict in plain words, such as `600 results of 1d6: nothing to see. The die looks fair.`"""
    explanation: str
    """What the verdict means, and which result strays most."""
    notes: tuple[str, ...]
    """What in the file was not counted, and how the results were grouped."""
    account: TallyAccount
    """What was read, from where, and what was left out."""
    text: str
    """The whole result in words."""


@dataclass(repr=False, eq=False, frozen=True)
class Line(Result):
    """One line of a file."""

    line: int
    """Its number, from 1."""
    text: str
    """Its start, safe to print."""


@dataclass(repr=False, eq=False, frozen=True)
class Findings(Worded):
    """What `check` found."""

    report: dict[str, Any]
    sort: Literal["rolls", "calls", "circle", "ledger", "vectors"]
    outcome: Literal["ok", "consistent", "unconfirmed", "waiting", "differs"]
    """The verdict in a word."""
    needs: Literal["seed", "format", "session", "includes"] | None
    """What could still be declared to settle it. A file that differs is not shown to be false while something is needed."""
    text: str
    """The verdict in plain words, as the command prints it."""
    does_not_prove: tuple[str, ...]
    """What even a pass leaves open. A ledger says this in its text."""
    line: int | None
    """The line of the first difference."""
    excerpt: tuple[Line, ...]
    """The lines around that one."""


@dataclass(repr=False, eq=False, frozen=True)
class ListAccount(Worded):
    """What was read from a list of people, and every line that was left out."""

    people: int
    """How many people were read."""
    first: tuple[str, ...]
    """The first few."""
    last: tuple[str, ...]
    """The last few of the others."""
    headings: tuple[str, ...]
    """Every heading of the header, or none if there is no header."""
    columns: tuple[str, ...]
    """The columns that the names came from, as they were joined. A plain list has none."""
    tickets_column: str | None
    """The column that the tickets came from."""
    tickets: int | None
    """How many tickets there are in all."""
    left_out: tuple[LeftOut, ...]
    """Every line that was left out, in order."""
    text: str
    """The same in words, as the command prints it."""


@dataclass(repr=False, eq=False, frozen=True)
class NameList(Result):
    """The people in a list."""

    names: tuple[str, ...]
    """In the file's order. No two are the same."""
    tickets: tuple[int, ...] | None
    """The tickets of each, if the list has a column of them."""
    lines: tuple[int, ...]
    """The line of each, from 1."""
    account: ListAccount
    """What was read, and what was left out. Show it to the user."""


@dataclass(repr=False, eq=False, frozen=True)
class DrawnNames(Result):
    """What was drawn from a list: either winners or teams."""

    winners: tuple[str, ...]
    """In the order drawn, which is that of the prizes."""
    teams: tuple[tuple[str, ...], ...]
    """Their sizes differ by at most one."""


@dataclass(repr=False, eq=False, frozen=True)
class TableValue(Result):
    """A value that a table reads."""

    name: str
    """Its name, without the `@`."""
    default: int | None
    """What it is unless it is given. With no default, it must be given."""


@dataclass(repr=False, eq=False, frozen=True)
class GameInfo(Result):
    """One of the built-in games."""

    name: str
    """Its name."""
    about: str
    """A sentence on what it is."""
    values: tuple[TableValue, ...]
    """The values that can be given to it. Each has a default."""


@dataclass(repr=False, eq=False, frozen=True)
class PlayStep(Result):
    """One visit to a table."""

    table: str
    """The table's name."""
    depth: int
    """How many references it is inside. A go-to adds none."""
    total: int | None
    """What its roll came to, if it has one."""
    line: int
    """The line of the row that was taken."""


@dataclass(repr=False, eq=False, frozen=True)
class TableFault(Result):
    """What is wrong with a table."""

    message: str
    """The cause, without its place."""
    line: int | None
    """The line at fault, from 1."""


@dataclass(repr=False, eq=False, frozen=True)
class TableInfo(Result):
    """One table of a book, whether or not it could be read."""

    name: str
    """Its name, which no other table of the book has."""
    line: int
    """The line on which it starts, from 1."""
    about: str
    """The first paragraph under its heading, as plain text. It is empty if there is none."""
    roll: str | None
    """Its own roll, if it has one."""
    rows: int
    """How many rows it has."""
    values: tuple[TableValue, ...]
    """The values that it reads."""
    error: TableFault | None
    """What is wrong with it, if anything is."""
