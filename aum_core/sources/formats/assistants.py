"""The user's side of ChatGPT and Claude exports."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import storable
from aum_core.domain.writing import Source
from aum_core.sources import json_stream
from aum_core.sources.records import Addressing, Document, Format, Record, Skip, ready
from aum_core.sources.seen import digest

_JSON = re.compile(r'\[[\[\s]*+(?:\{\s*+["}]|\]\s*+$|"[^"\n]*+"\s*+[,\]]|null\b|$)|\{\s*+["}]')
_CONVERSATION = re.compile(r'"chat_messages": ?\[|"mapping": ?\{\s*+"[^"]{1,80}": ?\{')
_UPLOAD = re.compile(r"file[-_][A-Za-z0-9]{16}")
_OBJECTS_TO_TRY = 50
_CLAUDE_PLACEHOLDER = "This block is not supported on your current device yet."
_MANIFEST = (
    "This is Claude's list of download links, not the conversations. AUM does not fetch them: "
    "open the links in your browser, then choose the ZIP files that they give you."
)

Json = dict[str, Any]


def _recognises(head: str) -> bool:
    # An export behind a comment or a code fence must not pass for the user's own prose.
    return bool(_JSON.match(head) or _CONVERSATION.search(head))


def _records(document: Document) -> Iterator[Record | Skip]:
    recognised = False
    # Until a conversation turns up, this may be one of the other files in an export.
    doubtful: list[Skip] = []
    for found in json_stream.objects(document.texts(), storable(document.name)):
        if isinstance(found, dict) and any("export_url" in f for f in _dicts(found, "data_files")):
            raise InvalidInput(_MANIFEST)
        wrapped: list[object] = [*_dicts(found, "conversations")]
        for item in wrapped or [found]:
            if isinstance(item, dict) and ("mapping" in item or "chat_messages" in item):
                recognised = True
                yield from _conversation(item)
            else:
                doubtful.append(item if isinstance(item, Skip) else Skip.UNRELATED)
        if recognised:
            yield from (Skip.DAMAGED if skip is Skip.UNRELATED else skip for skip in doubtful)
            doubtful.clear()
        elif len(doubtful) >= _OBJECTS_TO_TRY:
            break
    if recognised:
        return
    if doubtful and Skip.UNRELATED not in doubtful:
        raise InvalidInput(f"Everything in this JSON is {doubtful[0]}, so it cannot be read.")
    if document.chosen:
        raise InvalidInput(
            "This JSON holds no ChatGPT or Claude conversations, and no Telegram or Slack "
            "messages. If it is part of an export, choose the whole export."
        )
    yield Skip.UNRELATED


def _conversation(conversation: Json) -> list[Record | Skip]:
    try:
        return list(_chatgpt(conversation) if "mapping" in conversation else _claude(conversation))
    except (AttributeError, KeyError, TypeError):
        return [Skip.DAMAGED]


def _dicts(parent: object, key: str) -> list[Json]:
    items = parent.get(key) if isinstance(parent, dict) else None
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _dict(parent: Json, key: str) -> Json:
    child = parent.get(key)
    return child if isinstance(child, dict) else {}


def _branch(nodes: dict[str, Json], last: object, parent_key: str) -> list[Json]:
    """The path from the root to `last`. Other branches are wordings that the user replaced."""
    path: dict[object, Json] = {}
    while isinstance(last, str) and last in nodes and last not in path:
        path[last] = nodes[last]
        last = nodes[last].get(parent_key)
    return list(reversed(path.values()))


def _chatgpt(conversation: Json) -> Iterator[Record | Skip]:
    nodes = {key: node for key, node in conversation["mapping"].items() if isinstance(node, dict)}
    last = conversation.get("current_node")
    if not isinstance(last, str) or last not in nodes:
        leaves = nodes.keys() - {str(node.get("parent")) for node in nodes.values()}
        last = max(reversed(nodes), key=lambda k: (k in leaves, _created(nodes[k])), default=None)
    for index, node in enumerate(_branch(nodes, last, "parent")):
        if node.get("message") is None:
            continue
        message = _dict(node, "message")
        role = _dict(message, "author").get("role")
        content, metadata = _dict(message, "content"), _dict(message, "metadata")
        if role in ("assistant", "tool"):
            yield Skip.ASSISTANT
        elif not role or not content:
            yield Skip.DAMAGED
        elif (
            role != "user"
            or metadata.get("is_visually_hidden_from_conversation")
            or metadata.get("is_user_system_message")
            or content.get("content_type", "text") not in ("text", "multimodal_text")
        ):
            yield Skip.NOTICE
        elif not isinstance(parts := content.get("parts"), list):
            yield Skip.DAMAGED
        else:
            text = "\n".join(filter(None, map(_said, parts)))
            yield _record(Source.CHATGPT, message, conversation, index, text)


def _said(part: object) -> str:
    if isinstance(part, dict) and part.get("content_type") == "audio_transcription":
        part = part.get("text")
    return part if isinstance(part, str) else ""


def _created(node: Json) -> float:
    time = _dict(node, "message").get("create_time")
    return time if isinstance(time, int | float) else 0


def _claude(conversation: Json) -> Iterator[Record | Skip]:
    if not isinstance(conversation["chat_messages"], list):
        raise TypeError
    messages = _dicts(conversation, "chat_messages")
    yield from [Skip.DAMAGED] * (len(conversation["chat_messages"]) - len(messages))
    nodes = {str(message.get("uuid")): message for message in messages}
    parents = [str(message.get("parent_message_uuid")) for message in messages]
    # Older exports name no parents, and list only the branch that was kept.
    if parents and parents[-1] in nodes and len(set(parents) - nodes.keys()) == 1:
        messages = _branch(nodes, str(messages[-1].get("uuid")), "parent_message_uuid")
    for index, message in enumerate(messages):
        if blocks := _dicts(message, "content"):
            texts = [block.get("text") for block in blocks if block.get("type") == "text"]
        else:
            texts = [message.get("text")]
        if message.get("sender") == "assistant":
            yield Skip.ASSISTANT
        elif message.get("sender") != "human" or not all(isinstance(t, str) for t in texts):
            yield Skip.DAMAGED
        else:
            text = "\n\n".join(map(str, texts)).replace(f"```\n{_CLAUDE_PLACEHOLDER}\n```", "")
            yield _record(Source.CLAUDE, message, conversation, index, text)


def _record(source: Source, message: Json, conversation: Json, index: int, text: str) -> Record:
    key = message.get("id" if source is Source.CHATGPT else "uuid")
    when = message.get("create_time" if source is Source.CHATGPT else "created_at")
    # A full id is used alone, so that a message copied into a branched chat counts once. A short or
    # missing one is unique only within its conversation.
    if not isinstance(key, str) or len(key) < 32:
        names = ("id", "conversation_id", "uuid", "title", "name", "create_time", "created_at")
        key = [index, *(str(conversation.get(name))[:100] for name in names)]
    return Record(
        source, f"{key} {digest(text)}", ready(text), addressing=lambda: Addressing((), _time(when))
    )


def _time(written: object) -> datetime | None:
    try:
        if isinstance(written, int | float):
            when = datetime.fromtimestamp(written, UTC)
        else:
            when = datetime.fromisoformat(str(written))
    except (ValueError, OverflowError, OSError):
        return None
    return when.replace(tzinfo=when.tzinfo or UTC) if 1970 < when.year < 3000 else None


FORMAT = Format(_recognises, _records, is_export=True, attachment_pattern=_UPLOAD)
