"""What the package raises when it refuses something."""


class EvenhandError(ValueError):
    """The base of all the package's errors."""

    line: int | None = None
    """The line at fault, from 1, if a file or a table was refused."""


class NotationError(EvenhandError):
    """Dice notation cannot be read, or passes a limit."""

    problem: str
    """Korokoro's name for the problem, such as "keep"."""
    part: str
    """The text at fault."""
    span: tuple[int, int]
    """Where that text starts and ends, as indexes of the string."""
    hint: str | None
    """Advice, where the intent is plain."""
    suggestions: list[str]
    """The whole texts that the hint suggests instead."""
    limit: str | None
    """The name of the limit that was passed, if one was."""
    annotated: str
    """The message, the text with a caret under the part, and the hint."""
    markdown: str
    """The message and the hint for a chat. What the user typed stays text in it."""


class HoldError(EvenhandError):
    """A hold does not fit its roll."""


class OddsError(EvenhandError):
    """Odds would cost more than they were allowed, or cannot be shown as asked."""


class CircleError(EvenhandError):
    """A circle cannot do what was asked."""


class FileError(EvenhandError):
    """A file cannot be read with certainty."""

    code: str | None = None
    """What settles a list: "column", "tickets", "skip", "skipOrKeep" or "skipOrColumn"."""


class LedgerError(EvenhandError):
    """A ledger, one of its lines or a key was refused."""

    code: str
    """The sort of error, such as "crossed", for a program to act on."""


class TableError(EvenhandError):
    """A book, one of its tables or a play was refused. Its `line` is the book's."""

    table: str | None
    """The name of the table at fault, if one is."""
    nearest: list[str]
    """If no table or game has the name that was asked for, those that are most like it."""
    markdown: str
    """The message for a chat. The book's text stays text in it."""


class ArgumentError(EvenhandError):
    """An argument has the right type, but a value that cannot be used."""
