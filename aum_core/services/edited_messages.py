"""Tell the user's own message from a writer's draft, and keep it in the library if they ask."""

from datetime import UTC, datetime

from aum_core.domain import limits
from aum_core.domain.disclosures import Disclosure, Outcome
from aum_core.domain.errors import InvalidInput, LimitExceeded
from aum_core.domain.learning import Register
from aum_core.domain.people import Person
from aum_core.domain.tasks import TaskType
from aum_core.domain.text import checked_text
from aum_core.domain.writing import Correspondent, OwnText, Source
from aum_core.sources.pasted import trim
from aum_core.style.endings import unsigned
from aum_core.style.fingerprints import fingerprint
from aum_core.style.parts import parts_of, without_signature
from aum_core.vault.correction_store import TYPED
from aum_core.vault.database import stamp
from aum_core.vault.stores import Stores

UNEDITED = "This is still the writer's text, and AUM learns only from yours. Edit it first."


class EditedMessageService:
    """Adds a draft that the user has edited to the library. An unedited one is always refused.

    `pasted` is `Draft.pasted`: a website's answer as it was pasted in, if the caller still has it.
    """

    def __init__(self, stores: Stores) -> None:
        self._stores = stores

    def note_answer(self, entry: Disclosure, pasted: str) -> None:
        """For a copied prompt: remember its answer's fingerprint, which outlasts a lock."""
        stores = self._stores
        if entry.outcome is not Outcome.COPIED:
            return
        with stores.transaction():
            if not pasted and stores.corrections.pasted(entry.id) is not None:
                return
            # Nothing shows who wrote a text that was saved without a note, so it counts as pasted.
            answer = pasted or stores.log.get(entry.id).edited
            mark = fingerprint(unsigned(answer, entry.ending)) if answer else TYPED
            stores.corrections.set_pasted(entry.id, mark)

    def is_own(self, entry: Disclosure, text: str, *, pasted: str) -> bool:
        """Whether the user wrote or changed it. White space and their own name do not count."""
        text = unsigned(text, entry.ending)
        drafts = [entry.draft, pasted, *(turn.draft for turn in self._stores.log.chain(entry.id))]
        theirs = {parts_of(unsigned(draft, entry.ending)).wording for draft in drafts}
        if not text.strip() or parts_of(text).wording in theirs:
            return False
        if entry.outcome is not Outcome.COPIED:
            return bool(entry.draft)
        return bool(pasted) or fingerprint(text) != self._stores.corrections.pasted(entry.id)

    def can_keep(self, entry: Disclosure, text: str, *, pasted: str) -> bool:
        """Whether to offer `keep`: it is a message, the user's own, and not too long."""
        is_message = entry.task is TaskType.COMMUNICATION or entry.person is not None
        fits = len(text) <= limits.MESSAGE_CHARS
        return is_message and fits and self.is_own(entry, text, pasted=pasted)

    def keep(self, entry: Disclosure, text: str, *, pasted: str) -> bool:
        """Return whether it was added: each draft is kept once. No card changes."""
        text, stores = checked_text(text, "The message", limits.MESSAGE_CHARS), self._stores
        with stores.transaction():
            # Its person or its audience may have changed since the caller read it.
            entry = stores.log.get(entry.id)
            if entry.erased:
                raise InvalidInput("This draft has been deleted from the log, so it is not kept.")
            if not self.is_own(entry, text, pasted=pasted):
                raise InvalidInput(UNEDITED)
            if stores.library.count() >= limits.LIBRARY_MESSAGES:
                raise LimitExceeded(
                    f"The library is full: its limit is {limits.LIBRARY_MESSAGES:,} messages."
                )
            person = stores.people.find(entry.person) if entry.person else None
            addresses = person.addresses[:1] if person else ()
            message = without_signature(text, entry.ending)
            own = OwnText(
                trim(message).text,
                Source.TEXT,
                recipients=tuple(map(Correspondent, addresses)),
                sent_at=datetime.now(UTC),
                signature=entry.ending.signature if entry.ending and message != text else "",
                identity=f"draft:{entry.id}@{stamp(entry.time)}",
            )
            return stores.library.add(own, self._medium(entry, person), stamp(), entry.audience)

    def _medium(self, entry: Disclosure, person: Person | None) -> Register:
        """AUM does not see where a copy is pasted, so it takes the medium of the last message."""
        library = self._stores.library
        latest = library.latest_to(person.id, 1) if person else []
        latest = latest or library.latest_in(entry.audience, 1)
        return latest[0].medium if latest else Register.TEXT
