"""Times the Python package, d20 and numpy, as a worker of the benchmark (see src/worker.rs).

The name of some work is a function below, and then the texts that it takes in turn.
"""

import itertools
import sys
import time
from collections.abc import Callable, Iterator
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


WORK: dict[str, Callable[[str], Any]] = {
    "roll": evenhand.roll,
    "d20": d20.roll,
    **{
        work.__name__: work for work in [totals, numpy_sorted, numpy_less_lowest, numpy_tuned, odds]
    },
}


def main() -> None:
    turns: dict[tuple[str, ...], Iterator[str]] = {}
    for request in sys.stdin:
        times, name, *texts = request.rstrip("\n").split("\t")
        # Each batch goes on where the last one ended, so that no cache has seen its texts lately.
        turn = turns.setdefault((name, *texts), itertools.cycle(texts))
        work, batch = WORK[name], list(itertools.islice(turn, int(times)))
        start = time.perf_counter_ns()
        for text in batch:
            work(text)
        print(time.perf_counter_ns() - start, flush=True)


if __name__ == "__main__":
    main()
