"""Read each reply to one request, and put the best draft first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from aum_core.domain.disclosures import Disclosure
from aum_core.domain.errors import AumError
from aum_core.domain.learning import Remark, RemarkKind
from aum_core.domain.outbound import DraftUpdate, Outbound
from aum_core.domain.replies import WriterReply
from aum_core.domain.text import storable
from aum_core.domain.work import ignore
from aum_core.services.drafting._reply import reply_to
from aum_core.style.voice_check import UNLIKE_AS_A_WHOLE

Check = Callable[[Disclosure, str], Sequence[Remark]]

_ABOUT_FACTS = (
    RemarkKind.PRIVATE,
    RemarkKind.COPIED,
    RemarkKind.INVENTED,
    RemarkKind.MISSING,
    RemarkKind.READER,
)
# A longer reply, reasoning included, takes a minute or so on a laptop. Nobody would wait for three.
_MOST_CHARS_TO_RETRY = 2_000


@dataclass
class _Try:
    reply: WriterReply
    faults: tuple[int, int] = (0, 0)
    """How many facts are wrong, and how many remarks there are on its voice."""


class Tries:
    """The first reply is shown as it arrives. A later one takes its place only if it is better."""

    def __init__(
        self, outbound: Outbound, on_update: Callable[[DraftUpdate], None], check: Check
    ) -> None:
        self._outbound, self._on_update, self._check = outbound, on_update, check
        self._tries: list[_Try] = []
        self._reader = reply_to(outbound, on_update)

    def feed(self, chunk: str) -> None:
        self._reader.feed(chunk)

    def set_aside(self, chunk: str) -> None:
        self._reader.set_aside(chunk)

    def end(self, entry: Disclosure, complete: bool, note: str) -> None:
        reply = self._reader.finish(complete)
        if self._tries and not complete:
            reply = replace(reply, draft="", subject="")
        best = self._best()
        note = storable(f"{note} {self._reader.warning()}".strip())
        self._tries.append(new := _Try(replace(reply, note=note)))
        if complete and reply.draft and self._outbound.most_drafts > 1:
            new.faults = self._faults(entry, new)
        if best and self._best() is new:
            self._on_update(DraftUpdate(reply.draft, restart=True))

    def wants_another(self) -> bool:
        best, last = self._best(), self._tries[-1].reply
        return bool(best and any(best.faults)) and len(last.whole) <= _MOST_CHARS_TO_RETRY

    def begin_another(self) -> None:
        self._reader = reply_to(self._outbound, ignore)
        self._on_update(DraftUpdate("", trying=len(self._tries) + 1))

    def written(self, entry: Disclosure) -> Disclosure:
        shown = (self._best() or self._tries[0]).reply
        nothing_more = len(self._tries) == 1 and shown.whole == shown.draft
        replies = () if nothing_more else tuple(each.reply for each in self._tries)
        return replace(entry, draft=shown.draft, note=shown.note, replies=replies)

    def _best(self) -> _Try | None:
        usable = (each for each in self._tries if each.reply.draft)
        return min(usable, key=lambda each: each.faults, default=None)

    def _faults(self, entry: Disclosure, new: _Try) -> tuple[int, int]:
        try:
            remarks = self._check(entry, new.reply.draft)
        except AumError:
            # A vault that cannot be read must not cost the user their draft.
            return (0, 0)
        # This one is too unsure to make the user wait for another draft.
        remarks = [remark for remark in remarks if remark != UNLIKE_AS_A_WHOLE]
        on_facts = [remark.count for remark in remarks if remark.kind in _ABOUT_FACTS]
        # A note says that the draft stops early.
        return sum(on_facts) + bool(new.reply.note), len(remarks) - len(on_facts)
