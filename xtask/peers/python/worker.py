"""Times the Python package, d20 and numpy, as a worker of the benchmark (see src/worker.rs).

The name of some work is a function below, and then the texts that it takes in turn. For a job of
src/features.rs, it is "job", the job's name and the path of its input.
"""

import functools
import itertools
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import d20
import evenhand
import numpy

MILLION = 1_000_000
STREAM = evenhand.Stream("bench")
GENERATOR = numpy.random.default_rng(0)


def totals(text: str) -> object:
    return numpy.asarray(evenhand.Dice(text).totals(STREAM, MILLION))


def numpy_sorted(_: str) -> object:
    """`4d6kh3` as it is usually written."""
    return numpy.sort(GENERATOR.integers(1, 7, (MILLION, 4)))[:, 1:].sum(axis=1)


def numpy_less_lowest(_: str) -> object:
    """`4d6kh3` as the sum less the lowest die."""
    dice = GENERATOR.integers(1, 7, (MILLION, 4))
    return dice.sum(axis=1) - dice.min(axis=1)


def numpy_tuned(_: str) -> object:
    """`4d6kh3` with small integers, a row for each die, and no sort."""
    dice = GENERATOR.integers(1, 7, (4, MILLION), dtype=numpy.int16)
    return dice.sum(axis=0, dtype=numpy.int16) - dice.min(axis=0)


def odds(text: str) -> object:
    """From text to a dictionary of whole counts, which is what icepool's result is too."""
    return evenhand.Dice(text).odds().counts()


def call_next(text: str, _: str) -> object:
    circle = evenhand.SavedCircle.read(text)
    circle.next()
    return circle.save()


def check(text: str, _: str) -> None:
    if not evenhand.check(text):
        raise ValueError("the file must pass")


def ask(text: str, stored_key: str) -> object:
    key = evenhand.Key.read(stored_key)
    ledger = evenhand.Ledger.read(text, key=key)
    ledger.ask_roll("Ana", "1d20+5")
    return ledger.answer(key, store=len)


JOBS: dict[str, Callable[[str, str], Any]] = {
    "rule": lambda text, _: str(evenhand.roll(text, seed="table")),
    "message": lambda text, _: evenhand.roll_message(text, seed="table", max_length=2000),
    "chance": lambda text, _: evenhand.Dice(text).odds().at_least(2),
    "play": lambda text, _: evenhand.Book(text).play(seed="table"),
    "game_odds": lambda text, _: evenhand.Book(text).odds(),
    "draw": lambda text, _: evenhand.draw(evenhand.read_list(text), take=10, seed="table"),
    "teams": lambda text, _: evenhand.draw(evenhand.read_list(text), teams=4, seed="table"),
    "chart": lambda text, _: evenhand.chart(text.splitlines()),
    "tally": lambda text, _: evenhand.Dice("1d6").odds().tally(text),
    "next": call_next,
    "check_rolls": check,
    "check_calls": check,
    "check_ledger": check,
    "ask": ask,
}

WORK: dict[str, Callable[[str], Any]] = {
    "roll": evenhand.roll,
    "d20": d20.roll,
    **{
        work.__name__: work for work in [totals, numpy_sorted, numpy_less_lowest, numpy_tuned, odds]
    },
}


@functools.cache
def prepare(name: str, *texts: str) -> tuple[Callable[[str], Any], Iterator[str]]:
    """Some work, and the endless texts that it takes."""
    if name != "job":
        # Each batch goes on where the last one ended, so that no cache has seen its texts lately.
        return WORK[name], itertools.cycle(texts)
    job, path = JOBS[texts[0]], texts[1]
    key = Path(f"{path}.key").read_text()
    return lambda text: job(text, key), itertools.repeat(Path(path).read_text())


def main() -> None:
    for request in sys.stdin:
        times, *name = request.rstrip("\n").split("\t")
        work, texts = prepare(*name)
        batch = list(itertools.islice(texts, int(times)))
        start = time.perf_counter_ns()
        for text in batch:
            work(text)
        print(time.perf_counter_ns() - start, flush=True)


if __name__ == "__main__":
    main()
