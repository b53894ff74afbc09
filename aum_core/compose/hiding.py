"""Decide what becomes of each private detail in a request."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from aum_core import bundled
from aum_core.compose.context import Context
from aum_core.compose.conversation import Conversation
from aum_core.compose.finding import RequestSearch, folded
from aum_core.compose.sample_names import stand_ins_for, with_greeting
from aum_core.details.numbering import Placeholders
from aum_core.details.screen import Screen
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.details import Finding, FindingKind, Span
from aum_core.domain.passages import Fate, Mention, Part, Passage
from aum_core.domain.quotations import holds
from aum_core.domain.work import Cancellation

_TITLE = re.compile(r"\b(?:mrs?|ms|mx|miss|dr|prof)\.? \Z", re.IGNORECASE)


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
    search = RequestSearch(passages, conversation, context, screen, cancellation)
    found, to = search.spans(), context.candidates.destination
    names = [
        passage.text[span.start : span.end]
        for passage, spans in zip(passages, found, strict=True)
        for span in spans
        if span.kind is FindingKind.NAME
    ]
    texts, person = (passage.text for passage in passages), context.voice.addressee.person
    invented = stand_ins_for(passages, found)
    topic, gap = search.topic(), ""
    if to.kind is Kind.ASSISTANT:
        topic = _told_by_caller(conversation, names)
        gap = bundled.table("prompts")["assistant"]["gap"]
        invented = with_greeting(invented, passages, found)
    marker = _Marker(
        Placeholders(conversation.hidden, texts, names, person.name if person else ""),
        _Choices(conversation, to, topic, names),
        gap,
    )
    marked = []
    for passage, spans, stand_ins in zip(passages, found, invented, strict=True):
        mentions = tuple(marker.mention(passage, span, stand_ins.get(span)) for span in spans)
        asked = passage.part in (Part.REQUEST, Part.MATERIAL)
        sensitive = tuple(screen.subjects.find(passage.text)) if asked else ()
        marked.append(replace(passage, mentions=mentions, sensitive=sensitive))
    return Hiding(tuple(marked), marker.findings(), marker.masks(), marker.in_clear())


def _told_by_caller(conversation: Conversation, names: Sequence[str]) -> set[str]:
    """Those of `names`, folded, that an assistant gave in its call, and so knows already."""
    brief = conversation.brief
    told = f"{brief.request}\n{brief.material}\n{brief.caller.addressed_to if brief.caller else ''}"
    return {folded(name) for name in names if holds(told, name)}


class _Choices:
    """All that decides a detail's fate: the user's choices, the provider's, and the topic."""

    def __init__(
        self, conversation: Conversation, to: Destination, topic: set[str], names: Sequence[str]
    ) -> None:
        brief = conversation.brief
        self._hiding = is_hiding(conversation, to)
        self._topic = topic.difference(map(folded, brief.hide))
        self._once = {" ".join(detail.split()) for detail in brief.let_go}
        self._let_go = {folded(detail): (detail, Fate.LET_GO_ONCE) for detail in brief.let_go}
        self._let_go |= {folded(detail): (detail, Fate.LET_GO_ALWAYS) for detail in to.let_go}
        # Letting "Gordon Pellew" go also lets "Gordon" go. The reverse does not hold.
        for name in self._let_go.keys() & set(map(folded, names)):
            for part in name.split():
                self._let_go.setdefault(part, self._let_go[name])

    def fate_of(self, text: str, kind: FindingKind, in_item: bool) -> tuple[str, Fate]:
        """Return `Mention.detail` and `Mention.fate`."""
        if folded(text) in self._topic and not (in_item or kind.is_secret):
            return text, Fate.SUBJECT
        if not self._hiding:
            return text, Fate.NOT_HIDING
        if kind.is_secret:
            return text, Fate.LET_GO_ONCE if " ".join(text.split()) in self._once else Fate.HIDDEN
        return self._let_go.get(folded(text), (text, Fate.HIDDEN))


class _Marker:
    """Marks the details of one request in order, and keeps a list of the different ones."""

    def __init__(self, placeholders: Placeholders, choices: _Choices, gap: str) -> None:
        """A `gap` goes in place of every placeholder, to a writer whose draft AUM never sees."""
        self._gap = gap
        self._placeholders = placeholders
        self._choices = choices
        self._found: dict[str, Finding] = {}
        self._in_clear: set[str] = set()
        self._in_conversation: set[str] = set()
        self._sent: set[str] = set()

    def mention(self, passage: Passage, span: Span, stand_in: str | None) -> Mention:
        text = passage.text[span.start : span.end]
        detail, fate = self._choices.fate_of(text, span.kind, bool(passage.key))
        if fate is Fate.SUBJECT:
            return Mention(span.start, span.end, span.kind, detail, fate, text)
        if stand_in and fate is Fate.HIDDEN:
            return Mention(span.start, span.end, span.kind, detail, Fate.DISGUISED, stand_in)
        if self._gap and fate is Fate.HIDDEN:
            return Mention(span.start, span.end, span.kind, detail, Fate.REMOVED, self._gap)
        titled = _TITLE.search(passage.text, max(0, span.start - 6), span.start)
        placeholder = self._placeholders.hide(span.kind, text, titled=bool(titled))
        self._found.setdefault(placeholder, Finding(span.kind, text, placeholder))
        if not passage.key:
            self._in_conversation.add(placeholder)
        if fate.in_clear:
            self._in_clear.add(placeholder)
        else:
            self._sent.update(placeholder.split())
        return Mention(
            span.start, span.end, span.kind, detail, fate, text if fate.in_clear else placeholder
        )

    def masks(self) -> tuple[Finding, ...]:
        return tuple(part for part in self._placeholders.used if part.placeholder in self._sent)

    def findings(self) -> tuple[Finding, ...]:
        """Those in the items come last, as they are the same in every request."""
        found = sorted(
            self._found.values(), key=lambda f: f.placeholder not in self._in_conversation
        )
        return tuple(dict.fromkeys((*_without_parts(found), *self.in_clear())))

    def in_clear(self) -> tuple[Finding, ...]:
        return _without_parts([f for f in self._found.values() if f.placeholder in self._in_clear])


def _without_parts(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """A first name or a surname is not a second detail beside the full name."""
    wholes = (parts for finding in findings if len(parts := finding.placeholder.split()) > 1)
    covered = {part for parts in wholes for part in parts}
    return tuple(finding for finding in findings if finding.placeholder not in covered)
