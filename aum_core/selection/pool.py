"""The fields that a selector may choose from."""

from collections.abc import Collection, Mapping

_MARGIN = 4


def pool_of(relevance: Mapping[str, float], admitted: Collection[str], k: int) -> list[str]:
    """The admitted keys of `relevance`, topped up to k + 4 with the most relevant others."""
    pool = [key for key in relevance if key in admitted]
    others = sorted((key for key in relevance if key not in admitted), key=lambda x: -relevance[x])
    return pool + others[: max(0, k + _MARGIN - len(pool))]
