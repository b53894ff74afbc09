"""Put a Preview together: choose the items, reword them, hide details, and render the body."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aum_core import bundled
from aum_core.compose.candidates import Candidates
from aum_core.compose.closest import closest_messages
from aum_core.compose.context import Context
from aum_core.compose.conversation import Conversation, Turn
from aum_core.compose.hiding import Hiding, hide, is_hiding
from aum_core.compose.payload import choose
from aum_core.compose.render import Manners, body_for, card_text, defused
from aum_core.compose.voice import habits_of, may_tell_of
from aum_core.details.screen import Screen
from aum_core.domain import limits
from aum_core.domain.cards import Card
from aum_core.domain.destinations import Kind
from aum_core.domain.errors import InvalidInput
from aum_core.domain.origins import PreviewOrigin
from aum_core.domain.outbound import Brief, Item, Novelty, Outbound, Preview, Reason
from aum_core.domain.passages import Part, Passage
from aum_core.domain.profile import Field, Sample
from aum_core.domain.tasks import Route
from aum_core.domain.text import checked_text, storable
from aum_core.domain.work import Cancellation

_REDUCED = (
    "Protection is reduced: the model that finds private details is missing, so many names, "
    "places and conditions will go unnoticed. Download it in the window, or run `aum setup`."
)
_CARD_REDUCED = (
    "Protection is reduced: this card was made without the model that finds private details, so "
    "real names may stand on it. Refresh it once the model is here."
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
    items, cards = list[Item](), list[Item]()
    for entry, reason in payload.chosen:
        if isinstance(entry, Card):
            cards.append(_card_item(entry, reason, conversation, context))
        else:
            items.append(_item(entry, reason, brief))
    manners = replace(_manners(context) if cards else Manners(), reader=context.voice.reader)
    turns = list(conversation.turns)
    if candidates.destination.kind is Kind.ASSISTANT:
        # These came from the assistant, so they do not go back to it.
        turns, manners = [], replace(manners, reader="")
    # A card has its stand-ins already, so it is not among the passages.
    hiding = Hiding(tuple(_passages(items, turns, manners)))
    if screen:
        hiding = hide(hiding.passages, conversation, context, screen, cancellation)
    worded = (defused(passage.as_sent) for passage in hiding.passages)
    sent = (*cards, *(_as_sent(item, next(worded), next(worded), candidates) for item in items))
    turns = [Turn(next(worded), t.form, next(worded), next(worded)) for t in turns]
    reader, greeting, sign_off = worded
    languages, card = context.languages, context.voice.card if cards else None
    manners = replace(
        manners,
        greeting=manners.greeting and greeting,
        sign_off=manners.sign_off and sign_off,
        reader=reader,
        language=languages.to_tell(card),
    )
    last, masked = conversation.turns[-1], bool(hiding.masks)
    name = context.voice.addressee.name
    # The voice check, which ranks the drafts, has nothing to say of the answer to a question.
    ranked = candidates.destination.local and not (context.task.is_question or brief.one_draft)
    outbound = Outbound(
        destination=candidates.destination,
        request=last.request,
        task=context.task,
        k=context.settings.k,
        items=sent,
        body=body_for(candidates.destination, context.task, turns, sent, masked, manners, name),
        masks=hiding.masks,
        form=last.form,
        material=last.material,
        earlier=conversation.earlier,
        in_clear=hiding.in_clear,
        kept_hidden=conversation.hidden,
        hiding=is_hiding(conversation, candidates.destination),
        addressee=context.voice.addressee,
        ending=context.voice.ending,
        origin=PreviewOrigin(brief.origin),
        caller=storable(brief.caller.name) if brief.caller else "",
        language=languages.draft,
        most_drafts=limits.LOCAL_DRAFTS if ranked else 1,
    )
    reduced = screen is not None and screen.finder.reduced
    notes = conversation.notes + context.voice.notes + payload.notes + (_REDUCED,) * reduced
    if screen:
        notes += (_CARD_REDUCED,) * bool(card and card.protection_reduced)
        notes += languages.notes_on_privacy(card)
    trimmable = conversation.trimmable if turns else ()
    return Preview(
        outbound,
        route,
        payload.alternatives,
        hiding.findings,
        notes=notes,
        model_size=candidates.size,
        passages=tuple(passage for passage in hiding.passages if passage.text),
        protection_reduced=reduced,
        trimmable=trimmable,
        left_out=() if brief.whole_material else trimmable,
    )


def _passages(items: Sequence[Item], turns: Sequence[Turn], manners: Manners) -> Iterator[Passage]:
    """The items go first, so that their placeholders are the same from one request to the next."""
    for item in items:
        yield Passage(Part.SAMPLE_REQUEST, item.request, item.key)
        yield Passage(Part.ITEM, item.text, item.key)
    for turn in turns:
        yield Passage(Part.REQUEST, turn.request)
        yield Passage(Part.MATERIAL, turn.material)
        yield Passage(Part.DRAFT, turn.draft)
    yield Passage(Part.READER, manners.reader)
    yield Passage(Part.GREETING, manners.greeting or "")
    yield Passage(Part.SIGN_OFF, manners.sign_off or "")


def _manners(context: Context) -> Manners:
    """For someone new, the card's habits say how to begin and end."""
    voice, candidates = context.voice, context.candidates
    if voice.ending is None or voice.ending.only_after_sign_off:
        return Manners()
    personal = voice.greeting is not None
    return Manners(
        voice.greeting if may_tell_of("greetings", candidates) else None,
        voice.ending.sign_off if personal and may_tell_of("sign_offs", candidates) else None,
        unsigned=candidates.destination.kind is not Kind.ASSISTANT,
    )


def _card_item(card: Card, reason: Reason, conversation: Conversation, context: Context) -> Item:
    label, candidates = bundled.label_of(card), context.candidates
    if card.key in conversation.brief.edits:
        raise InvalidInput(f"{label} cannot be reworded. Strike out or swap its messages instead.")
    messages = card.messages
    if context.nearby:
        asked = f"{conversation.turns[0].request}\n{conversation.turns[0].material}"
        messages = closest_messages(context.nearby, asked, context.voice.ending, candidates)
    messages = tuple(replace(message, text=defused(message.text)) for message in messages)
    habits = tuple(map(defused, habits_of(card, candidates)))
    rules = tuple(defused(rule.text) for rule in card.rules)
    text = card_text(habits, [message.text for message in messages], rules)
    # Nothing is news to a writer on this device.
    novelty = Novelty.KNOWN if context.nearby else _novelty(card.key, "", text, candidates)
    return Item(card, label, text, "", reason, novelty, False, messages, habits, rules)


def _item(entry: Field | Sample, reason: Reason, brief: Brief) -> Item:
    if isinstance(entry, Field):
        stored, request, limit = entry.value, "", limits.FIELD_CHARS
    else:
        stored, request, limit = entry.text, entry.request, limits.SAMPLE_CHARS
    text, label = stored, bundled.label(entry.key)
    if entry.key in brief.edits:
        text = checked_text(brief.edits[entry.key], f"“{label}”", limit)
    return Item(entry, label, text, request, reason, Novelty.FIRST_TIME, text != stored)


def _as_sent(item: Item, request: str, text: str, candidates: Candidates) -> Item:
    novelty = _novelty(item.key, request, text, candidates)
    return Item(item.source, item.label, text, request, item.reason, novelty, item.edited)


def _novelty(key: str, request: str, text: str, candidates: Candidates) -> Novelty:
    if (known := candidates.known.get(key)) is None:
        return Novelty.FIRST_TIME
    # A wording whose text was deleted from the log might have been this one.
    same = any(w.text == "" or (w.text, w.request) == (text, request) for w in known.wordings)
    return Novelty.KNOWN if same else Novelty.NEW_WORDING
