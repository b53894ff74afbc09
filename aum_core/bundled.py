"""The data in `aum_resources`, read once into domain values. Private."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

from aum_core.domain.cards import CARD_PREFIX, Card, is_card_key
from aum_core.domain.destinations import Kind, Preset
from aum_core.domain.mailboxes import MailService
from aum_core.domain.profile import (
    SAMPLE_PREFIX,
    TIER_PREFIX,
    Entry,
    FieldSpec,
    Pick,
    Sharing,
    Tier,
    is_sample_key,
)
from aum_core.domain.tasks import Situation, TaskSpec, TaskType


def read(name: str) -> bytes:
    return resources.files("aum_resources").joinpath(name).read_bytes()


@cache
def table(name: str) -> Mapping[str, Any]:
    return tomllib.loads(read(f"{name}.toml").decode())


@cache
def tiers() -> Mapping[str, Tier]:
    return {entry["key"]: Tier(**entry) for entry in table("fields")["tier"]}


@cache
def fields() -> Mapping[str, FieldSpec]:
    return {
        entry["name"]: FieldSpec(
            name=entry["name"],
            tier=tiers()[entry["tier"]],
            label=entry["label"],
            question=entry["question"],
            example=entry["example"],
            default_sharing=Sharing(entry["sharing"]),
            source=entry["source"],
            picks=tuple(Pick(**pick) for pick in entry.get("picks", ())),
        )
        for entry in table("fields")["field"]
    }


def label(key: str) -> str:
    """What the user calls a field, a sample, a card or a tier."""
    if is_card_key(key):
        return f"Voice card {key.removeprefix(CARD_PREFIX)}"
    if is_sample_key(key):
        return f"Sample {key.removeprefix(SAMPLE_PREFIX)}"
    if key.startswith(TIER_PREFIX):
        return f"All of “{tiers()[key.removeprefix(TIER_PREFIX)].label}”"
    return fields()[key].label


def label_of(entry: Entry) -> str:
    """Like `label`, but a card goes by its audience."""
    return f"Your “{entry.audience}” voice" if isinstance(entry, Card) else label(entry.key)


@cache
def tasks() -> Mapping[TaskType, TaskSpec]:
    return {
        TaskType(name): TaskSpec(TaskType(name), **entry | {"tiers": frozenset(entry["tiers"])})
        for name, entry in table("tasks").items()
    }


@cache
def situations() -> tuple[Situation, ...]:
    return tuple(
        Situation(**entry | {"task": TaskType(entry["task"])})
        for entry in table("situations")["situation"]
    )


@cache
def presets() -> Mapping[str, Preset]:
    return {
        name: Preset(name=name, **{"body": {}} | entry | {"kind": Kind(entry["kind"])})
        for name, entry in table("presets").items()
    }


@cache
def mail_services() -> tuple[MailService, ...]:
    entries = table("mail_services")["service"]
    return tuple(MailService(**entry | {"domains": tuple(entry["domains"])}) for entry in entries)
