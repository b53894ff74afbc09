"""The log as JSON or CSV, an entry at a time, so that its size does not matter."""

import itertools
import json
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from aum_core.domain.disclosures import Disclosure
from aum_core.exchange.spreadsheet import csv_lines

_COLUMNS = (
    *("id", "time", "destination", "recipient", "task_type", "outcome", "fields", "size"),
    *("model_size", "request", "draft", "note", "body"),
)


def as_json(entries: Iterable[Disclosure]) -> Iterator[str]:
    yield "["
    for index, entry in enumerate(entries):
        text = json.dumps(_record(entry), indent=2)
        yield ("," if index else "") + "\n" + textwrap.indent(text, "  ")
    yield "\n]\n"


def as_csv(entries: Iterable[Disclosure]) -> Iterator[str]:
    records = (_record(entry) | {"fields": " ".join(entry.fields)} for entry in entries)
    rows = ([record[column] for column in _COLUMNS] for record in records)
    return csv_lines(itertools.chain([_COLUMNS], rows))


def _record(entry: Disclosure) -> dict[str, Any]:
    return {
        "id": entry.id,
        "time": entry.time.isoformat(),
        "destination": entry.destination,
        "recipient": entry.recipient,
        "address": entry.address,
        "local": entry.local,
        "task_type": entry.task,
        "outcome": entry.outcome,
        "fields": entry.fields,
        "items": [
            {"key": i.key, "text": i.text, "request": i.request, "allowed_once": i.allowed_once}
            for i in entry.items
        ],
        "size": entry.size,
        "model_size": entry.model_size,
        "digest": entry.digest,
        "erased": entry.erased,
        "request": entry.request,
        "form": entry.form,
        "material": entry.material,
        "follows": entry.follows,
        "body": entry.body,
        "draft": entry.draft,
        "subject": entry.subject,
        "replies": [asdict(reply) for reply in entry.replies],
        "edited": entry.edited,
        "masked": entry.masked,
        "note": entry.note,
        "origin": entry.origin,
        "caller": entry.caller,
        "hiding": entry.hiding,
        "hidden": [
            {"kind": d.kind, "text": d.text, "placeholder": d.placeholder} for d in entry.hidden
        ],
        "in_clear": [{"kind": d.kind, "text": d.text} for d in entry.in_clear],
    }
