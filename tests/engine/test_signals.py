"""Quit signals are handled within a block, and other signals are never queried."""

import signal

from game.engine.signals import handle_quit_signals


def test_the_handler_is_installed_then_removed_and_only_quit_signals_are_queried(monkeypatch):
    queried_signals, get_handler = [], signal.getsignal  # on Windows, others raise `ValueError`
    monkeypatch.setattr(
        signal, "getsignal", lambda number: queried_signals.append(number) or get_handler(number)
    )
    received_signals, previous_handler = [], get_handler(signal.SIGTERM)
    with handle_quit_signals(lambda number, _frame: received_signals.append(number)):
        signal.raise_signal(signal.SIGTERM)
    assert received_signals == [signal.SIGTERM]
    assert get_handler(signal.SIGTERM) == previous_handler
    quit_names = {"SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"}
    assert {number.name for number in queried_signals} <= quit_names
