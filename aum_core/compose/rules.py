"""Whether an item may go to a destination. Both the preview and the gate ask here."""

from aum_core.domain.destinations import Destination
from aum_core.domain.disclosures import Exposure
from aum_core.domain.outbound import Block
from aum_core.domain.profile import Entry, Field, Sharing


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


def room_under_cap(destination: Destination, exposure: Exposure) -> int | None:
    """How many first-time fields may still go, or `None` where there is no cap."""
    if destination.cap is None:
        return None
    return max(0, destination.cap - len(exposure.fields))
