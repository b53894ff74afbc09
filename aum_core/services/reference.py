"""What AUM knows before any vault is open: fields, tiers, task types, situations, presets."""

from aum_core.bundled import fields, label, label_of, presets, situations, tasks, tiers
from aum_core.domain.profile import TIER_PREFIX, is_writing_key
from aum_core.exchange import names

__all__ = ["fields", "label", "label_of", "presets", "situations", "subject", "tasks", "tiers"]


def subject(name: str) -> str:
    """The key of a field (`sign_offs`), sample (`sample:3`), card (`card:2`) or `tier:Nucleus`."""
    kind, _, number = name.partition(":")
    if is_writing_key(name) and number.isdecimal() and len(number) < 16:
        return f"{kind}:{int(number)}"
    if name.startswith(TIER_PREFIX):
        return TIER_PREFIX + names.tier_called(name.removeprefix(TIER_PREFIX))
    return names.field_called(name)
