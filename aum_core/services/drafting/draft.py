"""A draft in all its versions, with the user's edits to each."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from aum_core.domain.disclosures import Disclosure, Outcome
from aum_core.domain.outbound import Approval, DraftUpdate
from aum_core.domain.placeholders import about_strays, restored, strays
from aum_core.domain.replies import WriterReply
from aum_core.domain.tasks import Form
from aum_core.language.reasoning import without_reasoning
from aum_core.language.unwrapping import Unwrapped, unwrapped
from aum_core.style.endings import signed


@dataclass
class _Version:
    entry: Disclosure | None
    text: str
    pasted: str = ""
    pasted_reply: WriterReply | None = None


class Draft:
    """Each send adds a version, and one version is current. Any thread may use it.

    While a writer is at work, `text` is what has arrived so far, and it cannot be edited.
    """

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._lock = threading.RLock()
        self._versions: list[_Version] = []
        self._current = _Version(None, "")
        self._awaited: Approval | None = None
        self._arriving: list[str] = []

    @property
    def writing(self) -> bool:
        return self._awaited is not None

    @property
    def text(self) -> str:
        """The earlier version stays until the writer has something to put in its place."""
        with self._lock:
            return "".join(self._arriving) if self._arriving else self._current.text

    @property
    def entry(self) -> Disclosure | None:
        """The log entry of the current version. `None` before the first, and during writing."""
        with self._lock:
            return None if self.writing else self._current.entry

    @property
    def versions(self) -> list[Disclosure]:
        """The log entry of each version, oldest first."""
        with self._lock:
            return [version.entry for version in self._versions if version.entry]

    @property
    def position(self) -> int:
        """The index of the current version in `versions`, or -1."""
        with self._lock:
            return next((i for i, v in enumerate(self._versions) if v is self._current), -1)

    @property
    def made_from(self) -> str:
        """The earlier version or the pasted text that this version is a rewrite of, if any."""
        with self._lock:
            if (entry := self.entry) is None:
                return ""
            for version in self._versions:
                if version.entry and version.entry.id == entry.follows:
                    return version.text
            return entry.material if entry.form is Form.REWRITE else ""

    @property
    def pasted(self) -> str:
        """A website's answer as it was first pasted in, or "" if the user typed this version."""
        with self._lock:
            return self._current.pasted

    @property
    def replies(self) -> tuple[WriterReply, ...]:
        """What this version was taken from, if that is more than the draft."""
        with self._lock:
            pasted, entry = self._current.pasted_reply, self.entry
            return () if entry is None else (pasted,) if pasted else entry.replies

    @property
    def subject(self) -> str:
        """The subject line that the writer put above this version."""
        with self._lock:
            pasted, entry = self._current.pasted_reply, self.entry
            return "" if entry is None else (pasted or entry).subject

    @property
    def warning(self) -> str:
        """Points out placeholders in a pasted answer that stand for nothing.

        For a writer that answers by itself, the entry's `note` does that.
        """
        entry = self.entry
        if entry is None or entry.outcome is not Outcome.COPIED or not entry.hidden:
            return ""
        return about_strays(strays(self.text, self._asked()))

    def edit(self, text: str) -> None:
        """Replace the current version's text. A pasted answer gets its details and its ending."""
        with self._lock:
            if not self.writing:
                version, entry = self._current, self._current.entry
                text = restored(text, entry.hidden if entry else (), self._asked())
                if not version.text.strip():
                    version.pasted_reply = None
                if entry and _is_pasted_answer(entry, version, text):
                    text = version.pasted = self._take_pasted(entry, text)
                version.text = text
        self._on_change()

    def step(self, by: int) -> None:
        """Go to an earlier or later version, stopping at either end."""
        with self._lock:
            if self._versions and not self.writing:
                position = min(max(self.position + by, 0), len(self._versions) - 1)
                self._current = self._versions[position]
        self._on_change()

    def _take_pasted(self, entry: Disclosure, answer: str) -> str:
        given, samples = "\n".join(self._asked()), "\n".join(item.text for item in entry.items)
        found = Unwrapped(without_reasoning(answer, given) or answer)
        if not entry.task.simple:
            found = unwrapped(found.message, given, samples)
        if found.message.strip() == answer.strip():
            return signed(answer, entry.ending)
        draft = signed(found.message, entry.ending)
        self._current.pasted_reply = WriterReply(answer, draft, found.subject)
        return draft

    def _take_choice(self, entry: Disclosure) -> None:
        with self._lock:
            for version in self._versions:
                if version.entry and version.entry.id == entry.id:
                    unedited = version.text == version.entry.draft
                    version.entry, version.text = entry, entry.draft if unedited else version.text
        self._on_change()

    def _asked(self) -> list[str]:
        return [text for turn in self.versions for text in (turn.request, turn.material)]

    def _reset(self, turns: Sequence[Disclosure] = (), text: str = "") -> None:
        """Start from logged turns, or else from `text`. What a writer still sends is dropped."""
        with self._lock:
            self._versions = [_Version(turn, turn.latest) for turn in turns if not turn.erased]
            self._current = self._versions[-1] if self._versions else _Version(None, text)
            self._arriving, self._awaited = [], None
        self._on_change()

    def _begin(self, approval: Approval) -> None:
        with self._lock:
            self._arriving, self._awaited = [], approval

    def _extend(self, approval: Approval, update: DraftUpdate) -> None:
        with self._lock:
            if approval is self._awaited:
                if update.restart:
                    self._arriving.clear()
                self._arriving.append(update.text)

    def _end(self, approval: Approval, entry: Disclosure | None) -> bool:
        """Return whether there is a new version.

        A copied prompt starts an empty one, for the website's answer to be pasted into.
        """
        with self._lock:
            if approval is not self._awaited:
                return False
            self._arriving, self._awaited = [], None
            added = entry and (entry.draft or entry.outcome is Outcome.COPIED)
            if entry and added:
                self._current = _Version(entry, entry.draft)
                self._versions.append(self._current)
        self._on_change()
        return bool(added)


def _is_pasted_answer(entry: Disclosure, version: _Version, text: str) -> bool:
    """Typing arrives a letter at a time, so several words in an empty box were pasted."""
    empty = not version.text.strip()
    return entry.outcome is Outcome.COPIED and empty and len(text.split(None, 2)) > 2
