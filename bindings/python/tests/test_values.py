"""The package's objects behave as Python's own do."""

import copy
import inspect
import pickle
from datetime import datetime, timezone
from fractions import Fraction
from pathlib import Path

import evenhand
import numpy
import pytest
from evenhand import Bag, Circle, Dice, Key, Ledger, SavedCircle, Stream, Template

SESSION = {"version": 1, "players": ["A", "B", "C", "D"], "seed": 0}
FROZEN = [
    Dice("4d6dl1 # it's mine"),
    Template("1d20+@str", limits={"dice": 5}),
    evenhand.roll("5d6", seed="a").reroll([True] + [False] * 4),
    evenhand.roll_set("3#2d6"),
    evenhand.roll_message("hit [[1d20]] for [[2#1d8]]"),
    evenhand.roll("let @d=1d20; if(@d>0, 2d[Yes=1,No=0][luck], 1d4)").details(),
    Dice("2d[Yes,No]+1d4").describe(),
    Dice("2d6").odds(),
    Dice("2d[Yes,No]").odds().sides()["No"],
    Dice("1d6").odds().tally([1, 2]),
    evenhand.Book("d2;Find\n1;Dust\n2;Gold", name="loot.csv"),
    evenhand.game("craps").play(),
    evenhand.Book("[[1d@n]]").odds(values={"n": 4}, seconds=2),
    evenhand.roll_message("[[Pet]] [[1d4]]", book=evenhand.Book("Cat\nDog", name="Pet")),
    evenhand.shelf()[0],
    evenhand.read_list("Name,Tickets\nA,2\nB,0"),
    evenhand.draw(["A", "B", "C"], teams=2),
    evenhand.compare(["1d4", Dice("1d6")]),
    evenhand.calls(SESSION, count=1)[0],
    evenhand.check(evenhand.export_calls(SESSION, count=3)),
    SavedCircle(SESSION).state(),
    evenhand.round_after(datetime(2030, 1, 1, tzinfo=timezone.utc)),
]
CHANGING = [Stream("a"), Circle(SESSION, 9), SavedCircle(SESSION), Ledger("Fair", beacon=True)]


@pytest.mark.parametrize("value", FROZEN + CHANGING, ids=lambda value: type(value).__name__)
def test_a_copy_is_equal(value: object) -> None:
    for twin in [pickle.loads(pickle.dumps(value)), copy.deepcopy(value)]:
        assert twin == value and twin is not value
        assert repr(twin) == repr(value) and " at 0x" not in repr(value)
    assert (FROZEN + CHANGING).count(value) == 1


def test_only_what_never_changes_is_hashable() -> None:
    assert len({*FROZEN, *copy.deepcopy(FROZEN)}) == len(FROZEN)
    for value in CHANGING:
        with pytest.raises(TypeError):
            hash(value)


def test_everything_public_has_a_docstring() -> None:
    for name in evenhand.__all__:
        item = getattr(evenhand, name)
        members = vars(item).items() if inspect.isclass(item) else []
        for member in [item, *(getattr(item, key) for key, _ in members if key[0] != "_")]:
            assert member is None or member.__doc__, member


def test_totals_are_those_of_single_rolls_and_numpy_shares_them() -> None:
    dice, stream, twin = Dice("4d6kh3"), Stream("a"), Stream("a")
    totals = dice.totals(stream, 140_000)
    assert totals.tolist() == [dice.roll(twin).total for _ in range(140_000)]
    assert stream == twin
    shared = numpy.asarray(totals)
    totals[0] = -1
    assert (shared.dtype, shared[0]) == (numpy.int64, -1)
    assert len(dice.totals(None, 0)) == 0


def test_a_seed_is_its_utf16_units() -> None:
    def roll(seed: str) -> list[int]:
        return evenhand.roll("3d1000", seed=seed).faces

    assert roll("\ud83c\udfb2") == roll("🎲")
    assert len({tuple(roll(seed)) for seed in ["\ud83c", "\udfb2", "\ufffd", "?", ""]}) == 5


def test_odds_are_fractions_unless_they_are_approximate() -> None:
    odds = Dice("30d20-400").odds()
    assert odds.chance(odds.min) == Fraction(1, 20**30) == odds.at_most(odds.min)
    assert sum(odds.chances().values()) == 1 and sum(odds.counts().values()) == 20**30
    assert odds.mean() == -85 and odds._repr_svg_().startswith("<svg")
    assert Dice("2d[Yes,No,No]").odds().sides()["Yes"].at_least(1) == Fraction(5, 9)

    rough = Dice("1000d100").odds(megabytes=30)
    assert (rough.exact, rough.counts()) == (False, None)
    assert isinstance(rough.at_least(50_500), float) and rough.mean() == pytest.approx(50_500)


def test_a_file_is_a_path_or_its_content(tmp_path: Path) -> None:
    path = tmp_path / "class.csv"
    path.write_text("Name\nZoë\nBo\n", encoding="utf-16")
    for file in [path, path.read_bytes(), bytearray(path.read_bytes()), "\ufeffName\nZoë\nBo\n"]:
        assert evenhand.read_roster(file) == ["Zoë", "Bo"]
    assert evenhand.read_session(SavedCircle(SESSION).save()) == SESSION | {"format": "relay"}


def test_a_saved_circle_undoes_each_change() -> None:
    session = SESSION | {"format": "call"}
    circle = SavedCircle(session)
    step = circle.next(4, away=["B"], date="2030-01-01")
    circle.join("E", "F")
    circle.leave("A")
    assert circle.state().departed == ("A",) and step.passed_over
    assert (circle.undo().left, circle.undo().joined, circle.undo()) == (("A",), ("E", "F"), step)
    assert circle == SavedCircle(session)


def test_a_key_keeps_its_secret_and_is_stored_before_its_shares() -> None:
    key, stored = Key.generate(), []
    assert repr(key) == str(key) == f"<Key public='{key.public}'>"
    with pytest.raises(TypeError):
        pickle.dumps(key)

    ledger = Ledger("Fair", keepers={"Ana": key})
    ledger.ask_lot("Ana", ["A", "B", "C"], take=2)
    ledger.ask_circle("Ana", ["A", "B", "C"], format="call")
    with pytest.raises(ZeroDivisionError):
        ledger.answer(key, store=lambda _: 1 / 0)
    assert ledger.draw(1) is None and [entry.ask for entry in key.due(ledger)] == [1, 2]

    assert ledger.answer(key, store=stored.append).asks == (1, 2)
    assert Key.read(stored[-1]) == key and key.last_signed == 2
    assert len(ledger.draw(1).winners) == 2 and ledger.draw(2).session["format"] == "call"
    for mistake in [evenhand.check, evenhand.read_roster, lambda text: ledger.ask_roll("A", text)]:
        with pytest.raises(evenhand.EvenhandError, match="secret key"):
            mistake(key.save())


def test_crossed_asks_are_told_by_their_code() -> None:
    key = Key.generate()
    ours = Ledger("Fair", keepers={"Ana": key.public})
    theirs = Ledger.join(ours.post())
    ours.ask_roll("Ana", "1d4")
    post = theirs.ask_roll("Bo", Dice("1d6")).post
    with pytest.raises(evenhand.LedgerError) as raised:
        ours.add(post)
    assert raised.value.code == "crossed"
    assert len(ours.add_over_crossed(post)[1]) == 1 and ours == theirs


def test_a_quantile_takes_a_float_for_the_fraction_that_it_rounds() -> None:
    die = evenhand.odds("1d@sides", values={"sides": 6})
    assert [die.quantile(share) for share in [0, 0.5, 0.51, 5 / 6, 1]] == [1, 3, 4, 5, 6]
    assert [evenhand.odds("1d10").quantile(n / 10) for n in range(1, 11)] == list(range(1, 11))
    assert die.quantile(Fraction(1, 2) + Fraction(1, 10**18)) == 4
    for share in [-0.1, 1.5, float("nan"), 1e-30]:
        with pytest.raises(evenhand.ArgumentError):
            die.quantile(share)


def test_columns_have_each_chance_of_each_possible_total() -> None:
    columns = {"total": [2, 4], "exactly": [0.5, 0.5], "at_least": [1, 0.5], "at_most": [0.5, 1]}
    assert evenhand.odds("2*1d2").columns() == columns


def test_a_bag_goes_on_from_where_it_was_saved() -> None:
    bag = Bag(["gem", "coin", "coin"])
    assert bag.take(Stream("table")) == "gem"
    assert bag.save() == '{"version":1,"items":["gem","coin","coin"],"left":[2,1]}'
    for twin in [Bag.resume(bag.save()), pickle.loads(pickle.dumps(bag)), bag]:
        assert [twin.take(), twin.take(), len(twin.left)] == ["coin", "coin", 3]
    assert Bag.resume(Bag([{"gold": 10**30}]).save()).take() == {"gold": 10**30}


def test_a_refused_pick_or_bag_moves_no_stream() -> None:
    stream = Stream("a")
    for items, weights in [([], None), ([1, 2], [1]), ([1, 2], [0, 0]), ([1, 2], [1, -1])]:
        with pytest.raises(evenhand.ArgumentError):
            stream.pick(items, weights)
    with pytest.raises(TypeError):
        stream.pick([1, 2], [0.5, 0.5])
    with pytest.raises(evenhand.ArgumentError):
        Bag([])
    assert stream == Stream("a") and stream.shuffle([]) == []


def test_a_pickle_holds_text_that_would_be_doubted_if_typed() -> None:
    dice = Dice("1d20>=15+5", strict=True)
    assert pickle.loads(pickle.dumps(dice)) == dice


def test_the_pickles_of_0_1_open() -> None:
    call = b"cevenhand.results\nCall\n)\x81(K\x01VC\nVB\n\x88lb."
    assert pickle.loads(call) == evenhand.calls(SESSION, count=1)[0]
    addition = b"cevenhand.results\nAddition\n)\x81(Vlines\n)Vasks\n)Vpost\nVtext\ndb."
    assert pickle.loads(addition) == evenhand.results.Addition((), (), "text", None)
    template = b"cevenhand\nTemplate\nV1d20>=15+@x\n\x85}\x92."
    assert pickle.loads(template).names == ["x"]


def test_a_text_that_is_read_again_means_what_it_says() -> None:
    # More texts than are remembered, so that they take each other's places.
    for _ in range(2):
        for bonus in range(1000):
            assert evenhand.roll(f"1d1+{bonus}").total == 1 + bonus
    assert Dice("2d6").notation == "2d6"
    with pytest.raises(evenhand.NotationError):
        Dice("2d6", limits={"dice": 1})
    assert [evenhand.roll("1d1+@n", values={"n": n}).total for n in (1, 2)] == [2, 3]
