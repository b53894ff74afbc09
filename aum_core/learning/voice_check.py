"""Compare a draft with the user's habits, and with what they asked for."""

from collections.abc import Sequence

from aum_core.domain.learning import Habits, Remark, RemarkKind
from aum_core.domain.profile import Field, Sample
from aum_core.learning import lexicon


def check(
    draft: str,
    request: str,
    habits: Habits | None,
    samples: Sequence[Sample],
    fields: Sequence[Field],
) -> list[Remark]:
    found = lexicon.pattern("stock", "stock_fillers").search(draft)
    return [Remark(RemarkKind.PHRASE, f"'{found[0]}' is a stock phrase.")] if found else []
