"""What a model has to offer one writer, whatever the request.

The preview is refreshed as the user types, so this is worked out once and kept until it changes.
"""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from aum_core import bundled
from aum_core.compose.rules import block_with_quotations, room_under_cap, within_word_cap
from aum_core.domain.destinations import Destination
from aum_core.domain.disclosures import Exposure, OwnWriting
from aum_core.domain.outbound import Alternative, Block
from aum_core.domain.profile import Profile

Vector = NDArray[np.float32]


class Candidates:
    """Every item with what blocks it. Never changed once made, so any thread may read it."""

    def __init__(
        self,
        profile: Profile,
        destination: Destination,
        exposure: Exposure,
        vectors: Mapping[str, Vector],
    ) -> None:
        """`vectors` holds one for each filled field, by name."""
        self.profile = profile
        self.destination = destination
        self._exposure = exposure
        self.vectors = vectors
        self.size = profile.size
        self.entries = profile.entries
        self.fields = {field.key: field for field in profile.filled}
        self.blocks = {
            key: block_with_quotations(entry, profile, destination)
            for key, entry in self.entries.items()
        }
        self.withheld = {key: f.value for key, f in self.fields.items() if self.blocks[key]}
        self.known = {item.key: item for item in exposure.items}
        self.fields_had = len(exposure.fields)
        self.room = room_under_cap(destination, exposure)
        self.alternatives = {
            (key, held_back): Alternative(
                source=entry,
                label=bundled.label_of(entry),
                block=self._block_on_adding(key),
                first_time=key not in self.known,
                held_back=held_back,
            )
            for key, entry in self.entries.items()
            for held_back in (False, True)
        }
        self._matrix = np.array([vectors[key] for key in self.fields])

    def is_of(self, profile: Profile, destination: Destination, exposure: Exposure) -> bool:
        return (profile, destination, exposure) == (self.profile, self.destination, self._exposure)

    def closeness(self, query: Vector) -> dict[str, float]:
        """Each filled field's cosine with a request."""
        if not self.fields:
            return {}
        return dict(zip(self.fields, (self._matrix @ query).tolist(), strict=True))

    def is_new_field(self, key: str) -> bool:
        return key in self.fields and key not in self.known

    def within_word_cap(self, keys: Iterable[str], edits: Mapping[str, str]) -> bool:
        entries = self.entries
        return self.affords(
            w for key in keys for w in OwnWriting.all_in(entries[key], edits.get(key))
        )

    def affords(self, writings: Iterable[OwnWriting]) -> bool:
        return within_word_cap(writings, self.destination, self._exposure)

    def _block_on_adding(self, key: str) -> Block | None:
        """A limit outranks "device only", since allowing an item once cannot lift it."""
        block = self.blocks[key]
        over = (self.room == 0 and self.is_new_field(key)) or not self.within_word_cap([key], {})
        return Block.CAP if over and block in (None, Block.DEVICE_ONLY) else block
