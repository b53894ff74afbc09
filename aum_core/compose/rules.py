"""Whether an item may go to a writer. Both the preview and the gate ask here."""

from collections.abc import Iterable, Sequence, Set

from aum_core.domain.cards import Card, is_card_key
from aum_core.domain.destinations import Destination
from aum_core.domain.disclosures import Disclosure, Exposure, OwnWriting
from aum_core.domain.outbound import Block
from aum_core.domain.profile import Entry, Field, Profile, Sharing

_STRICTEST_FIRST = (Block.NEVER, Block.DENIED, Block.DEVICE_ONLY)


def block_with_quotations(entry: Entry, profile: Profile, to: Destination) -> Block | None:
    """The strictest block on an item, on a field that it quotes, or on a card it borrows from."""
    lenders = [c for c in profile.cards if isinstance(entry, Card) and c.key == entry.lender]
    items = (entry, *lenders, *withheld_quotations(entry, profile, to))
    blocks = {block_on(item, to) for item in items}
    return next((block for block in _STRICTEST_FIRST if block in blocks), None)


def withheld_quotations(entry: Entry, profile: Profile, to: Destination) -> list[Field]:
    """The fields that a sample or a card quotes, and that may not go to this writer."""
    quoted = {field for sample, field in profile.quotations if sample == entry.key}
    return [f for f in profile.fields if f.key in quoted and block_on(f, to)] if quoted else []


def block_on(entry: Entry, destination: Destination) -> Block | None:
    """`never` outranks everything. Then comes an exception for the item, then one for its tier."""
    if entry.rule is Sharing.NEVER:
        return Block.NEVER
    subjects = (entry.key, entry.spec.tier.subject) if isinstance(entry, Field) else (entry.key,)
    for subject in subjects:
        if subject in destination.denied:
            return Block.DENIED
        if subject in destination.allowed:
            return None
    if entry.rule is Sharing.LOCAL and not destination.local:
        return Block.DEVICE_ONLY
    return None


def is_withheld_anywhere(field: Field, denied: Set[str]) -> bool:
    """`denied` is all that any provider is denied."""
    subjects = (field.key, field.spec.tier.subject)
    return field.rule is not Sharing.ANYWHERE or not denied.isdisjoint(subjects)


def room_under_cap(destination: Destination, exposure: Exposure) -> int | None:
    """How many first-time fields may still go, or `None` where there is no cap."""
    if destination.cap is None:
        return None
    return max(0, destination.cap - len(exposure.fields))


def within_word_cap(
    writings: Iterable[OwnWriting], destination: Destination, exposure: Exposure
) -> bool:
    """Whether all of these may go together. What the provider has already had costs nothing."""
    if destination.word_cap is None:
        return True
    new = sum(writing.words for writing in writings if not exposure.has(writing))
    return new <= max(0, destination.word_cap - exposure.words)


def barred_influences(
    earlier: Sequence[Disclosure], profile: Profile, destination: Destination, exposure: Exposure
) -> list[str]:
    """The items that went into these drafts and may not go to this writer now."""
    if not earlier:
        return []
    current = {field.key: field for field in profile.fields} | profile.entries
    barred = []
    for entry in earlier:
        for item in entry.items:
            # A deleted sample has no rule left, so it counts as the stricter kind.
            source = current.get(item.key)
            block: Block | None = Block.DEVICE_ONLY
            if source:
                block = block_with_quotations(source, profile, destination)
            # In place of a card, a writer on this device had real messages.
            if is_card_key(item.key) and entry.local and not destination.local:
                block = block or Block.DEVICE_ONLY
            # A draft tells its own writer nothing new about what it was allowed to have.
            excused = entry.recipient == destination.recipient and (item.allowed_once or not source)
            if block and not (block is Block.DEVICE_ONLY and excused):
                barred.append(item.key)
    unseen = {name for entry in earlier for name in entry.fields}.difference(exposure.fields)
    room = room_under_cap(destination, exposure)
    if room is not None and len(unseen) > room:
        barred += sorted(unseen)
    return list(dict.fromkeys(barred))
