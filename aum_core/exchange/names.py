"""Names as people type them: in any case, with spaces, in American spelling, or by label."""

import difflib
import re
import unicodedata
from collections.abc import Mapping
from functools import cache

from aum_core import bundled
from aum_core.domain.errors import NotFound
from aum_core.domain.profile import Sharing
from aum_core.domain.tasks import TaskType

_SPELLINGS = {"&": "and", "behavior": "behaviour", "humor": "humour", "favorite": "favourite"}
_RULE_WORDS = {"thisdeviceonly": "local", "deviceonly": "local", "staysonthisdevice": "local"}


def plain(name: str) -> str:
    name = unicodedata.normalize("NFKC", name).casefold()
    for variant, ours in _SPELLINGS.items():
        name = name.replace(variant, ours)
    return re.sub(r"[\W_]", "", name)


@cache
def field_names() -> Mapping[str, str]:
    specs = bundled.fields().values()
    return {plain(s.label): s.name for s in specs} | {plain(s.name): s.name for s in specs}


@cache
def tier_names() -> Mapping[str, str]:
    return {
        plain(name): key
        for key, tier in bundled.tiers().items()
        for name in (tier.label, key.partition("_")[0], key)
    }


def field_called(name: str) -> str:
    return _look_up(name, field_names(), "field")


def tier_called(name: str) -> str:
    return _look_up(name, tier_names(), "tier")


def task_called(name: str) -> TaskType:
    return TaskType(_look_up(name, {plain(task): task.value for task in TaskType}, "task type"))


def rule_called(name: str) -> Sharing:
    rules = {rule.value: rule.value for rule in Sharing} | _RULE_WORDS
    return Sharing(_look_up(name, rules, "sharing rule"))


def _look_up(name: str, known: Mapping[str, str], what: str) -> str:
    if found := known.get(plain(name)):
        return found
    close = difflib.get_close_matches(plain(name)[:80], known, n=1)
    hint = f" Did you mean {known[close[0]]}?" if close else ""
    raise NotFound(f"There is no {what} called {name[:80]!r}.{hint}")
