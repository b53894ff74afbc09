"""What AUM knows before any vault is open: fields, tiers, task types, situations, presets."""

from aum_core.bundled import fields, label, presets, situations, tasks, tiers
from aum_core.domain.profile import SAMPLE_PREFIX, TIER_PREFIX, is_sample_key
from aum_core.exchange import names

__all__ = ["fields", "label", "presets", "situations", "subject", "tasks", "tiers"]


def subject(name: str) -> str:
    """The key of a field (`sign_offs`), a sample (`sample:3`) or a tier (`tier:Nucleus`)."""
    number = name.removeprefix(SAMPLE_PREFIX)
    if is_sample_key(name) and number.isdecimal() and len(number) < 16:
        return f"{SAMPLE_PREFIX}{int(number)}"
    if name.startswith(TIER_PREFIX):
        return TIER_PREFIX + names.tier_called(name.removeprefix(TIER_PREFIX))
    return names.field_called(name)
