"""Lists of people, and draws from them."""

from typing import Any

import evenhand
import pytest
from evenhand import Key, Ledger, Stream

FILE = "Name,Team,Entries,Paid\nAnn,Red,3,1\nBo,Blue,0,2\nCy,Red,1,4\n"


@pytest.mark.parametrize(
    ("options", "names", "tickets"),
    [
        ({"column": None, "skip": None}, ("Ann", "Cy"), (3, 1)),
        ({"ignore_tickets": True}, ("Ann", "Bo", "Cy"), None),
        ({"tickets": "paid", "skip": range(2, 3)}, ("Bo", "Cy"), (2, 4)),
        ({"column": ["team", "name"], "skip": "3-4"}, ("Red Ann",), (3,)),
    ],
)
def test_each_option_overrules_the_reading(options: Any, names: Any, tickets: Any) -> None:
    people = evenhand.read_list(FILE, **options)
    assert (people.names, people.tickets) == (names, tickets)
    assert str(people.account).startswith(f"read {len(names)} ")
    assert sorted(evenhand.draw(people, take=len(names)).winners) == list(names)


def test_a_refused_list_names_the_line_and_the_option_that_settles_it() -> None:
    file = "Ann\nBo\nGrand Total\n"
    with pytest.raises(evenhand.FileError, match='`skip` to "3"') as raised:
        evenhand.read_list(file)
    assert (raised.value.line, raised.value.code) == (3, "skipOrKeep")
    assert evenhand.read_list(file, keep=[3]).lines == (1, 2, 3)


def test_two_people_whose_names_look_alike_are_drawn_once_the_list_keeps_both() -> None:
    people = evenhand.read_list("Ann\nANN\n", keep=[2])
    assert set(evenhand.draw(people, take=2).winners) == {"Ann", "ANN"}


def test_a_refused_draw_moves_no_stream() -> None:
    stream = Stream("fair")
    for entrants, options in [
        (["Ann Ash", "Ann Ash "], {}),
        (["A", "B"], {"take": 3}),
        (["A", "B"], {"take": 1, "teams": 2}),
        ({"A": 1, "B": 0}, {}),
        ({"A": 1, "B": -1}, {}),
    ]:
        with pytest.raises(evenhand.ArgumentError):
            evenhand.draw(entrants, stream=stream, **options)
    for entrants in ["AB", {"A": 0.5}]:
        with pytest.raises(TypeError):
            evenhand.draw(entrants, stream=stream)
    assert stream == Stream("fair")


def test_a_list_brings_its_tickets_to_a_ledger_and_teams_are_drawn_again() -> None:
    key, names = Key.generate(), list("ABCDE")
    ledger = Ledger("Fair", keepers={"Ana": key})
    ledger.ask_raffle("Ana", evenhand.read_list(FILE))
    ledger.ask_raffle("Ana", names, teams=2)
    assert [entrant.chance for entrant in ledger.entry(1).entrants] == [0.75, 0.25]
    ledger.answer(key, store=len)
    drawn = ledger.draw(2)
    teams = evenhand.draw(names, teams=2, seed=drawn.seed).teams
    assert teams == (drawn.winners[::2], drawn.winners[1::2])


def test_a_tally_takes_several_columns_and_accounts_for_the_lines_that_it_skips() -> None:
    file = "Red,Blue\n1,2\n2,2\n1,1\n"
    tally = evenhand.odds("1d2").tally(file, column=["Red", "Blue"], skip=[4])
    assert tally.counts == (1, 3)
    assert (4, "skipped") in [(it.line, it.reason) for it in tally.account.left_out]
