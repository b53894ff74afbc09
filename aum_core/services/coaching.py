"""After a draft: check its voice, notice how the user edits it, and ask at most one question."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from aum_core import bundled
from aum_core.compose.rules import block_on
from aum_core.domain.cards import Rule, is_card_key
from aum_core.domain.coaching import Question, RuleProposal
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.errors import InvalidInput
from aum_core.domain.learning import Contradiction, Remark
from aum_core.domain.profile import Origin
from aum_core.domain.settings import Mode
from aum_core.domain.tasks import Situation
from aum_core.learning import edits
from aum_core.services._draft_check import remarks_on
from aum_core.services._rule_book import RuleBook
from aum_core.services.edited_messages import UNEDITED, EditedMessageService
from aum_core.services.models import Models
from aum_core.services.profile import ProfileService
from aum_core.vault.stores import Stores

_QUIET_PERIOD = timedelta(days=30)


class CoachingService:
    """Helps the model improve from use. It changes a field or a card only when the user agrees."""

    def __init__(self, stores: Stores, profile: ProfileService, models: Models) -> None:
        self._stores = stores
        self._profile = profile
        self._models = models
        self._rules = RuleBook(stores, models)
        self._edited = EditedMessageService(stores)

    def check(self, entry: Disclosure, draft: str) -> list[Remark]:
        """Compare `draft`, which is the entry's or the user's edit of it, with their habits."""
        if entry.task.simple:
            return []
        return remarks_on(draft, entry, self._stores, self._models)

    def note_edit(self, entry: Disclosure, edited: str, pasted: str = "") -> None:
        """Record how the user changed the draft, or else `pasted`, a website's answer.

        For an audience, the few words that were changed are kept if they give nothing away.
        Otherwise only the kinds of change are. A later edit of a draft replaces the earlier one.
        """
        draft, stores = entry.draft or pasted, self._stores
        if not draft or not edited.strip() or entry.task.simple:
            return
        if entry.audience and stores.settings.load().mode is Mode.VOICE:
            self._rules.record(entry, draft, edited)
        elif edited.strip() != draft:
            stores.learning.set_edit(entry.id, edits.observe(draft, edited))

    def proposal(self, entry: Disclosure) -> RuleProposal | None:
        """A rule for the entry's audience, once two drafts have had the same correction."""
        audience = self._stores.log.get(entry.id).audience
        return next(iter(self._rules.proposals(audience, self._dismissed())), None)

    def accept(self, proposal: RuleProposal) -> None:
        """Put the rule on its audience's card, which is made if there is none."""
        self._rules.accept(proposal)

    def decline(self, proposal: RuleProposal) -> None:
        """It is not proposed again for 30 days, and then only on new evidence."""
        self._rules.decline(proposal)

    def remove_rule(self, audience: str, rule: Rule) -> None:
        """Take a rule off an audience's card."""
        self._rules.remove(audience, rule)

    def keep_as_sample(self, entry: Disclosure, request: str, edited: str, pasted: str = "") -> int:
        if not self._edited.is_own(entry, edited, pasted=pasted):
            raise InvalidInput(UNEDITED)
        return self._profile.add_sample(entry.task, request, edited)

    def question(self, entry: Disclosure) -> Question | None:
        """The question that would have helped this draft most, unless it was lately dismissed."""
        dismissed = self._dismissed()
        return next((q for q in self._questions(entry) if _topic(q) not in dismissed), None)

    def dismiss(self, question: Question) -> None:
        self._stores.learning.dismiss(_topic(question))

    def adopt(self, contradiction: Contradiction, value: str) -> None:
        """Change the field to agree with how the user edits."""
        with self._stores.transaction():
            self._profile.set_field(
                contradiction.field, value, origin=Origin.EDITS, evidence=contradiction.evidence
            )
            self._settle(contradiction)

    def log_contradiction(self, contradiction: Contradiction) -> None:
        """Leave the field as it is, and note the difference in the contradiction log."""
        label = bundled.fields()[contradiction.field].label
        with self._stores.transaction():
            line = f"My edits differ from “{label}”: {contradiction.value}"
            self._profile.add_to_field("contradiction_log", line, Origin.EDITS)
            self._settle(contradiction)

    def _dismissed(self) -> set[str]:
        return self._stores.learning.dismissed_since(datetime.now(UTC) - _QUIET_PERIOD)

    def _settle(self, contradiction: Contradiction) -> None:
        """Make sure that the same edits do not raise this question again."""
        for entry, kinds in self._stores.learning.edits(edits.RECENT_EDITS).items():
            self._stores.learning.set_edit(entry, kinds - {contradiction.kind})

    def _questions(self, entry: Disclosure) -> Iterator[Question]:
        if entry.task.simple:
            return
        profile = self._profile.load()
        recent = list(self._stores.learning.edits(edits.RECENT_EDITS).values())
        yield from edits.contradictions(recent, profile.answers)
        had_card = any(is_card_key(item.key) for item in entry.items)
        if had_card or self._stores.settings.load().mode is not Mode.VOICE:
            return
        if all(sample.task is not entry.task for sample in profile.samples):
            yield from self._profile.unanswered_situations(entry.task)[:1]
        prior = bundled.tasks()[entry.task].prior
        to = self._stores.destinations.find(entry.destination)
        empty = [field for field in profile.fields if field.key in prior and not field.value]
        for field in sorted(empty, key=lambda field: -prior[field.key]):
            if to is None or not block_on(field, to):
                yield field.spec


def _topic(question: Question) -> str:
    if isinstance(question, Contradiction):
        return f"edits:{question.kind}"
    return f"task:{question.task}" if isinstance(question, Situation) else question.name
