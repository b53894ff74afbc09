"""An `Ending` as the vault stores it, for a person, a card or a log entry."""

import json
from dataclasses import asdict

from aum_core.domain.people import Ending


def dumped(ending: Ending | None) -> str | None:
    return None if ending is None else json.dumps(asdict(ending), ensure_ascii=False)


def loaded(stored: str | None) -> Ending | None:
    return None if stored is None else Ending(**json.loads(stored))
