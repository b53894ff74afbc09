"""Adding, changing and trying out writers. An API key goes in and never comes back out."""

from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from aum_core.domain import limits
from aum_core.domain.destinations import (
    ALL_ASSISTANTS,
    Destination,
    Kind,
    Limits,
    ListedModel,
    is_loopback,
)
from aum_core.domain.errors import InvalidInput, NotFound, WriterError
from aum_core.domain.profile import Sharing, is_writing_key
from aum_core.domain.text import checked_text, counted
from aum_core.domain.work import Cancellation
from aum_core.gate import Gate
from aum_core.services import reference
from aum_core.services._destination_checks import (
    checked,
    checked_cap,
    checked_key,
    checked_word_cap,
    reachable,
)
from aum_core.services.models import Models
from aum_core.vault.stores import Stores


class LentWriter:
    """A writer for another session to add. Its API key goes with it, and cannot be read."""

    def __init__(self, destination: Destination, api_key: str = "") -> None:
        self._destination = destination
        self._api_key = api_key

    @property
    def destination(self) -> Destination:
        """Read-only, so that the key cannot be pointed at another address."""
        return self._destination


class DestinationService:
    """The user's writers, and the limits that all the writers of one provider share."""

    def __init__(self, stores: Stores, gate: Gate, models: Models) -> None:
        self._stores = stores
        self._store = stores.destinations
        self._providers = stores.providers
        self._gate = gate
        self._models = models

    def all(self) -> list[Destination]:
        return self._store.all()

    def writers(self) -> list[Destination]:
        """Those that the user can send a request to. An assistant has to ask for one."""
        return [to for to in self.all() if to.kind is not Kind.ASSISTANT]

    def get(self, name: str) -> Destination:
        return self._store.get(name)

    def has_key(self, name: str) -> bool:
        return bool(self._store.api_key(self.get(name).name))

    def add(self, destination: Destination, api_key: str = "") -> Destination:
        """Opens no connection. Its limits can tighten its provider's, and never loosen them."""
        destination = checked(destination)
        with self._stores.transaction():
            self._check_free(destination.name)
            self._store.add(destination, checked_key(api_key))
            if destination.kind is Kind.ASSISTANT:
                # Setting one apart must not be a way round the limits that they all had.
                shared = self._providers.limits(ALL_ASSISTANTS)
                self._providers.tighten(destination.recipient, shared)
            self._providers.tighten(destination.recipient, destination.limits)
            return self.get(destination.name)

    def lend(self, name: str) -> LentWriter:
        """A copy for `add_lent`, without the limits and exceptions, which concern this vault."""
        writer = self.get(name)
        unlimited = replace(writer, cap=None, word_cap=None, denied=frozenset())
        plain = replace(unlimited, allowed=frozenset(), let_go=frozenset())
        return LentWriter(plain, self._store.api_key(writer.name))

    def add_lent(self, writer: LentWriter) -> Destination:
        return self.add(writer.destination, writer._api_key)

    def add_writer(self, model: str) -> Destination:
        """Add a downloaded catalogue model under its own name, unless it is there already."""
        writer = Destination(model, Kind.GGUF, model=str(self._models.path(model)))
        existing = self._store.find(model)
        if existing and existing.kind is Kind.GGUF:
            return self.update(model, replace(existing, model=writer.model))
        return self.add(writer)

    def update(
        self,
        name: str,
        changed: Destination,
        api_key: str | None = None,
        *,
        local: bool | None = None,
    ) -> Destination:
        """With `api_key=None` the key stays.

        Trust is given to an address: a new one clears the local mark, what was allowed, and the
        key. `local` sets the mark afresh, whether or not the address has changed. Limits stay
        with the old provider and also follow the writer to a new one. Hiding and the limit on
        words change only through their own methods.
        """
        with self._stores.transaction():
            old = self.get(name)
            key = self._store.api_key(old.name)
            if _has_moved(old, changed):
                key = ""
                changed = replace(changed, local=False, allowed=frozenset())
            if local is not None:
                changed = replace(changed, local=local)
            changed = checked(changed)
            if changed.name.casefold() != old.name.casefold():
                self._check_free(changed.name)
            self._store.replace(old.name, changed, key if api_key is None else checked_key(api_key))
            wanted = replace(changed.limits, word_cap=old.word_cap)
            if changed.recipient == old.recipient:
                self._set_limits(changed, wanted)
            else:
                self._providers.tighten(changed.recipient, wanted)
                self._store.hide_by_default(changed.name)
            if self._stores.settings.load().destination == old.name:
                self._stores.settings.change(destination=changed.name)
            return self.get(changed.name)

    def set_cap(self, name: str, cap: int | None) -> None:
        """Limit how many fields its provider may ever be sent. `None` lifts the limit."""
        with self._stores.transaction():
            to = self.get(name)
            self._set_limits(to, replace(to.limits, cap=checked_cap(cap)))

    def set_word_cap(self, name: str, words: int | None) -> None:
        """Limit how many words of samples its provider may ever be sent. `None` lifts the limit."""
        with self._stores.transaction():
            to = self.get(name)
            self._set_limits(to, replace(to.limits, word_cap=checked_word_cap(words)))

    def set_hiding(self, name: str, hide: bool) -> None:
        """Choose whether private details are hidden from its provider by default."""
        with self._stores.transaction():
            self._providers.set_hiding(self._remote_provider(name), hide)

    def set_let_go(self, name: str, text: str, let_go: bool) -> None:
        """Always let a detail go to its provider unhidden, or stop doing so."""
        text = checked_text(text, "The detail", limits.FIELD_CHARS)
        with self._stores.transaction():
            self._providers.set_let_go(self._remote_provider(name), text, let_go)

    def set_exception(self, name: str, subject: str, allow: bool | None) -> None:
        """Allow or deny a field, `sample:ID` or `tier:KEY`. `None` ends the exception.

        Allowing applies to this writer alone, and denying to all of its provider's writers.
        """
        subject = reference.subject(subject)
        with self._stores.transaction():
            old = self.get(name)
            rule = self._stores.profile.load().rules.get(subject)
            if allow is not None and rule is None and is_writing_key(subject):
                raise NotFound(f"There is no {subject.replace(':', ' ')}.")
            if allow and rule is Sharing.NEVER:
                raise InvalidInput(f"{subject} is never shared. Change its rule first.")
            allowed = old.allowed | {subject} if allow is True else old.allowed - {subject}
            denied = old.denied | {subject} if allow is False else old.denied - {subject}
            self._set_limits(old, replace(old.limits, denied=denied))
            self._store.set_allowed(old.name, allowed)

    def remove(self, name: str) -> None:
        """The log stays, and so do its provider's total and limits."""
        self._store.remove(self.get(name).name)

    def list_models(
        self,
        destination: Destination,
        api_key: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> list[ListedModel]:
        """Ask a writer, saved or not, what it offers. Nothing about the user is sent.

        With `api_key=None`, the key saved under the same name and address is used.
        """
        destination = reachable(destination)
        if destination.kind.is_handed_text:
            return []
        if api_key is None:
            saved = self._store.find(destination.name)
            same = saved is not None and not _has_moved(saved, destination)
            api_key = self._store.api_key(saved.name) if saved and same else ""
        return self._gate.models(destination, checked_key(api_key), cancellation or Cancellation())

    def discover(self, cancellation: Cancellation | None = None) -> list[Destination]:
        """Ask the usual loopback ports of Ollama, LM Studio and llama-server what they offer.

        Returns a writer for each model that has none yet. None is saved or marked local.
        """
        known = {(to.url, to.model) for to in self.all()}
        found = []
        for preset in reference.presets().values():
            if not is_loopback(preset.url):
                continue
            server = Destination("", preset.kind, preset.url, preset=preset.name)
            with suppress(WriterError):
                for model in self.list_models(server, "", cancellation):
                    name = f"{preset.label} {PurePath(model.name).name}"[: limits.NAME_CHARS]
                    if model.chats and (preset.url, model.name) not in known:
                        found.append(replace(server, name=name, model=model.name))
        return found

    def test(
        self,
        destination: Destination,
        api_key: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> str:
        """Return a line that says the writer works, or raise WriterError with the reason."""
        models = self.list_models(destination, api_key, cancellation)
        if Kind(destination.kind) is Kind.ASSISTANT:
            return "An assistant comes to AUM, so there is nothing to reach."
        if not Kind(destination.kind).is_server:
            return "The model loads." if models else "The clipboard needs no connection."
        found = [model for model in models if model.answers_to(destination.model)]
        if destination.local and any(model.remote for model in found):
            raise WriterError(f"{destination.model} runs in the cloud, not on this device.")
        if found and not any(model.chats for model in found):
            raise WriterError(
                f"{destination.model} cannot chat, so it cannot write. Choose another."
            )
        if found:
            return f"Connected. The server offers {destination.model}."
        missing = f", but not one called {destination.model}" if destination.model else ""
        return f"Connected. The server lists {counted(len(models), 'model')}{missing}."

    def _set_limits(self, to: Destination, wanted: Limits) -> None:
        # A writer is read without what its provider is denied. Saving it so keeps an old
        # allowance from coming back into force when the denial ends.
        for writer in self.all():
            if writer.recipient == to.recipient and writer.denied - wanted.denied:
                self._store.set_allowed(writer.name, writer.allowed)
        self._providers.set_limits(to.recipient, wanted)

    def _remote_provider(self, name: str) -> str:
        to = self.get(name)
        if to.local:
            raise InvalidInput(f"{to.name} is on this device, so nothing is hidden from it.")
        return to.recipient

    def _check_free(self, name: str) -> None:
        if self._store.find(name):
            raise InvalidInput(f"There is already a writer called {name!r}.")


def _has_moved(old: Destination, new: Destination) -> bool:
    old, new = replace(old, local=old.kind is Kind.GGUF), reachable(replace(new, local=False))
    return any(getattr(old, a) != getattr(new, a) for a in ("kind", "url", "proxy", "recipient"))
