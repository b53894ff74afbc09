"""Turn a writer's stream into the draft: reasoning out, hidden details back in."""

import re
from collections.abc import Callable, Sequence

from aum_core.domain import limits
from aum_core.domain.details import FindingKind
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.errors import WriterError
from aum_core.domain.outbound import DraftUpdate, Finding, Outbound
from aum_core.domain.people import Ending
from aum_core.domain.placeholders import Restorer, about_strays, strays
from aum_core.domain.text import storable
from aum_core.style.endings import greeted, signed

_OPEN, _CLOSE = "<think>", "</think>"
_TAG = re.compile(f"{_OPEN}|{_CLOSE}", re.IGNORECASE | re.ASCII)
_TAG_STARTS = {tag[:end] for tag in (_OPEN, _CLOSE) for end in range(1, len(tag))}


class Reply:
    """Reads one reply as it streams in. A tag may be split, so its possible start is held back."""

    def __init__(
        self,
        masks: Sequence[Finding],
        on_update: Callable[[DraftUpdate], None],
        asked: Sequence[str] = (),
        from_samples: Sequence[Finding] = (),
        ending: Ending | None = None,
        greeting: str = "",
    ) -> None:
        """`asked` holds the user's texts. `from_samples` are the masks that only samples hold."""
        self._ending = ending
        self._greeting = greeting
        self._masks = masks
        self._asked = asked
        self._from_samples = from_samples
        self._restorer = Restorer(masks, asked)
        self._on_update = on_update
        self._parts: list[str] = []
        self._held = ""
        self._size = 0
        self._started = self._thinking = self._saw_tag = False

    def feed(self, chunk: str) -> None:
        chunk = storable(chunk)
        self._size += len(chunk.encode())
        if self._size > limits.REPLY_BYTES:
            raise WriterError(
                f"The reply passed the limit of {limits.REPLY_BYTES // 1_000_000} MB, so AUM "
                "stopped reading."
            )
        text, position = self._held + chunk, 0
        for match in _TAG.finditer(text):
            self._take_text(text[position : match.start()])
            self._take_tag(match[0])
            position = match.end()
        tail = range(max(position, len(text) - len(_CLOSE)), len(text))
        cut = next((at for at in tail if text[at:].lower() in _TAG_STARTS), len(text))
        self._take_text(text[position:cut])
        self._held = text[cut:]

    def finish(self, complete: bool = False) -> str:
        """The draft so far, signed if it is `complete`. Call once the stream has ended."""
        self._take_text(self._held)
        self._held = ""
        self._show(self._restorer.finish())
        written = "".join(self._parts)
        draft = written.rstrip()
        if complete:
            draft = signed(greeted(draft, self._greeting), self._ending)
        if draft != written.rstrip():
            adds = draft.startswith(written)
            self._parts = [draft]
            self._on_update(DraftUpdate(draft[len(written) :] if adds else draft, restart=not adds))
        return draft

    def warning(self) -> str:
        """Points out what is wrong with the placeholders. Call after `finish`."""
        if not self._masks:
            return ""
        draft = "".join(self._parts)
        copied = [
            f"“{detail.text}” is from one of your samples, not from your request."
            for detail in self._from_samples
            if detail.text in draft
        ]
        return " ".join([about_strays(strays(draft, self._asked)), *copied]).strip()

    def _take_tag(self, tag: str) -> None:
        lowered = tag.lower()
        if lowered == _OPEN and not self._started:
            self._thinking = True
        elif lowered == _CLOSE and self._thinking:
            self._thinking = False
        elif lowered == _CLOSE and not self._saw_tag:
            # Some chat templates put the opening tag in the prompt.
            self._parts.clear()
            self._started, self._restorer = False, Restorer(self._masks, self._asked)
            self._on_update(DraftUpdate("", restart=True))
        else:
            self._take_text(tag)
        self._saw_tag = True

    def _take_text(self, text: str) -> None:
        if not self._started:
            text = text.lstrip()
        if text and not self._thinking:
            self._started = True
            self._show(self._restorer.feed(text))

    def _show(self, text: str) -> None:
        if text:
            self._parts.append(text)
            self._on_update(DraftUpdate(text))


def reply_to(outbound: Outbound, on_update: Callable[[DraftUpdate], None]) -> Reply:
    turns: tuple[Outbound | Disclosure, ...] = (outbound, *outbound.earlier)
    asked = [text for turn in turns for text in (turn.request, turn.material)]
    samples = "\n".join(f"{i.request}\n{i.text}" for i in outbound.items if i.is_sample)
    given = "\n".join([*asked, *(turn.latest for turn in outbound.earlier)])
    # The only name with a placeholder in a sample is the user's own, which is meant to come back.
    from_samples = [
        mask
        for mask in outbound.masks
        if mask.kind is not FindingKind.NAME and mask.placeholder in samples
        if mask.text not in given
    ]
    person = outbound.addressee.person
    greeting = person.greeting if person and outbound.ending and not outbound.earlier else ""
    return Reply(outbound.masks, on_update, asked, from_samples, outbound.ending, greeting)
