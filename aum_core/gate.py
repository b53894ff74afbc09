"""The one way out: spend an approval, check the rules again, commit the log entry, then send.

Private. Any thread may call it; `send` blocks until the writer has finished.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Protocol
from weakref import WeakSet

from aum_core import diagnostics
from aum_core.compose.rules import (
    barred_influences,
    block_on,
    block_with_quotations,
    room_under_cap,
    within_word_cap,
)
from aum_core.domain import limits
from aum_core.domain.cards import Card
from aum_core.domain.destinations import Destination, Kind, ListedModel
from aum_core.domain.disclosures import Disclosure, Outcome
from aum_core.domain.errors import (
    ApprovalVoid,
    Cancelled,
    InvalidInput,
    VaultError,
    VaultLocked,
    WriterError,
)
from aum_core.domain.outbound import Approval, Block, Item, Outbound, Reason
from aum_core.domain.profile import Profile
from aum_core.domain.quotations import quotations
from aum_core.domain.text import storable
from aum_core.domain.work import Cancellation
from aum_core.transports.base import CUT_SHORT, Delivery, Stage, Transport
from aum_core.transports.gguf import Engine, Gguf
from aum_core.vault.stores import Stores

Clipboard = Callable[[str], None]

_NOTHING_WRITTEN = "The writer finished without writing anything."
_NO_ROOM_LEFT = (
    "The writer reached its length limit while it was still reasoning, so there is no draft. Turn "
    "its reasoning off, or choose a model that does not reason."
)
_AFTERMATH = {
    Outcome.NOT_SENT: "Nothing was sent.",
    Outcome.MAY_HAVE_BEEN_SENT: "The request may have been sent. AUM has not sent it again.",
    Outcome.FAILED: "The request was sent once, and not again.",
    Outcome.STOPPED: "The request had already been sent.",
}


class ReplyReader(Protocol):
    """Turns what a writer streams, in one reply or several, into the draft that is logged."""

    def feed(self, chunk: str) -> None: ...

    def set_aside(self, chunk: str) -> None: ...

    def end(self, entry: Disclosure, complete: bool, note: str) -> None: ...

    def wants_another(self) -> bool: ...

    def begin_another(self) -> None: ...

    def written(self, entry: Disclosure) -> Disclosure:
        """The entry with its draft, its note and its replies."""


class Gate:
    """Issues approvals, and sends what they cover once the rules and limits still allow it."""

    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._engine = Engine()
        self._state = threading.Condition()
        self._unspent: WeakSet[Approval] = WeakSet()
        self._under_way: list[Cancellation] = []
        self._closed = False

    def approve(self, outbound: Outbound, digest: str) -> Approval:
        """`digest` is that of the preview which the user saw."""
        if digest != outbound.digest:
            raise ApprovalVoid(
                "What would be sent is not what you approved, so nothing was sent. Preview it "
                "again."
            )
        approval = Approval(outbound)
        with self._state:
            self._unspent.add(approval)
        return approval

    def send(
        self,
        approval: Approval,
        reply: ReplyReader,
        cancellation: Cancellation,
        clipboard: Clipboard | None,
    ) -> Disclosure:
        """Return the log entry, however the send ended. An AumError means that nothing left."""
        outbound = approval.outbound
        kind = outbound.destination.kind
        if kind is Kind.CLIPBOARD and clipboard is None:
            raise InvalidInput("There is no clipboard to copy to.")
        if kind is Kind.ASSISTANT and (clipboard is None or not outbound.caller):
            raise InvalidInput("An assistant gets your voice only when it asks, through `aum mcp`.")
        self._spend(approval)
        with self._running(cancellation):
            with self._stores.transaction():
                profile = self._stores.profile.load()
                self._recheck(outbound, profile)
                for turn in outbound.earlier[-1:]:
                    self._stores.saved_work.keep_edit(turn.id, turn.latest)
                key = self._stores.destinations.api_key(outbound.destination.name)
                entry = self._stores.log.get(self._stores.log.begin(outbound, profile.size))
            if kind.is_handed_text and clipboard:
                clipboard(outbound.body)
                outcome = Outcome.COPIED if kind is Kind.CLIPBOARD else Outcome.HANDED_OVER
                return self._record(outbound, replace(entry, outcome=outcome))
            transport = self._transport(outbound.destination, key)
            try:
                outcome = _ask(transport, outbound, entry, reply, cancellation)
            except BaseException:
                reply.end(entry, False, "")
                self._record(outbound, reply.written(entry))
                raise
            return self._record(outbound, _ended(reply.written(entry), outcome))

    def models(
        self, destination: Destination, key: str, cancellation: Cancellation
    ) -> list[ListedModel]:
        """Carries nothing about the user, so it needs no approval and makes no log entry."""
        with self._running(cancellation):
            try:
                return self._transport(destination, key).models(cancellation)
            except WriterError:
                cancellation.check()
                raise

    def stop(self) -> None:
        """Stop every send, wait for their log entries, and end the local writer."""
        with self._state:
            for cancellation in self._under_way:
                cancellation.cancel()
            self._state.wait_for(lambda: not self._under_way)
        self._engine.close()

    def close(self) -> None:
        """Void every approval for good, and stop."""
        with self._state:
            self._closed = True
        self.stop()

    def _spend(self, approval: Approval) -> None:
        with self._state:
            if self._closed or approval not in self._unspent:
                raise ApprovalVoid("That approval is no longer valid, so nothing was sent.")
            self._unspent.remove(approval)

    @contextmanager
    def _running(self, cancellation: Cancellation) -> Iterator[None]:
        with self._state:
            if self._closed:
                raise VaultLocked("The vault is locked.")
            cancellation.check()
            self._under_way.append(cancellation)
        try:
            yield
        finally:
            with self._state:
                self._under_way.remove(cancellation)
                self._state.notify_all()

    def _recheck(self, outbound: Outbound, profile: Profile) -> None:
        if problem := self._problem(outbound, profile):
            raise ApprovalVoid(f"{problem}, so nothing was sent. Check the new preview.")

    def _problem(self, outbound: Outbound, profile: Profile) -> str | None:
        to, items, entries = outbound.destination, outbound.items, profile.entries
        if self._stores.destinations.find(to.name) != to:
            return f"The settings of {to.name} have changed"
        if len(items) > (0 if outbound.task.simple else outbound.k):
            return "The request holds too many items"
        for item in items:
            if entries.get(item.key) != item.source:
                return f"“{item.label}” or its rule has changed"
            if not _may_go(item, profile, to):
                return f"“{item.label}” may not go to {to.name}"
        if problem := self._problem_with_messages(outbound, profile):
            return problem
        if any(self._stores.log.get(entry.id) != entry for entry in outbound.earlier):
            return "An earlier turn has been changed or deleted"
        exposure = self._stores.totals.exposure(to.recipient)
        if barred_influences(outbound.earlier, profile, to, exposure):
            return f"An earlier draft may not go to {to.name}"
        room = room_under_cap(to, exposure)
        new = {item.key for item in items if not item.is_sample}.difference(exposure.fields)
        if room is not None and len(new) > room:
            return f"This would take {to.name} past its limit"
        if not within_word_cap((w for item in items for w in item.writings), to, exposure):
            return f"This would take {to.name} past its limit on words"
        return None

    def _problem_with_messages(self, outbound: Outbound, profile: Profile) -> str | None:
        """What goes with a card depends on more than the card: on people, messages and fields."""
        to, person = outbound.destination, outbound.addressee.person
        if person and self._stores.people.find(person.id) is None:
            return "The person it is for has been forgotten"
        withheld = [field for field in profile.fields if block_on(field, to)]
        for item in outbound.items:
            if not isinstance(item.source, Card):
                continue
            ids = {message.id for message in item.messages}
            if self._stores.library.usable(ids) != ids:
                return "One of the messages has been deleted or struck out"
            barred = {field.key for field in withheld}
            if any(h.field in barred and h.text in item.habits for h in item.source.habits):
                return f"A habit on the card may not go to {to.name}"
            real = {"": "\n".join(message.text for message in item.messages)} if to.local else {}
            if any(quotations(real, ((field.key, field.value) for field in withheld))):
                return f"One of the messages quotes a field that may not go to {to.name}"
        return None

    def _record(self, outbound: Outbound, entry: Disclosure) -> Disclosure:
        """The draft reaches the user even if it cannot be written down."""
        diagnostics.sent(outbound.destination, entry.outcome, entry.time)
        try:
            self._stores.log.finish(entry.id, entry.outcome, entry.draft, entry.note, entry.replies)
        except VaultError as error:
            warning = f"The log holds the request, but not how it ended or the draft. {error}"
            return replace(entry, note=f"{entry.note} {warning}".strip())
        return entry

    def _transport(self, destination: Destination, key: str) -> Transport:
        if destination.kind is Kind.GGUF:
            return Gguf(destination, self._engine)
        # Imported late, to keep the HTTP stack off the start-up path.
        from aum_core.transports import anthropic, ollama, openai

        servers: dict[Kind, Callable[[Destination, str], Transport]] = {
            Kind.OPENAI: openai.OpenAI,
            Kind.ANTHROPIC: anthropic.Anthropic,
            Kind.OLLAMA: ollama.Ollama,
        }
        return servers[destination.kind](destination, key)


def _may_go(item: Item, profile: Profile, destination: Destination) -> bool:
    block = block_with_quotations(item.source, profile, destination)
    return block is None or (block is Block.DEVICE_ONLY and item.reason is Reason.ALLOWED_ONCE)


def _ask(
    transport: Transport,
    outbound: Outbound,
    entry: Disclosure,
    reply: ReplyReader,
    cancellation: Cancellation,
) -> Outcome:
    """The same body goes again only to a writer on this device, and only after a whole reply."""
    most = outbound.most_drafts if outbound.destination.local else 1
    for number in range(1, most + 1):
        delivery = Delivery(outbound.body.encode(), reply.feed, cancellation, reply.set_aside)
        outcome, note = _deliver(transport, delivery)
        complete = outcome is Outcome.COMPLETED
        if number == 1 or outcome is not Outcome.NOT_SENT:
            reply.end(entry, complete, note)
        if not complete or number == most or cancellation.requested or not reply.wants_another():
            break
        reply.begin_another()
    return outcome if number == 1 else Outcome.COMPLETED


def _ended(entry: Disclosure, outcome: Outcome) -> Disclosure:
    if outcome is Outcome.COMPLETED and not entry.draft:
        cause = _NO_ROOM_LEFT if entry.note == CUT_SHORT else _NOTHING_WRITTEN
        outcome, entry = Outcome.FAILED, replace(entry, note=cause, empty_reply=True)
    note = f"{entry.note} {_AFTERMATH.get(outcome, '')}".strip()
    return replace(entry, outcome=outcome, note=storable(note))


def _deliver(transport: Transport, delivery: Delivery) -> tuple[Outcome, str]:
    overdue = threading.Event()

    def give_up() -> None:
        overdue.set()
        delivery.cancellation.cancel()

    deadline = threading.Timer(limits.REPLY_SECONDS, give_up)
    deadline.daemon = True
    deadline.start()
    try:
        return Outcome.COMPLETED, transport.send(delivery)
    except (WriterError, Cancelled) as error:
        note, ending = str(error), Outcome.FAILED
    finally:
        deadline.cancel()
    if overdue.is_set():
        note = (
            f"The writer did not finish within the limit of {limits.REPLY_SECONDS / 60:g} minutes."
        )
    elif delivery.cancellation.requested:
        note, ending = "Stopped.", Outcome.STOPPED
    unanswered = {Stage.HELD: Outcome.NOT_SENT, Stage.LEAVING: Outcome.MAY_HAVE_BEEN_SENT}
    return unanswered.get(delivery.stage, ending), note
