"""Bad arguments raise, and harm nothing."""

import pickle
from collections.abc import Callable

import evenhand
import pytest
from evenhand import ArgumentError, Circle, Dice, Stream, roll

SESSION = {"version": 1, "players": ["A", "B", "C", "D"], "seed": 0}
REFUSED: list[tuple[type[Exception], Callable[[Stream], object]]] = [
    (evenhand.NotationError, lambda stream: roll("(" * 100_000, stream=stream)),
    (evenhand.NotationError, lambda stream: roll("9d6", stream=stream, limits={"dice": 8})),
    (evenhand.NotationError, lambda stream: evenhand.roll_message("1d6; 1d0", stream=stream)),
    (evenhand.NotationError, lambda _: evenhand.Template("1d6+@a").fill({})),
    (evenhand.HoldError, lambda stream: roll("2d6").reroll([True], stream)),
    (evenhand.OddsError, lambda _: Dice("1000d1000kh500").odds()),
    (evenhand.OddsError, lambda _: evenhand.chart([])),
    (evenhand.CircleError, lambda _: Circle(SESSION).set_players(["A", "A"])),
    (evenhand.FileError, lambda _: evenhand.check(b"\xff\x00")),
    (evenhand.FileError, lambda _: Dice("1d6").odds().tally([7])),
    (evenhand.LedgerError, lambda _: evenhand.Ledger("Fair")),
    (ArgumentError, lambda stream: roll("3#1d6", stream=stream)),
    (ArgumentError, lambda stream: roll("1d6", stream=stream, seed="a")),
    (ArgumentError, lambda _: roll("1d6", limits={"die": 1})),
    (ArgumentError, lambda _: roll("1d6+@a", values={"a": 10**30})),
    (ArgumentError, lambda stream: Dice("1d6").totals(stream, -1)),
    (ArgumentError, lambda stream: Dice("1d6").totals(stream, 10**12)),
    (ArgumentError, lambda stream: Dice("1d6").totals(stream, 10**30)),
    (ArgumentError, lambda _: evenhand.calls(SESSION, count=2**63)),
    (ArgumentError, lambda _: evenhand.calls(SESSION | {"calls_per_caller": 2}, count=1)),
    (ArgumentError, lambda _: evenhand.export_odds(["1d6"], format="xml")),
    (ArgumentError, lambda _: Stream().save()),
    (ArgumentError, lambda _: Stream.resume("{}")),
    (ArgumentError, lambda _: evenhand.Roll.read('{"notation":"1d6","faces":[7],"total":7}')),
    (TypeError, lambda _: roll("1d6", seed=7)),
    (TypeError, lambda _: roll("1d6+@a", values={"a": 1.5})),
    (TypeError, lambda _: Circle(SESSION).set_players("ABCD")),
    (TypeError, lambda _: evenhand.check(7)),
    (MemoryError, lambda stream: roll("2d6").reroll(range(2**60), stream)),
]


@pytest.mark.parametrize(("error", "call"), REFUSED)
def test_a_refusal_moves_no_stream(
    error: type[Exception], call: Callable[[Stream], object]
) -> None:
    stream = Stream("a")
    with pytest.raises(error):
        call(stream)
    assert stream == Stream("a")


def test_a_span_is_in_code_points_and_survives_pickling() -> None:
    text = "1d6[🎲é]+2d0"
    with pytest.raises(ValueError) as raised:
        Dice(text)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.span, error.problem, str(error)) == ((9, 11), "sides", str(raised.value))


def test_a_limit_is_named_as_it_is_given() -> None:
    with pytest.raises(evenhand.NotationError) as raised:
        Dice("1d6 # long", limits={"label_length": 2})
    assert raised.value.limit == "label_length"


def test_a_panic_would_be_an_ordinary_exception() -> None:
    assert "PanicException" in [error.__name__ for error in RuntimeError.__subclasses__()]
