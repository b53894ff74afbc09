"""Put a Preview together: choose, reword, mask, defuse, render."""

from dataclasses import replace

from aum_core.compose import masking
from aum_core.compose.payload import Context, choose, label_of
from aum_core.compose.render import body_for, defused
from aum_core.compose.rules import block_on
from aum_core.domain import limits
from aum_core.domain.disclosures import Exposure
from aum_core.domain.outbound import Brief, Finding, Item, Novelty, Outbound, Preview, Reason
from aum_core.domain.profile import Entry, Field
from aum_core.domain.tasks import Route
from aum_core.domain.text import checked_text


def compose(brief: Brief, context: Context, route: Route) -> Preview:
    payload = choose(brief, context)
    items = [_item(entry, reason, brief) for entry, reason in payload.chosen]
    # The request goes last, so that the items' placeholders are the same from one to the next.
    texts = [text for item in items for text in (item.request, item.text)] + [brief.request]
    findings, masked = _find_details(texts, items, context)
    masks = findings if brief.mask else ()
    *worded, request = map(defused, masked if masks else texts)
    sent = tuple(
        replace(
            item, request=asked, text=text, novelty=_novelty(item, asked, text, context.exposure)
        )
        for item, asked, text in zip(items, worded[::2], worded[1::2], strict=True)
    )
    outbound = Outbound(
        destination=context.destination,
        request=brief.request,
        task=context.task,
        k=context.settings.k,
        items=sent,
        body=body_for(context.destination, context.task, request, sent, bool(masks)),
        masks=masks,
    )
    return Preview(
        outbound, route, payload.alternatives, findings, payload.notes, context.profile.size
    )


def _item(entry: Entry, reason: Reason, brief: Brief) -> Item:
    if isinstance(entry, Field):
        stored, request, limit = entry.value, "", limits.FIELD_CHARS
    else:
        stored, request, limit = entry.text, entry.request, limits.SAMPLE_CHARS
    text = stored
    if entry.key in brief.edits:
        text = checked_text(brief.edits[entry.key], f"“{label_of(entry)}”", limit)
    return Item(entry, label_of(entry), text, request, reason, Novelty.FIRST_TIME, text != stored)


def _find_details(
    texts: list[str], items: list[Item], context: Context
) -> tuple[tuple[Finding, ...], list[str]]:
    if context.destination.local:
        return (), texts
    going = {item.key for item in items}
    withheld = [
        field.value
        for field in context.profile.filled
        if field.key not in going and block_on(field, context.destination)
    ]
    return masking.find(texts, context.settings.names, withheld)


def _novelty(item: Item, request: str, text: str, exposure: Exposure) -> Novelty:
    known = next((exposed for exposed in exposure.items if exposed.key == item.key), None)
    if known is None:
        return Novelty.FIRST_TIME
    # A wording whose text was deleted from the log might have been this one.
    same = any(w.text == "" or (w.text, w.request) == (text, request) for w in known.wordings)
    return Novelty.KNOWN if same else Novelty.NEW_WORDING
