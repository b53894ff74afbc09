"""Gather from the vault what a draft is checked against."""

from collections.abc import Sequence
from dataclasses import replace

from aum_core.compose.render import messages_in
from aum_core.domain.cards import is_card_key
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.learning import Habits, Remark, RemarkKind
from aum_core.domain.tasks import Form, TaskType
from aum_core.language.detection import may_be_in
from aum_core.services.models import Models
from aum_core.style import voice_check
from aum_core.style.addressing import talk_about_reader
from aum_core.style.facts import copied_sentences
from aum_core.style.mismatches import ENOUGH_TEXTS
from aum_core.style.omissions import Asked, omissions
from aum_core.style.reader import Reader
from aum_core.vault.stores import Stores

_LATEST_TO_PERSON = 20
# Here a request's numbers and names mostly say what to write, and need not stand in the text.
_FREELY_WRITTEN = (TaskType.CREATIVE, TaskType.PLANNING_DECISION, TaskType.EXPLANATORY)


def remarks_on(draft: str, entry: Disclosure, stores: Stores, models: Models) -> list[Remark]:
    with stores.transaction(write=False):
        # The habits over all the user's writing serve for an audience that has none.
        overall = Habits.from_json(kept) if (kept := stores.learning.habits()) else None
        chain, profile = stores.log.chain(entry.id), stores.profile.load()
        reader, habits = _reader(chain[-1], stores)
        card = stores.cards.of(chain[-1].audience)
    asked = "\n".join(f"{turn.request}\n{turn.material}" for turn in chain)
    # Samples of this kind show the right habits. Those that were sent might have been copied.
    sent = {item.key for turn in chain for item in turn.items}
    samples = [s for s in profile.samples if s.key in sent or (s.task is entry.task and not habits)]
    if card and not may_be_in(card.language, draft):
        # Habits in one language say little of a draft in another.
        reader, habits, overall = replace(reader, knows_manners=False, rules=()), None, None
    finder = models._finder()
    remarks = voice_check.check(
        draft, asked, habits or overall, samples, profile.filled, finder, reader
    )
    if cards := [item.text for turn in chain for item in turn.items if is_card_key(item.key)]:
        remarks += copied_sentences(draft, asked, (m for card in cards for m in messages_in(card)))
    if entry.task not in _FREELY_WRITTEN or chain[0].form is Form.REWRITE:
        remarks += omissions(draft, _asked(chain), reader, finder)
    if entry.task is TaskType.COMMUNICATION:
        remarks += talk_about_reader(draft, chain[0].request, reader)
    # A story is meant to invent its names and numbers.
    inventing = entry.task is TaskType.CREATIVE
    return voice_check.in_order(
        r for r in remarks if not (inventing and r.kind is RemarkKind.INVENTED)
    )


def _reader(entry: Disclosure, stores: Stores) -> tuple[Reader, Habits | None]:
    """Who the draft is for, and their audience's habits if enough messages show any."""
    card = stores.cards.of(entry.audience)
    habits = stores.cards.counts(card.id) if card else None
    if habits and all(counts.texts < ENOUGH_TEXTS for counts in habits.registers.values()):
        habits = None
    person = stores.people.find(entry.person) if entry.person else None
    # How the user greets them says nothing about a draft in another audience's voice.
    own_voice = person and person.audience in ("", entry.audience)
    latest = stores.library.latest_to(person.id, _LATEST_TO_PERSON) if person else []
    reader = Reader(
        voice=entry.audience if habits else "",
        person=person,
        knows_manners=bool(own_voice and person and person.ending and entry.ending),
        latest=tuple(message.text for message in latest),
        rules=card.rules if card else (),
        corrections=tuple(stores.corrections.of(entry.id)),
        ending=entry.ending,
    )
    return reader, habits


def _asked(chain: Sequence[Disclosure]) -> Asked:
    first = chain[0]
    rewritten = first.material if first.form is Form.REWRITE else ""
    carried = chain[-2].latest if len(chain) > 1 else None
    return Asked(tuple(turn.request for turn in chain), rewritten, carried)
