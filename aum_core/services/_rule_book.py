"""An audience's corrections, and the rules that they become."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import astuple

from aum_core.compose.rules import is_withheld_anywhere
from aum_core.domain.cards import Correction, Rule
from aum_core.domain.coaching import RuleProposal
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.errors import InvalidInput, NotFound
from aum_core.language.names import name_words
from aum_core.learning import corrections, rule_proposals, screening
from aum_core.learning.rule_proposals import conflicts, covers
from aum_core.services.models import Models
from aum_core.style.endings import unsigned
from aum_core.style.parts import forms_for
from aum_core.vault.stores import Stores


class RuleBook:
    """Does the work behind `CoachingService`'s rules."""

    def __init__(self, stores: Stores, models: Models) -> None:
        self._stores = stores
        self._models = models

    def record(self, entry: Disclosure, draft: str, edited: str) -> None:
        """Only words that pass the screening are stored."""
        stores = self._stores
        card = stores.cards.of(entry.audience)
        habits = stores.cards.counts(card.id) if card else None
        person = stores.people.find(entry.person) if entry.person else None
        forms = forms_for(habits, person, card.rules if card else ())
        texts = unsigned(draft, entry.ending), unsigned(edited, entry.ending)
        # What was a private detail in the request may read as an ordinary word in the draft.
        names = [detail.text for detail in (*entry.hidden, *entry.in_clear)]
        names += [*self._names_in("\n".join(texts)), entry.ending.name if entry.ending else ""]
        found = screening.style_only(
            corrections.observe(*texts, forms),
            names,
            "\n".join(f"{turn.request}\n{turn.material}" for turn in stores.log.chain(entry.id)),
            self._withheld(),
            self._models._finder(),
            self._models._subjects(),
        )
        stores.corrections.set(entry.id, found)

    def proposals(self, audience: str, dismissed: Collection[str] = ()) -> list[RuleProposal]:
        """`dismissed` holds the `topic_of` each one that the user has declined."""
        stores = self._stores
        with stores.transaction(write=False):
            card = stores.cards.of(audience)
            drafts = stores.corrections.latest(audience, rule_proposals.RECENT_DRAFTS)
            rules = card.rules if card else ()
            ripe = rule_proposals.proposals(audience, drafts, rules)
            declined = [each.rule for each in ripe if topic_of(each) in dismissed]
            withheld = self._withheld() if ripe else []
            return [
                each
                for each in rule_proposals.proposals(audience, drafts, rules, declined)
                if self._is_still_clear(each.rule.correction, withheld)
            ]

    def accept(self, proposal: RuleProposal) -> None:
        stores, made = self._stores, proposal.rule.correction
        with stores.transaction():
            audience = stores.audiences.get(proposal.audience).name
            if all(each.rule != proposal.rule for each in self.proposals(audience)):
                raise InvalidInput("Your edits no longer call for this rule, so it was not added.")
            card = stores.cards.ensure(audience)
            kept = [rule for rule in card.rules if not conflicts(made, rule.correction)]
            stores.cards.set_rules(card.id, [*kept, proposal.rule])
            # The user has now seen all of a card that holds nothing but rules.
            if not (card.reviewed_at or card.messages or card.habits):
                stores.cards.mark_reviewed(card.id)
            stores.corrections.remove(audience, lambda c: covers(made, c) or conflicts(made, c))

    def decline(self, proposal: RuleProposal) -> None:
        made = proposal.rule.correction
        with self._stores.transaction():
            self._stores.learning.dismiss(topic_of(proposal))
            self._stores.corrections.remove(proposal.audience, lambda each: covers(made, each))

    def remove(self, audience: str, rule: Rule) -> None:
        stores = self._stores
        with stores.transaction():
            card = stores.cards.of(stores.audiences.get(audience).name)
            if card is None or rule not in card.rules:
                raise NotFound("That rule is no longer on the card.")
            stores.cards.set_rules(card.id, [each for each in card.rules if each != rule])

    def _is_still_clear(self, correction: Correction, withheld: Sequence[str]) -> bool:
        """Since it was recorded, AUM may have learned a name, or the user withheld a field."""
        words = f"{correction.before}\n{correction.after}"
        named = screening.holds_name(words, self._names_in(words))
        return not (named or screening.repeats(correction, withheld))

    def _names_in(self, text: str) -> list[str]:
        known = self._stores.people.name_words(set(name_words(text)))
        return [*sorted(known), self._stores.settings.load().own_name]

    def _withheld(self) -> list[str]:
        """Every answer, now or earlier, of each field that some writer may not have."""
        profile, denied = self._stores.profile, self._stores.providers.all_denied()
        return [
            answer
            for field in profile.load().fields
            if is_withheld_anywhere(field, denied)
            for answer in (field.value, *(old.value for old in profile.history(field.key)))
            if answer
        ]


def topic_of(proposal: RuleProposal) -> str:
    """A digest, so that the record of a refusal holds none of the user's words."""
    parts = proposal.audience, *astuple(rule_proposals.identity(proposal.rule.correction))
    return f"rule:{hashlib.blake2b(repr(parts).encode(), digest_size=16).hexdigest()}"
