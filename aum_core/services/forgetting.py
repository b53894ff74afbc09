"""Erasing one item, person or message everywhere, or everything."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from aum_core import diagnostics
from aum_core.compose.rules import block_on
from aum_core.domain.cards import is_card_key
from aum_core.domain.destinations import Limits
from aum_core.domain.disclosures import LogFilter
from aum_core.domain.errors import InvalidInput, NotFound, VaultError
from aum_core.domain.people import PERSON_PREFIX
from aum_core.domain.profile import TIER_PREFIX, Field, Sample, Sharing, text_of
from aum_core.domain.text import counted
from aum_core.domain.upkeep import Forgotten
from aum_core.gate import Gate
from aum_core.services import reference
from aum_core.services._on_disk import OnDisk
from aum_core.services.people import one_of, people_called
from aum_core.vault import forgetting, os_keyring, upkeep
from aum_core.vault.database import Database
from aum_core.vault.folder import Folder
from aum_core.vault.forgetting import Erased
from aum_core.vault.keys import Slot
from aum_core.vault.stores import Stores

if TYPE_CHECKING:
    from aum_core.services._library_forgetting import LibraryForgetting

OUTSIDE = (
    "AUM cannot reach backups and exports that you made yourself, or copies kept by the disk or "
    "by a sync service."
)


class ForgettingService(OnDisk):
    """Erases something from the whole vault and its automatic backups, or deletes all."""

    def __init__(
        self, folder: Folder | None, database: Database, stores: Stores, gate: Gate
    ) -> None:
        super().__init__(folder, database)
        self._stores = stores
        self._gate = gate

    def forget(self, item: str) -> Forgotten:
        """Erase a field, `sample:ID`, `card:ID` or `person:WHO` from the model, its history, the
        log and the file's free pages, and replace the automatic backups by a fresh one. That it was
        sent stays on record.

        A person goes with the messages to them, and the text of the requests that were for them.
        """
        if item.startswith(PERSON_PREFIX):
            return self._forget_person(item.removeprefix(PERSON_PREFIX))
        key = reference.subject(item)
        if key.startswith(TIER_PREFIX):
            raise InvalidInput("Name one field or sample to forget.")
        known = (*self._stores.profile.load().rules, *self.removed_samples())
        if key not in known and not self._stores.log.ids(LogFilter(item=key), 1):
            raise NotFound(f"There is no {key.replace(':', ' ')}.")
        if not is_card_key(key):
            return self._forget([key])
        with self._erasing() as library:
            removal = library.card(key)
        return self._finish(
            removal.erased, removal.providers, ["Its messages stay in the library."]
        )

    def forget_messages(self, messages: Collection[int]) -> Forgotten:
        """Erase these from the library, the cards and the log. No import brings them back."""
        with self._erasing() as library:
            if not (found := self._stores.library.get(messages)):
                raise NotFound("The library holds no such message.")
            removal = library.messages(found)
        return self._finish(removal.erased, removal.providers)

    def removed_samples(self) -> list[str]:
        """The keys of removed samples whose text the log or the automatic backups may hold."""
        return self._stores.profile.removed_samples()

    def forget_removed_samples(self) -> Forgotten:
        """Forget every one of `removed_samples`."""
        if keys := self.removed_samples():
            return self._forget(keys)
        raise NotFound("There is no removed sample left to forget.")

    def delete_everything(self) -> None:
        """Lock, then delete the vault, its automatic backups and its key in the keyring."""
        folder = self._folder
        keys = folder.keys()
        self._gate.close()
        self._database.close()
        folder.destroy()
        diagnostics.delete()
        if Slot.DEVICE in keys.slots:
            os_keyring.discard(keys.vault_id)

    def _forget(self, keys: list[str]) -> Forgotten:
        with self._erasing() as library:
            withheld = self._pass_rules_to_quoting_samples(keys)
            erased = forgetting.forget(self._database, keys)
            struck = library.withhold_copies(keys, erased)
        providers = {name for key in keys for name in self._stores.totals.remote_recipients_of(key)}
        notes = [
            f"“{reference.label(key)}” quotes it, and stays withheld from the same writers."
            for key in self._stores.profile.load().entries
            if key in withheld
        ]
        if struck:
            notes.append(
                f"Its words also stand in {counted(struck, 'message')} in your library, which will "
                "go to no writer. You can search for them there, and delete them."
            )
        return self._finish(erased, providers, notes, withheld)

    def _forget_person(self, who: str) -> Forgotten:
        with self._erasing() as library:
            person = one_of(people_called(self._stores, who), who)
            messages = list(self._stores.library.each(person=person.id))
            removal = library.person(person, messages)
        shared = sum(len(message.to) > 1 for message in messages)
        gone = f"Erased {counted(len(messages), 'message')} from your library"
        notes = [f"{gone}, of which {shared:,} also went to others." if shared else f"{gone}."]
        notes += [
            f"{name} has had messages to them, with stand-ins. Those cannot be recalled."
            for name in sorted(removal.providers)
        ]
        return self._finish(removal.erased, (), notes)

    @contextmanager
    def _erasing(self) -> "Iterator[LibraryForgetting]":
        # Imported late, to keep numpy off the start-up path.
        from aum_core.services._library_forgetting import LibraryForgetting

        # A draft that is still arriving could repeat the text, and the local writer remembers it.
        self._gate.stop()
        # Another process that is renewing the backups would tick this item off with its own.
        folder = self._folder_if_any
        with (
            folder.changing("write to the vault's folder") if folder else nullcontext(),
            self._stores.transaction(),
        ):
            yield LibraryForgetting(self._database, self._stores)

    def _finish(
        self,
        erased: Erased,
        providers: Collection[str],
        remarks: Collection[str] = (),
        mentioned: Collection[str] = (),
    ) -> Forgotten:
        """Renew the backups, and say where the text may still be, but for items `mentioned`."""
        folder = self._folder_if_any
        notes = [f"It was sent to {name}, and cannot be recalled." for name in sorted(providers)]
        notes += remarks
        for other in self._stores.profile.load().entries.values():
            request = other.request if isinstance(other, Sample) else ""
            text = f"{request}\n{text_of(other)}"
            if other.key not in mentioned and erased.originals.found_in(text):
                notes.append(f"The same words stand in “{reference.label(other.key)}”.")
        if folder:
            notes += [f"An earlier vault is set aside in {p}." for p in folder.set_aside_vaults()]
            try:
                upkeep.catch_up(folder, self._database)
            except VaultError as error:
                notes.append(f"The automatic backups hold it until AUM can replace them. {error}")
        paraphrase = (
            "A draft that put it in other words stays in the log until you delete its text."
        )
        return Forgotten(
            erased.entries, (*notes, *([paraphrase] if erased.entries else []), OUTSIDE)
        )

    def _pass_rules_to_quoting_samples(self, keys: list[str]) -> set[str]:
        """Without the field's text, nothing would show that a sample quotes it.

        Return the keys of the samples that are withheld from some writer on that account.
        """
        profile = self._stores.profile.load()
        fields = [field for field in profile.fields if field.key in keys]
        return {
            sample.key
            for field in fields
            for sample in profile.samples
            if (sample.key, field.key) in profile.quotations and self._pass_rules(field, sample)
        }

    def _pass_rules(self, field: Field, sample: Sample) -> bool:
        """Return whether the field had any rule or denial to pass on."""
        stores = self._stores
        if field.rule.strictness > sample.rule.strictness:
            stores.profile.set_sample_rule(sample.id, field.rule)
        denying = [
            provider
            for provider in stores.providers.names()
            if stores.providers.limits(provider).denied & {field.key, field.spec.tier.subject}
        ]
        for provider in denying:
            stores.providers.tighten(provider, Limits(denied=frozenset({sample.key})))
        for writer in stores.destinations.all():
            if sample.key in writer.allowed and block_on(field, writer):
                stores.destinations.set_allowed(writer.name, writer.allowed - {sample.key})
        return bool(denying) or field.rule is not Sharing.ANYWHERE
