"""A body as a person would read it."""

import json
from dataclasses import dataclass


@dataclass(frozen=True)
class BodyPart:
    """One message of a body. All the parts together leave out nothing that the body says."""

    role: str
    """As the protocol has it: "system", "user" or "assistant". Else "options", or "" for all."""
    text: str


def parts_of(body: str) -> list[BodyPart]:
    """Read from the body itself, so that it cannot differ from what is sent."""
    try:
        options = json.loads(body)
        parts = [BodyPart(m["role"], m["content"]) for m in options.pop("messages")]
    except (ValueError, LookupError, TypeError, AttributeError):
        return [BodyPart("", body)]
    if "system" in options:
        parts.insert(0, BodyPart("system", options.pop("system")))
    lines = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in options.items())
    return [*parts, BodyPart("options", "\n".join(lines))]
