"""A Slack workspace's export: a file for each day of each conversation, and lists beside them."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import storable
from aum_core.domain.writing import Correspondent, Source
from aum_core.sources import chats, json_stream
from aum_core.sources.records import Document, Format, Record, Skip

_SIGNS = (re.compile(r'"ts":\s*"\d{9,10}\.\d+"'), re.compile(r'"type":\s*"message"'))
_TYPED = (None, "thread_broadcast", "file_share", "me_message")
_MARKUP = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")
_CODE_OR_LONG_QUOTE = re.compile(r"```.*?```|^>>>.*", re.DOTALL | re.MULTILINE)
_NO_NAMES = (
    "This is one day of a Slack export, and does not say who wrote what. Choose the whole export, "
    "with its users.json."
)


@dataclass(frozen=True)
class _User:
    name: str
    address: str = ""


def _records(document: Document) -> Iterator[Record | Skip]:
    return chats.read_ahead(_messages(document))


def _messages(document: Document) -> Iterator[chats.Sized]:
    folder, export = PurePosixPath(document.name).parent, document.export
    users = export.parsed(str(folder.parent / "users.json"), _users) or {}
    direct = export.parsed(str(folder.parent / "dms.json"), _members) or {}
    names = (users[member].name for member in direct.get(folder.name, ()) if member in users)
    chat = chats.Chat(Source.SLACK, (Correspondent(name, name) for name in names))
    for message in json_stream.objects(document.texts(), storable(document.name)):
        if not isinstance(message, dict):
            yield Skip.DAMAGED, 0
        elif message.get("subtype") not in _TYPED or message.get("bot_id"):
            yield Skip.NOTICE, 0
        elif not isinstance(text := message.get("text"), str):
            yield Skip.DAMAGED, 0
        elif user := users.get(str(message.get("user"))) or _user(message.get("user_profile")):
            stamp = str(message.get("ts"))
            words = _typed(text, users)
            yield chat.said(user.name, stamp, words, chats.time_of(stamp), user.address)
        elif users:
            yield Skip.NO_SENDER, 0
        else:
            raise InvalidInput(_NO_NAMES)


def _typed(text: str, users: dict[str, _User]) -> str:
    def as_seen(found: re.Match[str]) -> str:
        mark, target, label = found.groups()
        shown = users[target].name if target in users else label or target.removeprefix("mailto:")
        return f"{mark.replace('!', '@')}{shown.lstrip('@')}"

    return _CODE_OR_LONG_QUOTE.sub("", html.unescape(_MARKUP.sub(as_seen, text)))


def _listed(document: Document) -> Iterator[dict[str, Any]]:
    found = json_stream.objects(document.texts(), storable(document.name))
    return (each for each in found if isinstance(each, dict))


def _users(document: Document) -> dict[str, _User]:
    found = ((each, _user(each.get("profile")) or _user(each)) for each in _listed(document))
    return {str(each.get("id")): user for each, user in found if user}


def _user(profile: object) -> _User | None:
    if not isinstance(profile, dict):
        return None
    name = profile.get("real_name") or profile.get("display_name") or profile.get("name")
    address = str(profile.get("email") or "")
    return _User(storable(chats.name_of(name)), address) if isinstance(name, str) else None


def _members(document: Document) -> dict[str, list[str]]:
    listed = (each for each in _listed(document) if isinstance(each.get("members"), list))
    return {str(each.get("id")): list(map(str, each["members"])) for each in listed}


FORMAT = Format(
    lambda head: head.startswith("[") and all(sign.search(head) for sign in _SIGNS),
    _records,
    names_senders=True,
    is_export=True,
    has_own_folder=True,
)
