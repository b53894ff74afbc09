"""What the window and the command line say about a provider's total and limits."""

from aum_app import detail_phrases
from aum_app.phrases import counted, day, tr
from aum_core.domain.cards import is_card_key
from aum_core.domain.destinations import Destination
from aum_core.domain.disclosures import BlindSpot, Cause, Exposure
from aum_core.services import reference

_BLIND_SPOTS = {
    Cause.RESTORE: tr(
        "This total may be too low: a backup was restored on {day}, and AUM could not learn all "
        "that had been sent since it was made."
    ),
    Cause.UPGRADE: tr(
        "Before {day}, AUM did not count details that went in the clear, or the words of a "
        "sample whose text is gone."
    ),
}


def total(exposure: Exposure) -> str:
    cards = sum(map(is_card_key, exposure.samples))
    return tr("{n} of {all} fields{cards} and {samples} ({words} of your writing)").format(
        n=len(exposure.fields),
        all=len(reference.fields()),
        cards=f", {counted(cards, 'card')}" if cards else "",
        samples=counted(len(exposure.samples) - cards, "sample"),
        words=counted(exposure.words, "word"),
    )


def details(exposure: Exposure) -> list[str]:
    """A line for each kind of detail that went in the clear."""
    return [
        f"{detail_phrases.KINDS[kind].capitalize()}: {counted(count, 'time')}"
        for kind, count in exposure.details.items()
    ]


def blind_spot(spot: BlindSpot) -> str:
    return _BLIND_SPOTS[spot.cause].format(day=day(spot.until))


def terms(to: Destination) -> list[str]:
    """A few words for each limit and choice that is in force for a writer."""
    caps = [
        counted(n, noun) for n, noun in ((to.cap, "field"), (to.word_cap, "word")) if n is not None
    ]
    facts = [tr("at most {caps}, ever").format(caps=tr(" and ").join(caps))] if caps else []
    if exceptions := len(to.allowed) + len(to.denied):
        facts.append(counted(exceptions, "exception"))
    if not to.local:
        facts.append(tr("details hidden") if to.hide_details else tr("details not hidden"))
    return facts
