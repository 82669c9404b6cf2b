"""Times icepool on whole game rules, as a worker of the benchmark (see src/worker.rs).

The name of some work is a program below, its arguments, and the mean that evenhand found.
A program that finds another mean is not the same rule, and stops the benchmark.
"""

import functools
import gc
import sys
import time
from collections.abc import Callable
from fractions import Fraction

import icepool
import icepool.math
from icepool import Die, MultisetExpression, d, multiset_function
from icepool.evaluator.multiset_evaluator_base import MultisetEvaluatorBase


def attack(bonus: int, armour: int) -> Die[int]:
    hit, critical = 2 @ d(6) + 4, 4 @ d(6) + 4

    def damage(face: int) -> Die[int] | int:
        if face == 20:
            return critical
        return hit if face > 1 and face + bonus >= armour else 0

    return d(20).map(damage)


def volley(shots: int) -> Die[int]:
    return shots @ (d(6) >= 3) @ (d(6) >= 4) @ (d(6) <= 4)


def rolled_count(count: int, sides: int) -> Die[int]:
    return count @ d(6) @ d(sides)


def matches(count: int, sides: int) -> Die[int]:
    return d(sides).pool(count).largest_count()


def run(count: int, sides: int) -> Die[int]:
    return d(sides).pool(count).largest_straight()


def highest(count: int, sides: int, place: int) -> Die[int]:
    return d(sides).pool(count)[-place]


def glitch(count: int) -> Die[int]:
    die = d(6).map(lambda face: icepool.vectorize(int(face == 1), int(face >= 5)))
    return (count @ die).map(lambda ones, hits: -1 if ones > count // 2 else hits, star=True)


def hand(count: int, sides: int) -> Die[int]:
    @multiset_function
    def questions(pool: MultisetExpression[int]) -> tuple[object, ...]:
        return pool.sum(), pool.largest_count(), pool.largest_straight()

    answers = questions(d(sides).pool(count))
    return answers.map(lambda total, group, straight: total + 10 * group + straight, star=True)


def battle(attackers: int, defenders: int) -> Die[int]:
    attack, defence = d(6).pool(attackers).highest(2), d(6).pool(defenders).highest(2)
    return attack.sort_pair(">", defence).size()


def scores(count: int, dice: int, place: int) -> Die[int]:
    return d(6).highest(dice, 3).pool(count)[-place]


def mixed(sixes: int, eights: int, kept: int) -> Die[int]:
    dice = [d(4), *[d(6)] * sixes, *[d(8)] * eights, d(10), d(12)]
    return icepool.Pool(dice).highest(kept).sum()


def pairs(own: int, other: int, sides: int) -> Die[int]:
    attack, defence = (d(sides).pool(dice).highest(min(own, other)) for dice in (own, other))
    return attack.sort_pair(">", defence).size()


def above_best(other: int, own: int, sides: int) -> Die[int]:
    return d(sides).highest(other).map(lambda best: own @ (d(sides) > best))


def cards(drawn: int, lands: int, ones: int, twos: int, rest: int) -> Die[int]:
    return icepool.Deck({100: lands, 10: ones, 1: twos, 0: rest}).deal(drawn).sum()


def conquest(attackers: int, defenders: int) -> Die[int]:
    @functools.cache
    def won(own: int, other: int) -> Die[int]:
        return pairs(own, other, 6)

    def fight(own: int, other: int) -> Die[tuple[int, int]] | tuple[int, int]:
        fights = min(2, own, other)
        if fights == 0:
            return own, other
        return won(min(3, own), min(2, other)).map(lambda n: (own - fights + n, other - n))

    ends = Die([(attackers, defenders)]).map(fight, repeat="inf", star=True)
    return ends.map(lambda own, _: int(own > 0), star=True)


def ruin(stakes: int, pot: int) -> Die[int]:
    step = Die({1: 2, -1: 3})
    ends = Die([stakes]).map(lambda now: now + step if 0 < now < pot else now, repeat="inf")
    return ends.map(lambda now: int(now == pot))


PROGRAMS: list[Callable[..., Die[int]]] = [
    attack,
    volley,
    rolled_count,
    matches,
    run,
    highest,
    glitch,
    hand,
    battle,
    scores,
    mixed,
    pairs,
    above_best,
    cards,
    conquest,
    ruin,
]
# icepool's built-in evaluators last for the whole process, and each remembers its results.
EVALUATORS = [found for found in gc.get_objects() if isinstance(found, MultisetEvaluatorBase)]


def forget_results() -> None:
    """Empties icepool's caches, since evenhand too starts each roll from nothing."""
    d.cache_clear()
    icepool.Pool.clear_cache()
    icepool.math.comb_row_cache.clear()
    for evaluator in EVALUATORS:
        vars(evaluator).pop("_cache", None)


def main() -> None:
    programs = {program.__name__: program for program in PROGRAMS}
    for request in sys.stdin:
        times, name, *words, mean = request.split()
        arguments, nanoseconds = [int(word) for word in words], 0
        for _ in range(int(times)):
            forget_results()
            start = time.perf_counter_ns()
            odds = programs[name](*arguments)
            nanoseconds += time.perf_counter_ns() - start
            if odds.mean() != Fraction(mean):
                sys.exit(f"{name} {arguments}: the mean is {odds.mean()}, not {mean}")
        print(nanoseconds, flush=True)


if __name__ == "__main__":
    main()
