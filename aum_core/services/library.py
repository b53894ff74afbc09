"""The library of the user's own messages: importing, browsing and searching."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from aum_core.domain import limits
from aum_core.domain.coaching import WritingReport
from aum_core.domain.errors import VaultError
from aum_core.domain.learning import Register
from aum_core.domain.library import Kept, Message
from aum_core.domain.work import Cancellation, OnProgress, ignore
from aum_core.domain.writing import OwnText, Source
from aum_core.services.cards import CardService
from aum_core.services.learning import LearningService, Writing, _Reader, _reader
from aum_core.services.people import one_of, people_called
from aum_core.vault.database import stamp
from aum_core.vault.stores import Stores

# What the user typed to a chatbot was written to nobody, and is not kept.
_MEDIA = {Source.EMAIL: Register.MAIL, Source.TEXT: Register.TEXT}
_MEDIA |= {source: Register.CHAT for source in Source if source.is_chat}
_BATCH = 500


class LibraryService:
    """Keeps the user's messages. To delete one, see `ForgettingService.forget_messages`."""

    def __init__(self, stores: Stores, learning: LearningService, cards: CardService) -> None:
        self._stores = stores
        self._learning = learning
        self._cards = cards

    def add(
        self,
        writing: Writing,
        me: Collection[str],
        on_progress: OnProgress = ignore,
        cancellation: Cancellation | None = None,
        *,
        keep_texts: bool = False,
    ) -> WritingReport:
        """Keep the messages that `me` wrote, sort their readers, and make cards to review.

        If it is cancelled or fails, the library is left as it was. If the program is killed, whole
        batches stay: import again, or call `sort`.
        """
        cancellation, intake = cancellation or Cancellation(), _Intake(self._stores)
        try:
            read = _reader(writing, me, on_progress, cancellation)
            report = self._learning._study(read, keep_texts, intake.take)
            intake.flush()
            self._sort(intake.mark, on_progress, cancellation)
        except BaseException:
            with suppress(VaultError):
                self.undo(intake.mark)
            raise
        return self._with_counts(report, intake)

    def _add_fetched(
        self,
        read: _Reader,
        stored: Callable[[str], None],
        on_progress: OnProgress,
        cancellation: Cancellation,
    ) -> WritingReport:
        """For `MailboxService`. Fetching is slow, so what has come stays, however it ends.

        `stored` is given the import's mark once all that was read is in the library.
        """
        intake = _Intake(self._stores)
        report = self._learning._study(read, False, intake.take)
        intake.flush()
        stored(intake.mark)
        cancellation.check()
        self._sort(intake.mark, on_progress, cancellation)
        return self._with_counts(report, intake)

    def _with_counts(self, report: WritingReport, intake: "_Intake") -> WritingReport:
        counts = intake.counts
        kept = Kept(counts["added"], counts["known"], counts["long"], self._trim(), intake.mark)
        return replace(report, kept=kept)

    def undo(self, mark: str) -> None:
        """Take out what one import added, and any audience that it alone had filled."""
        stores = self._stores
        with stores.transaction():
            stores.mailboxes.undo(mark)
            if not (added := stores.library.added_at(mark)):
                return
            people = stores.library.people_in(added)
            filled = [a for a in stores.audiences.all() if stores.library.count(a.name)]
            stores.cards.take_off(added)
            stores.library.remove(added)
            stores.people.remove_those_without_messages()
            for audience in filled:
                card = stores.cards.of(audience.name)
                in_use = audience.items or audience.destination or (card and card.reviewed_at)
                if not (in_use or stores.library.count(audience.name)):
                    stores.audiences.remove(audience.name)
        if stores.library.count():
            self._sort_people(people, ignore, Cancellation())

    def sort(
        self, on_progress: OnProgress = ignore, cancellation: Cancellation | None = None
    ) -> None:
        """Find an audience for everyone who has none, and make the cards that are missing."""
        self._sort("", on_progress, cancellation or Cancellation())

    def needs_sorting(self) -> bool:
        """Whether `sort` has work to do, as after an import that was cut off."""
        stores = self._stores
        with stores.transaction(write=False):
            cards = {card.audience for card in stores.cards.all() if card.messages or card.ending}
            cardless = (a.name for a in stores.audiences.all() if a.name not in cards)
            return stores.library.has_unsorted() or any(map(stores.library.count, cardless))

    def count(self) -> int:
        return self._stores.library.count()

    def page(
        self,
        search: str = "",
        *,
        person: str = "",
        audience: str = "",
        after: Message | None = None,
        size: int = 100,
        cancellation: Cancellation | None = None,
    ) -> list[Message]:
        """Newest first. Each word of `search` must be in the text or in a recipient's name."""
        stores, words = self._stores, search.casefold().split()
        messages = stores.library.each(
            audience=audience and stores.audiences.get(audience).name,
            person=one_of(people_called(stores, person), person).id if person else None,
            after=after,
        )

        def matches(message: Message) -> bool:
            if cancellation:
                cancellation.check()
            text = " ".join([message.text, *message.to]).casefold()
            return all(word in text for word in words)

        return list(islice(filter(matches, messages), size))

    def _sort(self, mark: str, on_progress: OnProgress, cancellation: Cancellation) -> None:
        stores = self._stores
        self._sort_people(
            stores.library.people_in(stores.library.added_at(mark)), on_progress, cancellation
        )
        names = [audience.name for audience in stores.audiences.all()]
        self._cards._make_unreviewed(names, on_progress, cancellation)

    def _sort_people(
        self, changed: Collection[int], on_progress: OnProgress, cancellation: Cancellation
    ) -> None:
        # Imported late, to keep numpy off the start-up path.
        from aum_core.services._sorting import sort_people

        sort_people(self._stores, changed, on_progress, cancellation)

    def _trim(self) -> int:
        with self._stores.transaction():
            if oldest := self._stores.library.beyond(limits.LIBRARY_MESSAGES):
                self._stores.library.remove(oldest)
                self._stores.people.remove_those_without_messages()
        return len(oldest)


class _Intake:
    """Stores messages a batch at a time, so that other work on the vault goes on in between."""

    def __init__(self, stores: Stores) -> None:
        self.mark = stamp()
        self.counts: Counter[str] = Counter()
        self._stores = stores
        self._batch: list[OwnText] = []

    def take(self, own: OwnText) -> None:
        if own.source not in _MEDIA:
            return
        if len(own.text) > limits.MESSAGE_CHARS:
            self.counts["long"] += 1
            return
        self._batch.append(own)
        if len(self._batch) == _BATCH:
            self.flush()

    def flush(self) -> None:
        with self._stores.transaction():
            for own in self._batch:
                added = self._stores.library.add(own, _MEDIA[own.source], self.mark)
                self.counts["added" if added else "known"] += 1
        self._batch.clear()
