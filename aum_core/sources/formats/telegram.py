"""Telegram Desktop's JSON export, of one chat or of them all."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from aum_core.domain.text import storable
from aum_core.domain.writing import Correspondent, Source
from aum_core.sources import chats, json_stream
from aum_core.sources.records import Document, Format, Record, Skip

_SIGN = re.compile(
    r'"type":\s*"(?:personal_chat|bot_chat|saved_messages|(?:private|public)_(?:\w*group|channel))"'
    r'|"about":\s*"[^"]{0,400}Telegram'
)
_NOT_TYPED = ("blockquote", "pre")


def _records(document: Document) -> Iterator[Record | Skip]:
    return chats.read_ahead(_messages(document))


def _messages(document: Document) -> Iterator[chats.Sized]:
    chat, known = chats.Chat(Source.TELEGRAM), None
    namesakes = defaultdict[str, dict[str, int]](dict)
    for about, message in json_stream.items(document.texts(), "messages", storable(document.name)):
        if about is not known:
            name = about.get("name") if about.get("type") == "personal_chat" else None
            other = [Correspondent(storable(name), storable(name))] if isinstance(name, str) else []
            chat, known = chats.Chat(Source.TELEGRAM, other), about
        if not isinstance(message, dict):
            yield Skip.DAMAGED, 0
        elif message.get("type") == "service" or about.get("type") == "bot_chat":
            yield Skip.NOTICE, 0
        elif not isinstance(sender := message.get("from"), str):
            yield Skip.NO_SENDER, 0
        else:
            time = chats.time_of(message.get("date_unixtime") or message.get("date"))
            stamp = f"{about.get('id')} {message.get('id')}"
            ids = namesakes[name := chats.name_of(sender)]
            number = ids.setdefault(str(message.get("from_id")), len(ids) + 1)
            yield chat.said(
                name if number == 1 else f"{name} ({number})", stamp, _typed(message), time
            )


def _typed(message: dict[str, Any]) -> str | Skip:
    if "forwarded_from" in message:
        return Skip.FORWARDED
    if "via_bot" in message:
        return Skip.AUTOMATIC
    text = message.get("text")
    parts = [
        part.get("text") if isinstance(part, dict) else part
        for part in (text if isinstance(text, list) else [text])
        if not (isinstance(part, dict) and part.get("type") in _NOT_TYPED)
    ]
    return "".join(map(str, parts)) if all(isinstance(p, str) for p in parts) else Skip.DAMAGED


FORMAT = Format(
    lambda head: head.startswith("{") and bool(_SIGN.search(head)),
    _records,
    names_senders=True,
    is_export=True,
    has_own_folder=True,
)
