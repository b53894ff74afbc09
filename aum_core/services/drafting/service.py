"""A single request: prepare, approve, send."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from aum_core.compose.conversation import Conversation, conversation_for
from aum_core.domain.cards import is_card_key
from aum_core.domain.destinations import Destination
from aum_core.domain.disclosures import Disclosure, Exposure
from aum_core.domain.errors import NotFound
from aum_core.domain.learning import Remark
from aum_core.domain.outbound import Approval, Brief, DraftUpdate, Outbound, Preview
from aum_core.domain.profile import Profile
from aum_core.domain.settings import Mode, Selector, Settings
from aum_core.domain.tasks import Form, Route, TaskType
from aum_core.domain.work import Cancellation, ignore
from aum_core.gate import Gate
from aum_core.services._draft_check import remarks_on
from aum_core.services.drafting._tries import Tries
from aum_core.services.drafting.pending import PendingPreviews
from aum_core.services.models import Models
from aum_core.vault.stores import Stores

if TYPE_CHECKING:
    from aum_core.compose.candidates import Candidates, Vector
    from aum_core.details.screen import Screen
    from aum_core.services._vectors import Vectors


class DraftingService:
    """Works out what a request would send, and sends it through the gate once approved."""

    def __init__(self, stores: Stores, gate: Gate, models: Models) -> None:
        self.pending = PendingPreviews()
        self._stores = stores
        self._gate = gate
        self._models = models
        self._closing = Cancellation()
        self._screen: Screen | None = None
        self._vectors: Vectors | None = None
        self._last_candidates: Candidates | None = None

    def warm_up(self) -> None:
        """Load what the first preview needs. Raises ModelMissing if there is no embedder."""
        self.field_vectors()
        remote = [to.name for to in self._stores.destinations.all() if not to.local]
        if remote:
            # Looking for details in the items that messages carry takes longest the first time.
            self.prepare(Brief("hello", remote[0], TaskType.COMMUNICATION))

    def field_vectors(self) -> "dict[str, Vector]":
        """The embedding of each filled field, by name, in schema order."""
        return self._embeddings().of(self._stores.profile.load().filled)

    def prepare(self, brief: Brief, cancellation: Cancellation | None = None) -> Preview:
        """Work out what would be sent. Opens no connection; the same inputs give the same body."""
        # Imported late, to keep numpy off the start-up path.
        from aum_core.compose.context import Context
        from aum_core.compose.language import languages_of
        from aum_core.compose.preview import compose
        from aum_core.compose.voice import for_caller, in_language, voice_for
        from aum_core.services.drafting._addressing import Addressing, known_names, nearby

        stores, read = self._stores, self._stores.rereader
        with stores.transaction(write=False):
            read.refresh()
            settings = _overridden(read(stores.settings.load), brief)
            profile, audiences = read(stores.profile.load), read(stores.audiences.all)
            earlier = stores.log.chain(brief.follows) if brief.follows else []
            addressee = Addressing(stores, brief, profile, audiences).addressee(earlier, settings)
            usual = [a.destination for a in audiences if a.name == addressee.audience]
            destination = read(stores.destinations.get, brief.destination or "".join(usual))
            # A writer on this device gets other messages each time, so that list is long.
            counts_cards = not destination.local or destination.word_cap is not None
            exposure = read(stores.totals.exposure, destination.recipient, cards=counts_cards)
        conversation = conversation_for(brief, earlier, profile, destination, exposure)
        opening = earlier[0] if earlier else conversation.turns[0]
        reading = self._models._reader().read(opening.request)
        route = (
            Route(earlier[-1].task, 1.0, True)
            if earlier
            else _route(reading.route, opening.form, brief)
        )
        task, guess = TaskType(brief.task or route.task), reading.route
        # A message that is mistaken for a question would go with all its names.
        trusted = brief.task or task is not guess.task or guess.sure or guess.question
        candidates = self._candidates(profile, destination, exposure)
        reader = None if task.simple else addressee.person
        languages = languages_of(conversation, reading.language, reader)
        if not (brief.audience or any(map(is_card_key, brief.pinned + brief.allowed_once))):
            addressee = in_language(addressee, languages.draft, profile.cards)
        voice = voice_for(
            addressee, audiences, candidates, settings, task, opening.form, languages.draft
        )
        if brief.caller:
            voice = for_caller(voice, brief.caller)
        local = destination.local
        context = Context(
            candidates=candidates,
            settings=settings,
            task=task,
            query=reading.vector,
            seed=opening.request,
            voice=voice,
            embed=self._embeddings().of,
            with_topic=self._with_topic(conversation, task) if trusted and not brief.caller else (),
            names=() if local else known_names(stores, conversation, voice, settings),
            nearby=nearby(stores, voice, self._models._subjects()) if local else None,
            languages=languages,
        )
        screen = None if local else self._current_screen()
        cancellation = cancellation or Cancellation()
        # Looking for details in a long text takes a while, and must not go on after a lock.
        with self._closing.interrupting(cancellation.cancel):
            return compose(conversation, context, route, screen, cancellation)

    def approve(self, outbound: Outbound, digest: str) -> Approval:
        """Call only when the user has seen the preview with this digest, and said yes."""
        return self._gate.approve(outbound, digest)

    def send(
        self,
        approval: Approval,
        on_update: Callable[[DraftUpdate], None] = ignore,
        cancellation: Cancellation | None = None,
        clipboard: Callable[[str], None] | None = None,
    ) -> Disclosure:
        """Log the request, send it, and return the log entry when the writer has finished.

        It goes once, or to a writer on this device up to `Outbound.most_drafts` times.
        A writer's failure is not raised: it is the entry's outcome and note, beside any partial
        draft. ApprovalVoid and VaultError mean that nothing was logged and nothing was sent.
        `clipboard` receives the body if the writer is the clipboard or an assistant.
        """
        tries = Tries(approval.outbound, on_update, self._remarks)
        return self._gate.send(approval, tries, cancellation or Cancellation(), clipboard)

    def choose_draft(self, entry: int, position: int) -> Disclosure:
        """Make another of the entry's `replies` its draft."""
        with self._stores.transaction():
            replies = self._stores.log.get(entry).replies
            if not (0 <= position < len(replies) and replies[position].draft):
                raise NotFound(f"Log entry {entry} has no such draft.")
            self._stores.log.take_draft(entry, replies[position])
            return self._stores.log.get(entry)

    def _remarks(self, entry: Disclosure, draft: str) -> list[Remark]:
        return remarks_on(draft, entry, self._stores, self._models)

    def _candidates(
        self, profile: Profile, destination: Destination, exposure: Exposure
    ) -> "Candidates":
        candidates = self._last_candidates
        if candidates is None or not candidates.is_of(profile, destination, exposure):
            from aum_core.compose.candidates import Candidates

            vectors = self._embeddings().of(profile.filled)
            candidates = self._last_candidates = Candidates(profile, destination, exposure, vectors)
        return candidates

    def _with_topic(self, conversation: Conversation, task: TaskType) -> tuple[str, ...]:
        """The opening request, and each follow-up to a question that is a question itself."""
        opening, *later = conversation.turns
        if opening.form is not Form.WRITE:
            return ()
        read = self._models._reader().read
        asking = (t.request for t in later if task.is_question and read(t.request).route.question)
        return (opening.request, *asking)

    def _close(self) -> None:
        """For `Session.close`: stop any preview, and let go of the user's texts."""
        self._closing.cancel()
        self.pending.withdraw_all()
        self._stores.rereader.clear()
        self._screen = self._last_candidates = self._vectors = None

    def _current_screen(self) -> "Screen":
        """Starts afresh once the finder's model has been downloaded."""
        from aum_core.details.screen import Screen

        finder, screen = self._models._finder(), self._screen
        if screen is None or screen.finder is not finder:
            screen = self._screen = Screen(finder, self._models._subjects())
        return screen

    def _embeddings(self) -> "Vectors":
        if self._vectors is None:
            from aum_core.services._vectors import Vectors

            self._vectors = Vectors(self._stores.profile, self._models._reader().embedder)
        return self._vectors


def _route(guess: Route, form: Form, brief: Brief) -> Route:
    """A reply is a message, and so is whatever has a To line.

    So is a question for a chosen person or from another program, and a rewrite unless its
    instruction clearly says otherwise.
    """
    if brief.caller and brief.caller.addressed_to.strip():
        stands = False
    elif form is Form.WRITE:
        stands = not (guess.task.simple and (brief.person.strip() or brief.caller))
    else:
        stands = form is Form.REWRITE and guess.sure and not guess.task.simple
    return guess if stands else Route(TaskType.COMMUNICATION, 1.0, True)


def _overridden(settings: Settings, brief: Brief) -> Settings:
    chosen: dict[str, Any] = {
        "k": brief.k,
        "mode": brief.mode and Mode(brief.mode),
        "selector": brief.selector and Selector(brief.selector),
    }
    given = {name: value for name, value in chosen.items() if value is not None}
    return replace(settings, **given) if given else settings
