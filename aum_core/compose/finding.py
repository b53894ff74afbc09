"""Find every mention of a private detail in the passages of one request."""

from collections import defaultdict
from collections.abc import Sequence

from aum_core.compose import topic
from aum_core.compose.context import Context
from aum_core.compose.conversation import Conversation, draft_as_sent
from aum_core.details.repeats import Repeats
from aum_core.details.screen import Screen, Search
from aum_core.domain.details import FindingKind, Span
from aum_core.domain.passages import Part, Passage
from aum_core.domain.tasks import TaskType
from aum_core.domain.work import Cancellation

# A trip cannot be planned, nor a story set, in [PLACE_1].
_ABOUT_PLACES = (TaskType.PLANNING_DECISION, TaskType.CREATIVE)


def folded(detail: str) -> str:
    """The form in which two mentions of a detail are compared."""
    return " ".join(detail.split()).casefold()


class RequestSearch:
    """The search for details in one request, with the names and withheld fields in force for it."""

    def __init__(
        self,
        passages: Sequence[Passage],
        conversation: Conversation,
        context: Context,
        screen: Screen,
        cancellation: Cancellation,
    ) -> None:
        self._passages = passages
        self._conversation = conversation
        self._context = context
        self._screen = screen
        self._cancellation = cancellation
        self._hidden = {folded(detail.text) for detail in conversation.hidden}
        self._names = context.settings.names + context.names
        going = {passage.key for passage in passages}
        withheld = context.candidates.withheld
        self._withheld = tuple(text for key, text in withheld.items() if key not in going)

    def spans(self) -> list[Sequence[Span]]:
        """For each passage, in order.

        A detail that is found in the conversation is looked for again in every passage. One that
        is found in an item is looked for in that item, and in the drafts, which may repeat it.
        """
        found = [self._first_found(passage) for passage in self._passages]
        details: defaultdict[str, list[tuple[FindingKind, str]]] = defaultdict(list)
        details[""] += [(detail.kind, detail.text) for detail in self._conversation.hidden]
        for passage, spans in zip(self._passages, found, strict=True):
            details[passage.key] += [(s.kind, passage.text[s.start : s.end]) for s in spans]
        repeats = {key: Repeats(listed) for key, listed in details.items()}
        for index, passage in enumerate(self._passages):
            for key in repeats if passage.part is Part.DRAFT else dict.fromkeys((passage.key, "")):
                found[index] = repeats[key].added_to(found[index], passage.text)
        return found

    def topic(self) -> set[str]:
        """The details, folded, that the request is about. None that an earlier turn hid."""
        task = self._context.task
        if not (task.is_question or task in _ABOUT_PLACES):
            return set()
        topic_of = topic.of_question if task.is_question else topic.of_plan
        names = (name for asked in self._context.with_topic for name in topic_of(asked, self._find))
        # “Napoleon Bonaparte” may come up again as “Napoleon”.
        return {
            part for name in map(folded, names) for part in (name, *name.split())
        } - self._hidden

    def _first_found(self, passage: Passage) -> Sequence[Span]:
        """What a provider wrote itself is no secret from it, apart from what AUM put back."""
        spans = self._find(passage.text)
        if passage.part is not Part.DRAFT or not spans:
            return spans
        provider = self._context.candidates.destination.recipient
        own = [
            entry.draft
            for entry in self._conversation.earlier
            if entry.recipient == provider and draft_as_sent(entry) == passage.text
        ]
        return [
            span
            for span in spans
            if folded(text := passage.text[span.start : span.end]) in self._hidden
            or span.kind.is_secret
            or not any(text in draft for draft in own)
        ]

    def _find(self, text: str, keep_public: bool = False) -> Sequence[Span]:
        search = Search(text, self._names, self._withheld, keep_public)
        return self._screen.find(search, self._cancellation)
