"""Spare a reader that asks the same things at every key press."""

from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar

from aum_core.vault.database import Database

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Rereader:
    """Remembers what stores have answered, until anything at all is written to the vault.

    Use it inside a transaction, and call `refresh` first. Nobody may change an answer.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._state: object = None
        self._answers: dict[Hashable, Any] = {}

    def refresh(self) -> None:
        if (state := self._database.state()) != self._state:
            self._state, self._answers = state, {}

    def clear(self) -> None:
        self._state, self._answers = None, {}

    def __call__(self, read: Callable[_P, _T], *args: _P.args, **named: _P.kwargs) -> _T:
        question = (read, args, tuple(named.items()))
        if question not in (answers := self._answers):
            answers[question] = read(*args, **named)
        answer: _T = answers[question]
        return answer
