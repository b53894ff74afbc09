"""Decide what becomes of each private detail in a request."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from aum_core.compose.conversation import Conversation
from aum_core.compose.payload import Context
from aum_core.compose.sample_names import stand_ins_for
from aum_core.details.placeholders import Placeholders
from aum_core.details.screen import Repeats, Screen, Search
from aum_core.domain.destinations import Destination
from aum_core.domain.details import Finding, FindingKind, Span
from aum_core.domain.passages import Fate, Mark, Part, Passage
from aum_core.domain.tasks import Form, TaskType
from aum_core.domain.work import Cancellation

_TITLE = re.compile(r"\b(?:mrs?|ms|mx|miss|dr|prof)\.? \Z", re.IGNORECASE)
# A trip cannot be planned, nor a story set, in [PLACE_1].
_ABOUT_PLACES = (TaskType.PLANNING_DECISION, TaskType.CREATIVE)


@dataclass(frozen=True)
class Hiding:
    """A request's passages with their details marked. `Preview` and `Outbound` explain the rest."""

    passages: tuple[Passage, ...]
    findings: tuple[Finding, ...] = ()
    masks: tuple[Finding, ...] = ()
    in_clear: tuple[Finding, ...] = ()


def is_hiding(conversation: Conversation, to: Destination) -> bool | None:
    """The user's choice for this request, else the conversation's, else the provider's.

    `None` if nobody has chosen, in which case nothing is hidden.
    """
    if conversation.brief.mask is not None:
        return conversation.brief.mask
    return True if to.hide_details and not to.local else None


def hide(
    passages: Sequence[Passage],
    conversation: Conversation,
    context: Context,
    screen: Screen,
    cancellation: Cancellation,
) -> Hiding:
    """For a remote writer. With hiding off, details are marked all the same, to be pointed out."""
    found = _find(passages, conversation, context, screen, cancellation)
    to = context.candidates.destination
    mentions = [
        (span.kind, passage.text[span.start : span.end])
        for passage, spans in zip(passages, found, strict=True)
        for span in spans
    ]
    names = [text for kind, text in mentions if kind is FindingKind.NAME]
    marker = _Marker(
        Placeholders(conversation.hidden, (passage.text for passage in passages), names),
        _let_go(conversation.brief.let_go, to.let_go, names),
        bool(is_hiding(conversation, to)),
    )
    invented = stand_ins_for(passages, found)
    marked = []
    for passage, spans, stand_ins in zip(passages, found, invented, strict=True):
        marks = tuple(marker.mark(passage, span, stand_ins.get(span)) for span in spans)
        asked = passage.part in (Part.REQUEST, Part.MATERIAL)
        sensitive = tuple(screen.subjects.find(passage.text)) if asked else ()
        marked.append(replace(passage, marks=marks, sensitive=sensitive))
    return Hiding(tuple(marked), marker.findings(), marker.masks(), marker.in_clear())


def _find(
    passages: Sequence[Passage],
    conversation: Conversation,
    context: Context,
    screen: Screen,
    cancellation: Cancellation,
) -> list[Sequence[Span]]:
    going = {passage.key for passage in passages}
    withheld = tuple(text for key, text in context.candidates.withheld.items() if key not in going)
    # A message that is mistaken for a question would go with all its names.
    about_a_subject = conversation.turns[0].form is Form.WRITE and context.task_is_sure
    found: list[Sequence[Span]] = []
    for passage in passages:
        # An item is about the user, whatever the request is about.
        has_subject = about_a_subject and not passage.key
        keep_public = has_subject and context.task.is_question
        search = Search(passage.text, context.settings.names, withheld, keep_public)
        spans = screen.find(search, cancellation)
        if has_subject and context.task in _ABOUT_PLACES:
            spans = [span for span in spans if span.kind is not FindingKind.PLACE]
        found.append(spans)
    details: defaultdict[str, list[tuple[FindingKind, str]]] = defaultdict(list)
    details[""] += [(detail.kind, detail.text) for detail in conversation.hidden]
    for passage, spans in zip(passages, found, strict=True):
        details[passage.key] += [(span.kind, passage.text[span.start : span.end]) for span in spans]
    # What is private in the conversation is so everywhere. An item's details are its own.
    repeats = {key: Repeats(listed) for key, listed in details.items()}
    for index, passage in enumerate(passages):
        for key in dict.fromkeys((passage.key, "")):
            found[index] = repeats[key].added_to(found[index], passage.text)
    return found


def _folded(detail: str) -> str:
    return " ".join(detail.split()).casefold()


def _let_go(
    once: frozenset[str], always: frozenset[str], names: Sequence[str]
) -> dict[str, tuple[str, Fate]]:
    """For each detail that may go, the choice that lets it. A full name lets its parts go too."""
    chosen = {_folded(detail): (detail, Fate.LET_GO_ONCE) for detail in once}
    chosen |= {_folded(detail): (detail, Fate.LET_GO_ALWAYS) for detail in always}
    full_names = (name for name in map(_folded, names) if name in chosen)
    return {part: chosen[name] for name in full_names for part in name.split()} | chosen


class _Marker:
    """Marks the details of one request in order, and keeps a list of the different ones."""

    def __init__(
        self, placeholders: Placeholders, let_go: dict[str, tuple[str, Fate]], hiding: bool
    ) -> None:
        self._placeholders = placeholders
        self._let_go = let_go
        self._hiding = hiding
        self._found: dict[str, tuple[Finding, Fate]] = {}
        self._in_conversation: set[str] = set()
        self._sent: set[str] = set()

    def mark(self, passage: Passage, span: Span, stand_in: str | None) -> Mark:
        text = passage.text[span.start : span.end]
        detail, fate = self._let_go.get(_folded(text), (text, Fate.HIDDEN))
        if not self._hiding:
            detail, fate = text, Fate.NOT_HIDING
        if stand_in and fate is Fate.HIDDEN:
            return Mark(span.start, span.end, span.kind, detail, Fate.DISGUISED, stand_in)
        titled = _TITLE.search(passage.text, max(0, span.start - 6), span.start)
        placeholder = self._placeholders.hide(span.kind, text, titled=bool(titled))
        self._found.setdefault(placeholder, (Finding(span.kind, text, placeholder), fate))
        if not passage.key:
            self._in_conversation.add(placeholder)
        if fate is Fate.HIDDEN:
            self._sent.update(re.findall(r"\[\w+\]", placeholder))
        sent_as = text if fate.in_clear else placeholder
        return Mark(span.start, span.end, span.kind, detail, fate, sent_as)

    def masks(self) -> tuple[Finding, ...]:
        return tuple(part for part in self._placeholders.used if part.placeholder in self._sent)

    def findings(self) -> tuple[Finding, ...]:
        """Those in the items come last, as they are the same in every request."""
        found = [finding for finding, _ in self._found.values()]
        return _without_parts(
            sorted(found, key=lambda f: f.placeholder not in self._in_conversation)
        )

    def in_clear(self) -> tuple[Finding, ...]:
        return _without_parts([finding for finding, fate in self._found.values() if fate.in_clear])


def _without_parts(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """A first name or a surname is not a second detail beside the full name."""
    wholes = (parts for finding in findings if len(parts := finding.placeholder.split()) > 1)
    covered = {part for parts in wholes for part in parts}
    return tuple(finding for finding in findings if finding.placeholder not in covered)
