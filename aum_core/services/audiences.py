"""Audiences: for each, its samples, its pinned fields and its usual writer."""

from aum_core.domain.audiences import Audience
from aum_core.domain.errors import InvalidInput, NotFound
from aum_core.domain.profile import TIER_PREFIX
from aum_core.domain.text import checked_name
from aum_core.services import reference
from aum_core.vault.stores import Stores


class AudienceService:
    """Keeps the audiences, and checks that the items and the writer that they name exist."""

    def __init__(self, stores: Stores) -> None:
        self._stores = stores

    def all(self) -> list[Audience]:
        return self._stores.audiences.all()

    def get(self, name: str) -> Audience:
        return self._stores.audiences.get(name)

    def save(self, audience: Audience, replacing: str = "") -> None:
        """Add an audience, or put it in the place of the one called `replacing`."""
        stores = self._stores
        name = checked_name(audience.name)
        items = tuple(dict.fromkeys(map(reference.subject, audience.items)))
        with stores.transaction():
            old = self.get(replacing) if replacing else None
            if stores.audiences.find(name) not in (None, old):
                raise InvalidInput(f"There is already an audience called {name!r}.")
            known = {*stores.profile.load().rules, *(old.items if old else ())}
            for key in items:
                if key not in known or key.startswith(TIER_PREFIX):
                    raise NotFound(f"{key} is not one of your fields or samples.")
            to = audience.destination and stores.destinations.get(audience.destination).name
            stores.audiences.save(Audience(name, items, to), old.name if old else "")

    def remove(self, name: str) -> None:
        """Delete the audience. Its samples and fields stay in the model."""
        self._stores.audiences.remove(self.get(name).name)
