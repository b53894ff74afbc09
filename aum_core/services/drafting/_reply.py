"""Turn a writer's stream into the draft: the message alone, with hidden details back in."""

from collections.abc import Callable, Sequence

from aum_core.domain import limits
from aum_core.domain.details import FindingKind
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.errors import WriterError
from aum_core.domain.outbound import DraftUpdate, Finding, Outbound
from aum_core.domain.people import Ending
from aum_core.domain.placeholders import Restorer, about_strays, restored, strays
from aum_core.domain.replies import WriterReply
from aum_core.domain.text import storable
from aum_core.language.reasoning import ReasoningFilter
from aum_core.language.unwrapping import Unwrapped, start_of_message, unwrapped
from aum_core.style.addressing import without_made_up_reader
from aum_core.style.endings import greeted, signed


class Reply:
    """Reads one reply as it streams in."""

    def __init__(
        self,
        masks: Sequence[Finding],
        on_update: Callable[[DraftUpdate], None],
        asked: Sequence[str] = (),
        from_samples: Sequence[Finding] = (),
        ending: Ending | None = None,
        greeting: str = "",
        given: str | None = None,
        samples: str = "",
        readers: str | None = None,
    ) -> None:
        """`asked` holds the user's texts. `from_samples` are the masks that only samples hold.

        `given` adds their earlier drafts. Without it, the answer is taken as it is.
        `readers` is all that may name the reader. Without it, any name may be greeted.
        """
        self._ending = ending
        self._greeting = greeting
        self._masks = masks
        self._asked = asked
        self._given, self._samples = given, samples
        self._readers = readers
        self._from_samples = from_samples
        self._on_update = on_update
        self._filter = ReasoningFilter(self._take, self._restart, given or "\n".join(asked))
        self._received: list[str] = []
        self._aside: list[str] = []
        self._size = 0
        self._answer: list[str] = []
        self._shown: list[str] = []
        self._restorer = Restorer(masks, asked)
        self._past_preamble = False

    def feed(self, chunk: str) -> None:
        self._received.append(self._counted(chunk))
        self._filter.feed(self._received[-1])

    def set_aside(self, chunk: str) -> None:
        """Take what the server itself keeps apart from the answer, such as reasoning."""
        if chunk:
            self._aside.append(self._counted(chunk))

    def finish(self, complete: bool = False) -> WriterReply:
        """The reply so far, signed if it is `complete`. Call once the stream has ended."""
        self._filter.finish()
        answer = "".join(self._answer).rstrip()
        found = Unwrapped(answer)
        if self._given is not None:
            found = unwrapped(answer, self._given, self._samples)
        draft = message = self._restored(found.message)
        if self._readers is not None:
            draft = without_made_up_reader(message, self._readers)
        as_it_came = draft == message
        if complete:
            draft = signed(greeted(draft, self._greeting), self._ending)
        shown = "".join(self._shown)
        if draft != shown.rstrip():
            adds = draft.startswith(shown)
            self._on_update(DraftUpdate(draft[len(shown) :] if adds else draft, restart=not adds))
        self._shown = [draft]
        whole = "\n\n".join(filter(None, ["".join(self._aside), "".join(self._received)]))
        if as_it_came and whole.strip() == found.message:
            # Nothing was set aside, so the log need not keep it twice.
            return WriterReply(draft, draft)
        return WriterReply(self._restored(whole.strip()), draft, self._restored(found.subject))

    def warning(self) -> str:
        """Points out what is wrong with the placeholders. Call after `finish`."""
        if not self._masks:
            return ""
        draft = "".join(self._shown)
        copied = [
            f"“{detail.text}” is from one of your samples, not from your request."
            for detail in self._from_samples
            if detail.text in draft
        ]
        return " ".join([about_strays(strays(draft, self._asked)), *copied]).strip()

    def _counted(self, chunk: str) -> str:
        chunk = storable(chunk)
        self._size += len(chunk.encode())
        if self._size > limits.REPLY_BYTES:
            raise WriterError(
                f"The reply passed the limit of {limits.REPLY_BYTES // 1_000_000} MB, so AUM "
                "stopped reading."
            )
        return chunk

    def _restored(self, text: str) -> str:
        return restored(text, self._masks, self._asked)

    def _restart(self) -> None:
        self._answer, self._shown, self._past_preamble = [], [], False
        self._restorer = Restorer(self._masks, self._asked)
        self._on_update(DraftUpdate("", restart=True))

    def _take(self, text: str) -> None:
        self._answer.append(text)
        if self._given is not None and not self._past_preamble:
            if (start := start_of_message("".join(self._answer), self._given)) is None:
                return
            text, self._past_preamble = start, True
        if text := self._restorer.feed(text):
            self._shown.append(text)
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
    own = None if outbound.task.simple else given
    # Someone whom the user knows may go by a name that only their samples show.
    to_stranger = outbound.destination.local and outbound.ending and not person
    readers = f"{given}\n{outbound.addressee.name}" if to_stranger else None
    ending = outbound.ending
    return Reply(
        outbound.masks, on_update, asked, from_samples, ending, greeting, own, samples, readers
    )
