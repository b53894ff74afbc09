"""Put a Preview together: choose, reword, mask, defuse, render."""

from aum_core import bundled
from aum_core.compose.candidates import Candidates
from aum_core.compose.conversation import Conversation, Turn
from aum_core.compose.payload import Context, choose
from aum_core.compose.render import body_for, defused
from aum_core.details import masking
from aum_core.domain import limits
from aum_core.domain.outbound import Brief, Finding, Item, Novelty, Outbound, Preview, Reason
from aum_core.domain.profile import Entry, Field
from aum_core.domain.tasks import Route
from aum_core.domain.text import checked_text


def compose(conversation: Conversation, context: Context, route: Route) -> Preview:
    brief = conversation.brief
    candidates, payload = context.candidates, choose(brief, context)
    items = [_item(entry, reason, brief) for entry, reason in payload.chosen]
    # The items go first, so that their placeholders are the same from one request to the next.
    texts = [text for item in items for text in (item.request, item.text)]
    texts += [text for t in conversation.turns for text in (t.request, t.material, t.draft)]
    findings, masked = _find_details(texts, items, context)
    masks = findings if brief.mask else ()
    worded = map(defused, masked if masks else texts)
    sent = tuple(_as_sent(item, next(worded), next(worded), candidates) for item in items)
    turns = [Turn(next(worded), t.form, next(worded), next(worded)) for t in conversation.turns]
    last = conversation.turns[-1]
    outbound = Outbound(
        destination=candidates.destination,
        request=last.request,
        task=context.task,
        k=context.settings.k,
        items=sent,
        body=body_for(candidates.destination, context.task, turns, sent, bool(masks)),
        masks=masks,
        form=last.form,
        material=last.material,
        earlier=conversation.earlier,
    )
    notes = conversation.notes + payload.notes
    return Preview(outbound, route, payload.alternatives, findings, notes, candidates.size)


def _item(entry: Entry, reason: Reason, brief: Brief) -> Item:
    if isinstance(entry, Field):
        stored, request, limit = entry.value, "", limits.FIELD_CHARS
    else:
        stored, request, limit = entry.text, entry.request, limits.SAMPLE_CHARS
    text, label = stored, bundled.label(entry.key)
    if entry.key in brief.edits:
        text = checked_text(brief.edits[entry.key], f"“{label}”", limit)
    return Item(entry, label, text, request, reason, Novelty.FIRST_TIME, text != stored)


def _find_details(
    texts: list[str], items: list[Item], context: Context
) -> tuple[tuple[Finding, ...], list[str]]:
    if context.candidates.destination.local:
        return (), texts
    going = {item.key for item in items}
    withheld = [text for key, text in context.candidates.withheld.items() if key not in going]
    return masking.find(texts, context.settings.names, withheld)


def _as_sent(item: Item, request: str, text: str, candidates: Candidates) -> Item:
    novelty = Novelty.FIRST_TIME
    if known := candidates.known.get(item.key):
        # A wording whose text was deleted from the log might have been this one.
        same = any(w.text == "" or (w.text, w.request) == (text, request) for w in known.wordings)
        novelty = Novelty.KNOWN if same else Novelty.NEW_WORDING
    return Item(item.source, item.label, text, request, item.reason, novelty, item.edited)
