"""Cards, symbols and groups."""

from fractions import Fraction

import evenhand
import pytest


@pytest.mark.parametrize(
    ("notation", "total", "expected"),
    [
        ("{d6,2#d8,d10}kh2", 11, 12.36),
        ("highest({6#4d6kh3},2)", 12, 14.17),
        ("beats(8d10,8d10)", 4, 3.02),
        ("count(7d[Land{24},Spell{36}]u,=Land)", 2, 2.8),
        ("count(3d[Blank,Hit,Hit+Edge],=Hit)", 1, 2),
        ("let @a=2d6; let @b=1d6; count(@a,>highest(@b))", 1, 0.83),
        ("count(5d[A{999999},B]u,=A)", 5, 5),
    ],
)
def test_each_sort_of_pool_is_thrown_and_has_odds(
    notation: str, total: int, expected: float
) -> None:
    assert evenhand.roll(notation, seed="table").total == total
    assert float(evenhand.odds(notation).mean()) == pytest.approx(expected, abs=0.005)


def test_words_have_odds_for_each_symbol() -> None:
    sides = evenhand.odds("d[Blank{2},Hit,Hit+Edge]").sides()
    assert list(sides) == ["Blank", "Hit", "Edge"]
    assert sides["Hit"].at_least(1) == Fraction(1, 2)


def test_a_held_die_keeps_its_very_copy() -> None:
    thrown = evenhand.roll("2d[A{900},B{100}]", seed="table")
    again = thrown.reroll([True, False], evenhand.Stream("next"))
    assert again.faces[0] == thrown.faces[0]
    assert again.faces[1] != thrown.faces[1]
    side = again.details().throws[0].side
    assert side is not None
    assert side.copies == 900


def test_a_value_may_use_another_but_not_in_a_circle() -> None:
    assert (
        evenhand.roll("@attack", values={"attack": "1d20+@str", "str": 3}, seed="table").total == 22
    )
    with pytest.raises(evenhand.NotationError, match="circle"):
        evenhand.roll("@a", values={"a": "@b", "b": "@a"})
