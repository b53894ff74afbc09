"""The user's side of a body: the request, pasted material, and any turns that came before."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from aum_core import bundled
from aum_core.compose.rules import barred_influences
from aum_core.domain import limits
from aum_core.domain.cards import is_card_key
from aum_core.domain.destinations import Destination
from aum_core.domain.details import Finding
from aum_core.domain.disclosures import Disclosure, Exposure
from aum_core.domain.errors import InvalidInput, LimitExceeded
from aum_core.domain.material import LeftOut
from aum_core.domain.outbound import Brief
from aum_core.domain.profile import Profile
from aum_core.domain.tasks import Form
from aum_core.domain.text import checked_text
from aum_core.sources.pasted import trim
from aum_core.style.endings import unsigned


@dataclass(frozen=True)
class Turn:
    """One thing that the user asked, and the draft that came of it."""

    request: str
    form: Form = Form.WRITE
    material: str = ""
    draft: str = ""
    """Empty in the last turn, which the writer has yet to answer."""


@dataclass(frozen=True)
class Conversation:
    """The turns that go in one body."""

    brief: Brief
    """With the choices that a follow-up inherits from the turn before it."""
    turns: tuple[Turn, ...]
    earlier: tuple[Disclosure, ...] = ()
    """The log entries whose drafts are among the turns."""
    notes: tuple[str, ...] = ()
    hidden: tuple[Finding, ...] = ()
    """The details that earlier turns hid."""
    trimmable: tuple[LeftOut, ...] = ()
    """What the pasted message holds besides the message itself."""


def conversation_for(
    brief: Brief,
    earlier: Sequence[Disclosure],
    profile: Profile,
    destination: Destination,
    exposure: Exposure,
) -> Conversation:
    """`earlier` is the chain of log entries that the brief follows, oldest first."""
    if not earlier:
        return _trimmed(_within_limit(Conversation(brief, (_opening(brief),))))
    if brief.draft.strip():
        edited = checked_text(brief.draft, "The draft", limits.REQUEST_CHARS)
        earlier = [*earlier[:-1], replace(earlier[-1], edited=edited)]
    if any(entry.erased or not entry.latest for entry in earlier):
        raise InvalidInput("That draft is no longer in the log, so it cannot be continued.")
    request = checked_text(brief.request, "The follow-up", limits.REQUEST_CHARS)
    brief, hidden = _inheriting(brief, earlier[-1], profile, destination), earlier[-1].hidden
    # Each draft goes as the user left it: words that they cut must never come back.
    turns = [
        Turn(entry.request, entry.form, entry.material, draft_as_sent(entry)) for entry in earlier
    ]
    if barred := barred_influences(earlier, profile, destination, exposure):
        # A draft can give away whatever its writer was told, in any wording.
        requests = "\n".join([*(turn.request for turn in turns), request])
        names = ", ".join(f"“{bundled.label(key)}”" for key in barred)
        if any(map(is_card_key, barred)) and earlier[0].local:
            names = "your real messages"
        note = (
            f"The earlier draft was written knowing {names}, which may not go to "
            f"{destination.name}. It is left out, and the writer starts afresh from your requests."
        )
        afresh = replace(turns[0], request=requests, draft="")
        return _within_limit(Conversation(brief, (afresh,), (), (note,), hidden))
    return _within_limit(Conversation(brief, (*turns, Turn(request)), tuple(earlier), (), hidden))


def draft_as_sent(entry: Disclosure) -> str:
    """An earlier draft as a follow-up repeats it: without what was added on the device."""
    return unsigned(entry.latest, entry.ending)


def _inheriting(brief: Brief, last: Disclosure, profile: Profile, to: Destination) -> Brief:
    """Keep hiding details, and give the same provider no new item unless the user adds it."""
    if brief.mask is None and last.hiding:
        brief = replace(brief, mask=True)
    if last.recipient != to.recipient or brief.task not in (None, last.task):
        return brief
    wanted = {*(item.key for item in last.items), *brief.pinned, *brief.allowed_once}
    if brief.person or brief.audience:
        wanted.update(card.key for card in profile.cards)
    return replace(brief, dropped=brief.dropped | (profile.entries.keys() - wanted))


def _opening(brief: Brief) -> Turn:
    form, request = Form(brief.form), brief.request
    if form is Form.REWRITE and not request.strip():
        request = bundled.table("prompts")["rewrite_default"]
    request = checked_text(request, "The request", limits.REQUEST_CHARS)
    if form is Form.WRITE:
        return Turn(request)
    return Turn(
        request, form, checked_text(brief.material, "The pasted text", limits.REQUEST_CHARS)
    )


def _trimmed(conversation: Conversation) -> Conversation:
    """A text to rewrite is the user's own, so it goes whole."""
    (turn,) = conversation.turns
    if turn.form is not Form.REPLY:
        return conversation
    message = trim(turn.material)
    if not conversation.brief.whole_material:
        turn = replace(turn, material=message.text)
    return replace(conversation, turns=(turn,), trimmable=message.left_out)


def _within_limit(conversation: Conversation) -> Conversation:
    size = sum(len(t.request) + len(t.material) + len(t.draft) for t in conversation.turns)
    if size > limits.REQUEST_CHARS:
        raise LimitExceeded(
            f"With its pasted text and earlier turns the request has {size:,} characters; the "
            f"limit is {limits.REQUEST_CHARS:,}."
        )
    return conversation
