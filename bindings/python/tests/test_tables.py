"""Books of tables, their plays and odds, and the shelf."""

from datetime import datetime, timezone
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

import evenhand
import pytest
from evenhand import Book, Stream, TableError

SOURCE = """# Move

Try something.

```dice
given @stat = 1
```

| 2d6+@stat | Result |
|-|-|
| 6- | Miss: [[Loot]] |
| 7+ | Hit |

# Loot

| d2 | Find |
|-|-|
| 1-2 | [[2d6*10]] <b>coins</b> @everyone |

# Holes

| d6 | |
|-|-|
| 1-5 | Dust |

# Trap

| d4 | |
|-|-|
| 1-4 | [[1d20]] then [[Holes]] |
"""
BOOK = Book(SOURCE)


def test_each_table_is_listed_with_its_roll_and_values_or_its_fault() -> None:
    move, _, holes, _ = BOOK.tables()
    assert (move.name, move.line, move.about) == ("Move", 9, "Try something.")
    assert (move.roll, move.values[0].name, move.values[0].default) == ("2d6+@stat", "stat", 1)
    assert holes.error and holes.error.message == "no row is for a roll of 6"


def test_a_path_gives_the_name_and_the_format(tmp_path: Path) -> None:
    path = tmp_path / "loot.csv"
    path.write_text("d2;Find\n1;Dust\n2;Gold", encoding="utf-16")
    assert Book(path).play("LOOT", roll=2).text == "Gold"
    assert Book(path, format="list").play(roll=2).text == "1;Dust"


def test_a_play_takes_values_and_its_markdown_is_safe() -> None:
    play = BOOK.play(seed="table", values={"stat": -1})
    assert [(step.table, step.depth) for step in play.steps] == [("Move", 0), ("Loot", 1)]
    assert [roll.dice.notation for roll in play.rolls] == ["2d6-1", "1d2", "2d6*10"]
    assert play.text == f"Miss: {play.rolls[2].total} <b>coins</b> @everyone"
    assert "\n  Move: 2d6-1 = 2 [1 2]" in str(play) and "@everyone" not in play.markdown
    with pytest.raises(TableError, match="stta"):
        BOOK.play(values={"stta": 3})


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_plays_and_refused_plays_among_other_rolls_pass_an_audit(
    kind: Literal["json", "csv"],
) -> None:
    stream = Stream("table")
    thrown: list[Any] = []
    for _ in range(5):
        thrown += [evenhand.roll("1d20", stream=stream), BOOK.play(stream=stream)]
        with pytest.raises(TableError):
            BOOK.play("Trap", stream=stream)
        with pytest.raises(TableError):
            evenhand.roll_message("[[1d6]] [[Trap]]", book=BOOK, stream=stream)
        thrown += evenhand.roll_message("[[Loot]] [[1d6]]", book=BOOK, stream=stream).rolls

    def outcome(thrown: list[Any]) -> str:
        history = [(it, datetime.now(timezone.utc), "table") for it in thrown]
        return evenhand.check(evenhand.export_rolls(history, format=kind), seed="table").outcome

    assert (outcome(thrown), outcome(thrown[:1] + thrown[2:])) == ("ok", "differs")


def test_an_error_has_its_table_and_line_or_the_nearest_names() -> None:
    with pytest.raises(TableError) as gap:
        BOOK.play("Trap")
    assert (gap.value.table, gap.value.line) == ("Holes", 22)
    with pytest.raises(TableError) as miss:
        evenhand.game("crapz @everyone")
    assert "Craps" in miss.value.nearest and "@everyone" not in miss.value.markdown


def test_odds_are_exact_through_loops() -> None:
    odds = evenhand.game("craps").odds()
    assert list(odds.chances().values()) == [Fraction(244, 495), Fraction(251, 495)]
    assert list(odds.probabilities().values()) == [244 / 495, 251 / 495]
    assert (odds.steps(), odds.within(1)) == (Fraction(557, 165), Fraction(1, 3))
    assert odds.numbers() is None and odds.chance("Draw") == 0
    assert "49.3%" in str(odds) and "0.4929" in odds.csv() and odds.chart().startswith("<svg")


def test_whole_numbers_have_ordinary_odds() -> None:
    numbers = Book("[[1d4]]\n[[Again]]", name="Again").odds().numbers()
    assert numbers and numbers.chances() == evenhand.odds("1d4").chances()
    assert (numbers.mean(), numbers.at_least(4)) == (Fraction(5, 2), Fraction(1, 4))


def test_odds_that_never_finish_are_refused() -> None:
    walk = Book("# Up\n| d2 | |\n|-|-|\n| 1 | [[@n]] |\n| 2 | [[Up: n = @n+1]] |")
    with pytest.raises(evenhand.OddsError):
        walk.odds(values={"n": 0}, megabytes=1)


def test_every_game_says_what_it_is_and_plays_with_its_defaults() -> None:
    assert evenhand.shelf()
    for info in evenhand.shelf():
        game = evenhand.game(info.name)
        assert info.about and all(value.default is not None for value in info.values)
        assert Book(game.source).play(seed="table") == game.play(seed="table")
