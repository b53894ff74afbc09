"""After a draft: check its voice, notice how the user edits it, and ask at most one question."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from aum_core import bundled
from aum_core.compose.rules import block_on
from aum_core.domain.cards import Rule
from aum_core.domain.coaching import Question
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.errors import InvalidInput, NotFound
from aum_core.domain.learning import Contradiction, Remark, RemarkKind
from aum_core.domain.profile import Origin
from aum_core.domain.settings import Mode
from aum_core.domain.tasks import Situation, TaskType
from aum_core.learning import edits
from aum_core.services.learning import LearningService
from aum_core.services.models import Models
from aum_core.services.profile import ProfileService
from aum_core.style import voice_check
from aum_core.vault.stores import Stores

_QUIET_PERIOD = timedelta(days=30)


class CoachingService:
    """Helps the model improve from use. It changes a field only when the user agrees."""

    def __init__(
        self, stores: Stores, profile: ProfileService, learning: LearningService, models: Models
    ) -> None:
        self._stores = stores
        self._profile = profile
        self._learning = learning
        self._models = models

    def check(self, entry: Disclosure, draft: str) -> list[Remark]:
        """Compare `draft`, which is the entry's or the user's edit of it, with their habits."""
        if entry.task.simple:
            return []
        chain = self._stores.log.chain(entry.id)
        asked = "\n".join(f"{turn.request}\n{turn.material}" for turn in chain)
        profile = self._profile.load()
        habits = self._learning.habits()
        # Samples of this kind show the right habits. Those that were sent might have been copied.
        sent = {item.key for turn in chain for item in turn.items}
        samples = [s for s in profile.samples if s.key in sent or s.task is entry.task]
        finder = self._models._finder()
        remarks = voice_check.check(draft, asked, habits, samples, profile.filled, finder)
        # A story is meant to invent its names and numbers.
        inventing = entry.task is TaskType.CREATIVE
        return [r for r in remarks if not (inventing and r.kind is RemarkKind.INVENTED)]

    def note_edit(self, entry: Disclosure, edited: str) -> None:
        """Record the kinds of change that the user made. None of the text is kept."""
        if entry.draft and edited.strip() not in ("", entry.draft) and not entry.task.simple:
            self._stores.learning.set_edit(entry.id, edits.observe(entry.draft, edited))

    def remove_rule(self, audience: str, rule: Rule) -> None:
        """Take a rule off an audience's card."""
        stores = self._stores
        with stores.transaction():
            card = stores.cards.of(stores.audiences.get(audience).name)
            if card is None or rule not in card.rules:
                raise NotFound("That rule is no longer on the card.")
            stores.cards.set_rules(card.id, [each for each in card.rules if each != rule])

    def keep_as_sample(self, entry: Disclosure, request: str, edited: str) -> int:
        if not entry.draft or edited.split() == entry.draft.split():
            raise InvalidInput(
                "This is still the writer's text, and AUM learns only from yours. Edit it first."
            )
        return self._profile.add_sample(entry.task, request, edited)

    def question(self, entry: Disclosure) -> Question | None:
        """The question that would have helped this draft most, unless it was lately dismissed."""
        dismissed = self._stores.learning.dismissed_since(datetime.now(UTC) - _QUIET_PERIOD)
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
        if self._stores.settings.load().mode is not Mode.VOICE:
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
