"""The messages on AUM's local socket: one call and then one answer, each a line of JSON.

A call holds only what a user could type. There is no message that approves, lists or reads.
"""

import json
from dataclasses import asdict, dataclass, fields, replace
from enum import StrEnum
from typing import Any

from aum_core.domain import limits
from aum_core.domain.errors import AumError
from aum_core.domain.text import storable

VERSION = 1


class Want(StrEnum):
    """What a call is for."""

    WINDOW = "window"
    QUICK_WINDOW = "quick"
    DRAFT = "draft"
    VOICE = "voice"

    @property
    def needs_approval(self) -> bool:
        return self in (Want.DRAFT, Want.VOICE)


class Reason(StrEnum):
    """Why a call got no text. It is all that the caller learns."""

    REFUSED = "refused"
    EXPIRED = "expired"
    LOCKED = "locked"
    BUSY = "busy"
    TOO_MANY = "too_many"
    TOO_LARGE = "too_large"
    MALFORMED = "malformed"
    OTHER_VERSION = "other_version"
    UNAVAILABLE = "unavailable"


_EXPLANATIONS = {
    Reason.REFUSED: "The request was declined in AUM's window.",
    Reason.EXPIRED: "Nobody answered in AUM's window within two minutes.",
    Reason.LOCKED: "AUM was locked before the request was finished.",
    Reason.BUSY: f"{limits.WAITING_CALLS} requests are already waiting in AUM's window.",
    Reason.TOO_MANY: f"AUM takes {limits.CALLS_A_MINUTE} calls a minute. Wait a moment.",
    Reason.TOO_LARGE: (
        f"That is past AUM's limit of {limits.REQUEST_CHARS:,} characters for a request and its "
        f"message, {limits.TO_LINE_CHARS:,} for its readers, and 1 MB in all. Select a part of it."
    ),
    Reason.MALFORMED: "That is not a call that AUM understands.",
    Reason.OTHER_VERSION: "Another release of AUM is running. Quit it and ask again.",
    Reason.UNAVAILABLE: "AUM's window is not open and could not be opened. Open AUM and ask again.",
}


class Refusal(AumError):
    """A call got no text."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(_EXPLANATIONS[reason])
        self.reason = reason


@dataclass(frozen=True)
class Call:
    """What another program asks for. Nothing confirms any of it."""

    want: Want
    caller: str = ""
    site: str = ""
    """The host of the page that the box is on."""
    request: str = ""
    material: str = ""
    person: str = ""
    has_signature: bool = False
    activation_token: str = ""
    """From a Wayland desktop, which lets a window take the focus only with one."""


_LONGEST = {
    "caller": limits.NAME_CHARS,
    "site": 255,
    "person": limits.TO_LINE_CHARS,
    "activation_token": 1_000,
}
_TYPES = {field.name: bool if field.type is bool else str for field in fields(Call)}


def call_from(values: object) -> Call:
    """Raises Refusal for anything but the fields of a `Call`, so that no other has any effect."""
    if not isinstance(values, dict) or values.get("want") not in list(Want):
        raise Refusal(Reason.MALFORMED)
    if any(type(value) is not _TYPES.get(name) for name, value in values.items()):
        raise Refusal(Reason.MALFORMED)
    texts: dict[str, Any] = {
        name: storable(text) for name, text in values.items() if isinstance(text, str)
    }
    call = replace(Call(**values | texts), want=Want(values["want"]))
    too_long = any(len(texts.get(name, "")) > most for name, most in _LONGEST.items())
    if too_long or len(call.request) + len(call.material) > limits.REQUEST_CHARS:
        raise Refusal(Reason.TOO_LARGE)
    # These two are shown as who is asking, so they must not hide or reorder any text.
    named = call.caller == call.caller.strip() and (call.caller or not call.want.needs_approval)
    if not (named and f"{call.caller}{call.site}".isprintable()):
        raise Refusal(Reason.MALFORMED)
    return call


def write_call(call: Call) -> bytes:
    return _line(asdict(call_from(asdict(call) | {"want": call.want.value})))


def read_call(line: bytes) -> Call:
    return call_from(_values(line))


def write_answer(answer: str | Reason) -> bytes:
    return _line({"refused" if isinstance(answer, Reason) else "text": answer})


def read_answer(line: bytes) -> str:
    match _values(line):
        case {"text": str(text)}:
            return text
        case {"refused": str(reason)} if reason in list(Reason):
            raise Refusal(Reason(reason))
    raise Refusal(Reason.OTHER_VERSION)


def _line(values: dict[str, object]) -> bytes:
    return json.dumps({"version": VERSION} | values, ensure_ascii=False).encode() + b"\n"


def json_object(content: bytes) -> dict[str, object]:
    try:
        values = json.loads(content.decode())
    except (ValueError, RecursionError):
        raise Refusal(Reason.MALFORMED) from None
    if not isinstance(values, dict):
        raise Refusal(Reason.MALFORMED)
    return values


def _values(line: bytes) -> dict[str, object]:
    values = json_object(line)
    if type(version := values.pop("version", None)) is not int:
        raise Refusal(Reason.MALFORMED)
    if version != VERSION:
        raise Refusal(Reason.OTHER_VERSION)
    return values
