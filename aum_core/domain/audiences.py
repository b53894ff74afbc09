"""Who a text is for."""

from dataclasses import dataclass

from aum_core.domain.profile import is_sample_key


@dataclass(frozen=True)
class Audience:
    """A named set of samples and fields for one kind of reader.

    Its name is never sent, and it overrides no sharing rule.
    """

    name: str
    items: tuple[str, ...] = ()
    """The keys of its samples, and of the fields that are pinned for it."""
    destination: str = ""

    @property
    def samples(self) -> tuple[str, ...]:
        return tuple(key for key in self.items if is_sample_key(key))

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(key for key in self.items if not is_sample_key(key))
