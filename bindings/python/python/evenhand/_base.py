"""What the generated results stand on."""

from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar, Literal, TypedDict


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


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A result that never changes."""

    _TOO_LONG_FOR_REPR: ClassVar[tuple[str, ...]] = ()

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(value for value in vars(self).values() if not isinstance(value, dict)))

    def __repr__(self) -> str:
        shown = (name for name in vars(self) if name not in self._TOO_LONG_FOR_REPR)
        return f"{type(self).__name__}({', '.join(f'{it}={getattr(self, it)!r}' for it in shown)})"

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        # An earlier release's pickle may list its values in order, or lack a newer field.
        if isinstance(state, list):
            state = {field.name: value for field, value in zip(fields(self), state, strict=False)}
        for field in fields(self):
            absent = None if field.default is MISSING else field.default
            vars(self)[field.name] = state.get(field.name, absent)


class Worded(Result):
    """A result that has a `text`, which `str` gives too."""

    _TOO_LONG_FOR_REPR: ClassVar[tuple[str, ...]] = ("text",)
    text: str

    def __str__(self) -> str:
        return self.text
