"""Put a Preview together: choose the items, reword them, hide details, and render the body."""

from collections.abc import Iterator, Sequence

from aum_core import bundled
from aum_core.compose.candidates import Candidates
from aum_core.compose.conversation import Conversation, Turn
from aum_core.compose.hiding import Hiding, hide, is_hiding
from aum_core.compose.payload import Context, choose
from aum_core.compose.render import body_for, defused
from aum_core.details.screen import Screen
from aum_core.domain import limits
from aum_core.domain.outbound import Brief, Item, Novelty, Outbound, Preview, Reason
from aum_core.domain.passages import Part, Passage
from aum_core.domain.profile import Entry, Field
from aum_core.domain.tasks import Route
from aum_core.domain.text import checked_text
from aum_core.domain.work import Cancellation

_REDUCED = (
    "Protection is reduced: the model that finds private details is missing, so many names, "
    "places and conditions will go unnoticed. Download it in the window, or run `aum setup`."
)


def compose(
    conversation: Conversation,
    context: Context,
    route: Route,
    screen: Screen | None,
    cancellation: Cancellation,
) -> Preview:
    """`screen` is `None` for a writer on this device, from which nothing is hidden."""
    brief, candidates = conversation.brief, context.candidates
    payload = choose(brief, context)
    items = [_item(entry, reason, brief) for entry, reason in payload.chosen]
    hiding = Hiding(tuple(_passages(items, conversation.turns)))
    if screen:
        hiding = hide(hiding.passages, conversation, context, screen, cancellation)
    worded = (defused(passage.as_sent) for passage in hiding.passages)
    sent = tuple(_as_sent(item, next(worded), next(worded), candidates) for item in items)
    turns = [Turn(next(worded), t.form, next(worded), next(worded)) for t in conversation.turns]
    last = conversation.turns[-1]
    outbound = Outbound(
        destination=candidates.destination,
        request=last.request,
        task=context.task,
        k=context.settings.k,
        items=sent,
        body=body_for(candidates.destination, context.task, turns, sent, bool(hiding.masks)),
        masks=hiding.masks,
        form=last.form,
        material=last.material,
        earlier=conversation.earlier,
        in_clear=hiding.in_clear,
        kept_hidden=conversation.hidden,
        hiding=is_hiding(conversation, candidates.destination),
    )
    reduced = screen is not None and screen.finder.reduced
    return Preview(
        outbound,
        route,
        payload.alternatives,
        hiding.findings,
        notes=conversation.notes + payload.notes + (_REDUCED,) * reduced,
        model_size=candidates.size,
        passages=tuple(passage for passage in hiding.passages if passage.text),
        protection_reduced=reduced,
        trimmable=conversation.trimmable,
        left_out=() if brief.whole_material else conversation.trimmable,
    )


def _passages(items: Sequence[Item], turns: Sequence[Turn]) -> Iterator[Passage]:
    """The items go first, so that their placeholders are the same from one request to the next."""
    for item in items:
        yield Passage(Part.SAMPLE_REQUEST, item.request, item.key)
        yield Passage(Part.ITEM, item.text, item.key)
    for turn in turns:
        yield Passage(Part.REQUEST, turn.request)
        yield Passage(Part.MATERIAL, turn.material)
        yield Passage(Part.DRAFT, turn.draft)


def _item(entry: Entry, reason: Reason, brief: Brief) -> Item:
    if isinstance(entry, Field):
        stored, request, limit = entry.value, "", limits.FIELD_CHARS
    else:
        stored, request, limit = entry.text, entry.request, limits.SAMPLE_CHARS
    text, label = stored, bundled.label(entry.key)
    if entry.key in brief.edits:
        text = checked_text(brief.edits[entry.key], f"“{label}”", limit)
    return Item(entry, label, text, request, reason, Novelty.FIRST_TIME, text != stored)


def _as_sent(item: Item, request: str, text: str, candidates: Candidates) -> Item:
    novelty = Novelty.FIRST_TIME
    if known := candidates.known.get(item.key):
        # A wording whose text was deleted from the log might have been this one.
        same = any(w.text == "" or (w.text, w.request) == (text, request) for w in known.wordings)
        novelty = Novelty.KNOWN if same else Novelty.NEW_WORDING
    return Item(item.source, item.label, text, request, item.reason, novelty, item.edited)
