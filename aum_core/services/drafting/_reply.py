"""Turn a writer's stream into the draft: reasoning out, masked details back in."""

import re
from collections.abc import Callable, Sequence

from aum_core.domain import limits
from aum_core.domain.errors import WriterError
from aum_core.domain.outbound import DraftUpdate, Finding
from aum_core.domain.text import storable

_OPEN, _CLOSE = "<think>", "</think>"


class Reply:
    """Tags and placeholders may be split anywhere, so a possible start of one is held back."""

    def __init__(self, masks: Sequence[Finding], on_update: Callable[[DraftUpdate], None]) -> None:
        # In any case: a writer that copies a lower-case voice also lowers the placeholders.
        self._details = {mask.placeholder.lower(): mask.text for mask in masks}
        markers = [_OPEN, _CLOSE, *self._details]
        self._marker = re.compile("|".join(map(re.escape, markers)), re.IGNORECASE | re.ASCII)
        self._starts = {marker[:end] for marker in markers for end in range(1, len(marker))}
        self._longest = max(map(len, markers))
        self._on_update = on_update
        self._parts: list[str] = []
        self._held = ""
        self._size = 0
        self._thinking = False
        self._saw_tag = False

    def feed(self, chunk: str) -> None:
        chunk = storable(chunk)
        self._size += len(chunk.encode())
        if self._size > limits.REPLY_BYTES:
            raise WriterError(
                f"The reply passed the limit of {limits.REPLY_BYTES // 1_000_000} MB, so AUM "
                "stopped reading."
            )
        text, position = self._held + chunk, 0
        for match in self._marker.finditer(text):
            self._show(text[position : match.start()])
            self._take_marker(match[0])
            position = match.end()
        tail = range(max(position, len(text) - self._longest), len(text))
        cut = next((at for at in tail if text[at:].lower() in self._starts), len(text))
        self._show(text[position:cut])
        self._held = text[cut:]

    def finish(self) -> str:
        """The draft so far. Call once the stream has ended, however it ended."""
        self._show(self._held)
        self._held = ""
        return "".join(self._parts).rstrip()

    def _take_marker(self, marker: str) -> None:
        lowered = marker.lower()
        if lowered in self._details:
            self._show(self._details[lowered])
            return
        if lowered == _OPEN and not self._parts:
            self._thinking = True
        elif lowered == _CLOSE and self._thinking:
            self._thinking = False
        elif lowered == _CLOSE and not self._saw_tag:
            # Some chat templates put the opening tag in the prompt.
            self._parts.clear()
            self._on_update(DraftUpdate("", restart=True))
        else:
            self._show(marker)
        self._saw_tag = True

    def _show(self, text: str) -> None:
        if not self._parts:
            text = text.lstrip()
        if text and not self._thinking:
            self._parts.append(text)
            self._on_update(DraftUpdate(text))
