"""The study's log of what was sent, which is also the cache from which a run resumes.

`calls.jsonl` only grows. A line with the exact body is on disk before a call leaves, and a second
line with the same id says how it ended.
"""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from aum_core.domain.disclosures import Outcome
from aum_core.domain.errors import InvalidInput
from aum_core.domain.outbound import Outbound
from aum_core.studies.output import writing_to

_NAME = "calls.jsonl"


@dataclass(frozen=True)
class Answer:
    """What a writer replied to one call. The text may be empty."""

    text: str
    note: str
    """The writer's remark on it, such as that it was cut short."""


def answers_in(folder: Path) -> dict[str, Answer]:
    """The calls that need not be made again, by id."""
    answers: dict[str, Answer] = {}
    if (path := folder / _NAME).exists():
        for line in path.read_bytes().splitlines():
            try:
                entry = json.loads(line)
                if entry.get("outcome") == Outcome.COMPLETED:
                    answers[entry["id"]] = Answer(entry["reply"], entry["note"])
            except (ValueError, KeyError, AttributeError):
                # A crash can tear a line. That call then counts as unanswered.
                continue
    return answers


class CallLog:
    """Appends to `calls.jsonl`, and holds the answers so far by the id of their call."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.answers = answers_in(folder)

    def begin(self, call: str, outbound: Outbound) -> None:
        to = outbound.destination
        where = {"destination": to.name, "address": to.address}
        self._append(call, {"purpose": outbound.request, **where, "body": outbound.body})

    def finish(self, call: str, outcome: Outcome, answer: Answer) -> None:
        self._append(call, {"outcome": outcome, "reply": answer.text, "note": answer.note})
        if outcome is Outcome.COMPLETED:
            self.answers[call] = answer

    def _append(self, call: str, entry: Mapping[str, str]) -> None:
        line = json.dumps({"id": call, "time": datetime.now(UTC).isoformat(), **entry})
        with writing_to(self._folder), (self._folder / _NAME).open("ab+") as stream:
            stream.seek(max(0, stream.tell() - 1))
            torn = stream.read(1) not in (b"", b"\n")
            stream.write(b"\n" * torn + line.encode() + b"\n")
            stream.flush()
            os.fsync(stream.fileno())


@contextmanager
def opened(folder: Path) -> Iterator[CallLog]:
    """Lock the folder and open its log. A second run there would pay for every call again."""
    lock = FileLock(folder / ".lock", timeout=0)
    with writing_to(folder):
        try:
            lock.acquire()
        except Timeout:
            raise InvalidInput(f"Another run is using {folder}.") from None
    try:
        yield CallLog(folder)
    finally:
        lock.release()
