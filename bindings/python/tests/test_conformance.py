"""Every published case that has a counterpart in the package.

The bare generators, shuffles and bags have none, and are covered by the rolls and calls they give.
"""

import json
from fractions import Fraction
from pathlib import Path
from typing import Any

import evenhand
import pytest
from evenhand import Dice, Stream

VECTORS = Path("conformance")
DICE, EVERYDAY, CALLER, LEDGER = (
    json.loads((VECTORS / f"{name}.json").read_bytes())
    for name in ["dice", "everyday", "caller", "ledger"]
)
STRICT = {
    **DICE,
    **DICE["notation"],
    "sets": [DICE["set"], *DICE["sets"]],
    "holds": [DICE["held"], *DICE["holds"]],
    "exactOdds": [*DICE["odds"], *DICE["exactOdds"]],
}
Case = dict[str, Any]


def each(section: str) -> pytest.MarkDecorator:
    strict, everyday = STRICT[section], EVERYDAY["everyday"][section]
    assert strict and everyday
    cases = [(case, True) for case in strict] + [(case, False) for case in everyday]
    return pytest.mark.parametrize(("case", "strict"), cases)


@pytest.mark.parametrize("case", DICE["random"])
def test_picks(case: Case) -> None:
    for picks in (picks for picks in case["below"] if picks["n"] <= 1_000_000):
        totals = Dice(f"1d{picks['n']}-1").totals(Stream(case["seed"]), picks["count"])
        assert totals.tolist() == picks["values"]


@each("reads")
def test_reads(case: Case, strict: bool) -> None:
    assert Dice(case["text"], strict=strict).notation == case["written"]


@each("refuses")
def test_refusals(case: Case, strict: bool) -> None:
    with pytest.raises(evenhand.NotationError) as raised:
        Dice(case["text"], strict=strict)
    assert (raised.value.problem, raised.value.part) == (case["problem"], case["part"])


@each("rolls")
def test_rolls(case: Case, strict: bool) -> None:
    roll = evenhand.roll(case["notation"], seed=case["seed"], strict=strict)
    details = roll.details()
    assert (roll.faces, roll.total) == (case["faces"], case["total"])
    assert list(details.kept) == case["kept"]
    assert [vars(term) for term in details.terms] == case.get("terms", [])
    assert [(throw.status, throw.exploded, throw.die) for throw in details.throws] == [
        (throw["status"], throw["exploded"], throw["die"]) for throw in case["dice"]
    ]
    assert evenhand.Roll.read(roll.save()) == roll


@each("sets")
def test_sets(case: Case, strict: bool) -> None:
    rolls = evenhand.roll_set(case["notation"], seed=case["seed"], strict=strict)
    assert [{"faces": roll.faces, "total": roll.total} for roll in rolls] == case["rolls"]
    assert (rolls.sum, rolls.highest, rolls.lowest) == (
        case["sum"],
        case["highest"],
        case["lowest"],
    )


@each("holds")
def test_holds(case: Case, strict: bool) -> None:
    first = evenhand.roll(case["notation"], seed=case["first"]["seed"], strict=strict)
    second = first.reroll(case["held"], Stream(case["second"]["seed"]))
    assert (first.faces, second.held) == (case["first"]["faces"], case["held"])
    assert (second.faces, second.total) == (case["second"]["faces"], case["second"]["total"])


@each("exactOdds")
def test_odds(case: Case, strict: bool) -> None:
    odds = Dice(case["notation"], strict=strict).odds()
    assert (odds.min, odds.max) == (case["min"], case["max"])
    for total, count in enumerate(case.get("counts", []), case["min"]):
        assert odds.chance(total) == Fraction(int(count), int(case["outcomes"]))
    for total, probability in enumerate(case.get("probabilities", []), case["min"]):
        assert odds.chance(total) == pytest.approx(probability, rel=1e-11, abs=0)


def roster(players: int | list[str]) -> list[str]:
    return [f"p{seat}" for seat in range(players)] if isinstance(players, int) else players


SEQUENCES = [case for case in CALLER["cases"].values() if "calls" in case]


@pytest.mark.parametrize("case", SEQUENCES + CALLER["circles"])
def test_calls(case: Case) -> None:
    session = {name: case[name] for name in ["seed", "format", "callsPerCaller"] if name in case}
    changes = [
        {"after": change["after"], "players": roster(change["players"])}
        for change in case.get("changes", [])
    ]
    session |= {"version": 1, "players": roster(case["players"]), "changes": changes}
    start = case.get("from", 1)
    calls = evenhand.calls(session, count=case["count"], start=start)
    for call, stated in zip(calls, case["calls"], strict=True):
        found = {"index": call.index, "caller": call.caller, "receiver": call.receiver}
        assert stated.items() <= {**found, "roundStart": call.round_start}.items()
    assert evenhand.Circle(session, start - 1).take(case["count"]) == calls


@pytest.mark.parametrize("case", LEDGER["cases"])
def test_ledgers(case: Case) -> None:
    verdict = evenhand.check("\n".join(case["lines"]))
    assert (verdict.sort, bool(verdict)) == ("ledger", case["result"] == "ok")
    if case["result"] == "fails":
        assert (verdict.outcome, verdict.line) == ("differs", case["line"])
    else:
        assert (verdict.report["head"], verdict.report["draws"]) == (case["head"], case["draws"])
        ledger = evenhand.Ledger.read("\n".join(case["lines"]))
        for draw in case["draws"]:
            assert ledger.draw(draw["ask"]).seed == draw["seed"]


def test_raffles() -> None:
    raffles = [
        (case, draw, asked)
        for case in LEDGER["cases"]
        for draw in case.get("draws", [])
        for asked in [json.loads(line) for line in case["lines"] if '"raffle"' in line]
        if asked["ask"] == draw["ask"]
    ]
    assert raffles
    for case, draw, asked in raffles:
        tickets = dict(zip(asked["raffle"], asked["tickets"], strict=True))
        drawn = evenhand.draw(tickets, prizes=asked["prizes"], seed=draw["seed"])
        assert list(drawn.winners) == draw["winners"]
        entry = evenhand.Ledger.read("\n".join(case["lines"])).entry(draw["ask"])
        assert list(entry.prizes) == asked["prizes"]
        assert [(it.name, it.tickets, it.chance) for it in entry.entrants] == [
            (name, count, count / sum(tickets.values())) for name, count in tickets.items()
        ]


@pytest.mark.parametrize("name", ["dice", "everyday", "caller"])
def test_files_of_vectors(name: str) -> None:
    verdict = evenhand.check(VECTORS / f"{name}.json")
    assert (verdict.sort, verdict.outcome) == ("vectors", "ok")
