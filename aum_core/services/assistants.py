"""The AI assistants that ask for the user's voice, as writers with limits and a total."""

from collections.abc import Iterator
from itertools import count

from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.limits import NAME_CHARS
from aum_core.domain.text import checked_name
from aum_core.services.destinations import DestinationService
from aum_core.vault.stores import Stores

_SHARED = "Assistants"


class AssistantService:
    """An assistant can give any name, so all share one provider unless the user sets one apart."""

    def __init__(self, stores: Stores, destinations: DestinationService) -> None:
        self._stores = stores
        self._destinations = destinations

    def all(self) -> list[Destination]:
        """The shared one, once it is needed, has no `model`. Each of the others answers to its."""
        return [to for to in self._destinations.all() if to.kind is Kind.ASSISTANT]

    def shared(self) -> Destination:
        """Adds it, the first time."""
        with self._stores.transaction():
            return self._answering_to("") or self._add(_SHARED, "")

    def called(self, name: str) -> Destination:
        """The writer for an assistant that gives this name. It may add the shared one."""
        return self._answering_to(name) or self.shared()

    def set_apart(self, name: str) -> Destination:
        """Give it a total of its own from now on. Its limits start as the shared ones."""
        name = checked_name(name)
        with self._stores.transaction():
            return self._answering_to(name) or self._add(name, name)

    def names_given(self) -> list[str]:
        """By the assistants in the log that are not set apart."""
        return [n for n in self._stores.log.assistant_names() if not self._answering_to(n)]

    def _answering_to(self, name: str) -> Destination | None:
        return next((to for to in self.all() if to.model.casefold() == name.casefold()), None)

    def _add(self, name: str, model: str) -> Destination:
        free = next(each for each in _numbered(name) if not self._stores.destinations.find(each))
        return self._destinations.add(Destination(free, Kind.ASSISTANT, model=model))


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name[: NAME_CHARS - 4]} {number}" for number in count(2))
