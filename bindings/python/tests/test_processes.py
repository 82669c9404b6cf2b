"""Threads, Ctrl-C and forks."""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from datetime import datetime

import evenhand
import pytest
from evenhand import Dice, Key, Ledger, Stream


def interrupt(work: Callable[[], object]) -> None:
    """Sends Ctrl-C again and again from a thread, which can run only if the work frees the GIL.

    The first is ignored, because Python would handle one even after work that never looked.
    """
    ended = threading.Event()

    def send() -> None:
        while not ended.wait(0.02):
            signal.raise_signal(signal.SIGINT)

    def ignore_once(*_: object) -> None:
        signal.signal(signal.SIGINT, stop_once)

    def stop_once(*_: object) -> None:
        signal.signal(signal.SIGINT, lambda *_: None)
        raise KeyboardInterrupt

    sender, usual = threading.Thread(target=send), signal.signal(signal.SIGINT, ignore_once)
    try:
        with pytest.raises(KeyboardInterrupt):
            sender.start()
            work()
    finally:
        ended.set()
        sender.join()
        signal.signal(signal.SIGINT, usual)


def test_totals_stop_and_leave_the_stream() -> None:
    stream = Stream("a")
    interrupt(lambda: Dice("1000d6kh500").totals(stream, 10**9))
    assert stream == Stream("a")


def test_odds_stop() -> None:
    interrupt(lambda: Dice("300d1000kh150").odds(seconds=1_000_000, megabytes=4000))


def test_an_audit_stops() -> None:
    stream, dice = Stream("a"), Dice("100d6")
    file = evenhand.export_rolls((dice.roll(stream), datetime.now(), "a") for _ in range(20_000))
    interrupt(lambda: evenhand.check(file))


def test_reading_a_ledger_or_a_post_stops() -> None:
    key = Key.generate()
    ledger = Ledger("Long", keepers={"Ana": key})
    copy = Ledger.join(ledger.post())
    ledger.ask_roll("Ana", *["1d6"] * 6000)
    ledger.answer(key, store=len)
    interrupt(lambda: Ledger.read(ledger.save()))
    post = ledger.post()
    interrupt(lambda: Ledger.join(post))
    interrupt(lambda: copy.add(post))
    assert copy.ask_count == 0


def test_forked_workers_throw_different_dice() -> None:
    dice, stream, forks = Dice("20d1000"), Stream(), multiprocessing.get_context("fork")
    results = forks.SimpleQueue()

    def throw() -> None:
        results.put([dice.roll(), dice.roll(stream)])

    throw()
    for _ in range(3):
        worker = forks.Process(target=throw)
        worker.start()
        worker.join()
        assert worker.exitcode == 0
    throw()
    assert len({roll for _ in range(5) for roll in results.get()}) == 10
