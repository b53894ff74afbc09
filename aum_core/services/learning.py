"""Learning from the user's own writing. Nothing is stored until the user accepts it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from aum_core.domain import limits
from aum_core.domain.coaching import WritingReport
from aum_core.domain.learning import Habits, MemoryLine, SampleOffer, Suggestion
from aum_core.domain.mailboxes import SentMailFound
from aum_core.domain.profile import Origin
from aum_core.domain.subjects import Subject
from aum_core.domain.text import checked_text
from aum_core.domain.work import Cancellation, OnProgress, ignore
from aum_core.domain.writing import Author, OwnText, Tally
from aum_core.exchange import names
from aum_core.services.models import Models
from aum_core.services.profile import ProfileService
from aum_core.vault.stores import Stores

Writing = Sequence[Path] | str
"""Files and folders, or pasted text."""
_Reader = Callable[[Tally], Iterable[OwnText]]


def authors(
    writing: Writing, on_progress: OnProgress = ignore, cancellation: Cancellation | None = None
) -> list[Author]:
    """Who wrote in it, likeliest owner first. With more than one, ask the user who they are."""
    from aum_core import sources

    if isinstance(writing, str):
        return sources.pasted_authors(writing)
    return sources.authors(writing, on_progress, cancellation or Cancellation())


def sent_mail_on_this_computer() -> SentMailFound:
    """Thunderbird's and Apple Mail's folders of sent mail. Call it only when the user asks."""
    from aum_core.sources.mail_programs import sent_mail

    return sent_mail(Path.home())


def study_writing(
    writing: Writing,
    me: Collection[str],
    on_progress: OnProgress = ignore,
    cancellation: Cancellation | None = None,
    *,
    keep_texts: bool = False,
    drafts: Collection[int] = (),
    models: Models | None = None,
) -> WritingReport:
    """Read and measure, with no vault. `drafts` are the hashes of texts to pass over."""

    def is_draft(text: str) -> bool:
        return bool(drafts) and hash(" ".join(text.split())) in drafts

    read = _reader(writing, me, on_progress, cancellation)
    return _study(read, keep_texts, is_draft, ignore, models)


def _reader(
    writing: Writing,
    me: Collection[str],
    on_progress: OnProgress,
    cancellation: Cancellation | None,
) -> _Reader:
    from aum_core import sources

    if isinstance(writing, str):
        return partial(sources.pasted_texts, writing, me)
    stop = cancellation or Cancellation()
    return lambda tally: sources.own_texts(writing, me, tally, on_progress, stop)


def _study(
    read: _Reader,
    keep_texts: bool,
    is_draft: Callable[[str], bool],
    on_text: Callable[[OwnText], None],
    models: Models | None,
) -> WritingReport:
    from aum_core.learning import habits

    tally, kept = Tally(), list[OwnText]()

    def own(texts: Iterable[OwnText]) -> Iterator[OwnText]:
        for text in texts:
            if is_draft(text.text):
                tally.used[text.source] -= 1
                tally.skipped["a draft that a writer made for you"] += 1
                continue
            if keep_texts:
                kept.append(text)
            on_text(text)
            yield text

    models = models or Models()
    study = habits.study(own(read(tally)), models._finder(), models._subjects())
    return WritingReport(study, tally, tuple(kept))


lesson_from = study_writing
"""Another name for `study_writing`, kept for the programs that use it."""


def with_stand_ins(offer: SampleOffer) -> SampleOffer:
    """Replace the marked names and numbers with invented ones."""
    from aum_core.learning import offers

    return offers.with_stand_ins(offer)


class LearningService:
    """Studies the user's writing, and stores the proposals that they accept."""

    def __init__(self, stores: Stores, profile: ProfileService, models: Models) -> None:
        self._stores = stores
        self._profile = profile
        self._models = models

    def study(
        self,
        writing: Writing,
        me: Collection[str],
        on_progress: OnProgress = ignore,
        cancellation: Cancellation | None = None,
        *,
        keep_texts: bool = False,
    ) -> WritingReport:
        """Like `study_writing`, less what the model already holds and what a writer drafted."""
        return self._study(_reader(writing, me, on_progress, cancellation), keep_texts, ignore)

    def _study(
        self, read: _Reader, keep_texts: bool, on_text: Callable[[OwnText], None]
    ) -> WritingReport:
        """For `LibraryService`, which is handed each text as it is read."""
        from aum_core.style.endings import unsigned
        from aum_core.style.fingerprints import TELLING_WORDS, fingerprint

        drafts = {fingerprint(unsigned(*draft)) for draft in self._stores.log.drafts()}
        drafts.update(self._stores.corrections.pasted_fingerprints())

        def is_draft(text: str) -> bool:
            telling = drafts and len(text.split()) >= TELLING_WORDS
            return bool(telling) and fingerprint(text) in drafts

        learned = _study(read, keep_texts, is_draft, on_text, self._models)
        profile, study = self._profile.load(), learned.study
        values = profile.answers
        have = {sample.text for sample in profile.samples}
        new = replace(
            study,
            suggestions=tuple(s for s in study.suggestions if values[s.field] != s.value),
            offers=tuple(o for o in study.offers if not have & {o.text, with_stand_ins(o).text}),
        )
        return replace(learned, study=new)

    def accept(self, suggestion: Suggestion) -> None:
        """To edit it first, pass it with another `value`."""
        self._profile.set_field(
            suggestion.field, suggestion.value, origin=Origin.WRITING, evidence=suggestion.evidence
        )

    def accept_offer(self, offer: SampleOffer) -> None:
        with self._stores.transaction():
            if all(sample.text != offer.text.strip() for sample in self._profile.load().samples):
                self._profile.add_sample(offer.task, offer.request, offer.text)

    def subjects_in(self, request: str, text: str) -> tuple[Subject, ...]:
        """The sensitive subjects for which an offer, edited to this, would stay on this device."""
        return self._profile.subjects_in(request, text)

    def habits(self) -> Habits | None:
        text = self._stores.learning.habits()
        return Habits.from_json(text) if text else None

    def keep_habits(self, habits: Habits | None) -> None:
        """Keep these counts for the voice check, in place of any others. They are never sent."""
        self._stores.learning.set_habits(habits.to_json() if habits else None)

    def match_memory(self, text: str) -> list[MemoryLine]:
        """Match another assistant's memory list to fields, less the lines already in the model."""
        from aum_core.learning import memory

        text = checked_text(text, "The pasted text", limits.REQUEST_CHARS)
        values = [field.value for field in self._profile.load().filled]
        lines = memory.match_memory(text, self._models._reader().embedder)
        return [line for line in lines if not any(line.text in value for value in values)]

    def accept_memory(self, field: str, line: str) -> None:
        """Added after what the field already says, since several lines may belong to one field."""
        line = checked_text(line, "The line", limits.FIELD_CHARS)
        self._profile.add_to_field(names.field_called(field), line, Origin.MEMORY)
