"""The OpenAI chat protocol, which most servers speak."""

import re
from typing import Any

from aum_core.domain.destinations import Destination, ListedModel
from aum_core.domain.errors import WriterError
from aum_core.domain.work import Cancellation
from aum_core.transports.base import BROKE_OFF, CUT_SHORT, Delivery
from aum_core.transports.http import Server

_QUOTED_CHARS = 300
# Embedders, speech, pictures, and OpenAI's models for its other protocols.
_OTHER_WORK = re.compile(
    r"embed|rerank|moderation|whisper|\btts\b|transcribe|realtime|dall-e|\bimagen\b|\b(?:sora|veo)-"
    r"|^(?:babbage|davinci|gpt-image|gpt-3\.5-turbo-instruct|computer-use|codex-)"
    r"|^(?:o\d|gpt-[5-9])[\w.-]*-(?:pro|codex|deep-research)\b",
    re.IGNORECASE,
)


class OpenAI:
    """Streams a draft from any server that offers `/chat/completions`."""

    def __init__(self, destination: Destination, key: str) -> None:
        self._server = Server(destination, key, {})

    def send(self, delivery: Delivery) -> str:
        with self._server.post("/chat/completions", delivery) as response:
            refusal, finish = "", None
            for event in self._server.events(response):
                # A last event that reports usage has no choices.
                for choice in (event.get("choices") or [])[:1]:
                    delta = choice.get("delta") or {}
                    _pass_on(delta, delivery)
                    refusal = (refusal + (delta.get("refusal") or ""))[:_QUOTED_CHARS]
                    finish = choice.get("finish_reason")
                if finish:
                    break
        # Gemini adds its own reason, as in "content_filter: PROHIBITED_CONTENT".
        if refusal or str(finish).startswith("content_filter"):
            raise WriterError(f"The writer declined to write this. {refusal}".strip())
        if finish in (None, "error"):
            raise WriterError(BROKE_OFF)
        return CUT_SHORT if finish in ("length", "model_length") else ""

    def models(self, cancellation: Cancellation) -> list[ListedModel]:
        with self._server.get("/models", cancellation) as listing:
            return [ListedModel(str(m["id"]), chats=_chats(m)) for m in listing["data"]]


def _pass_on(delta: dict[str, Any], delivery: Delivery) -> None:
    for apart in ("reasoning", "reasoning_content", "refusal"):
        if isinstance(delta.get(apart), str):
            delivery.on_aside(delta[apart])
    content = delta.get("content") or ""
    # Mistral's may be a list of text parts and thinking parts.
    parts: list[Any] = content if isinstance(content, list) else [{"text": content}]
    for part in parts:
        delivery.on_text(part.get("text") or "")
        for thought in part.get("thinking") or ():
            delivery.on_aside(thought.get("text") or "")


def _chats(model: dict[str, Any]) -> bool:
    """Most servers give nothing but the name to go by. Mistral says."""
    capabilities = model.get("capabilities")
    if isinstance(capabilities, dict) and "completion_chat" in capabilities:
        return bool(capabilities["completion_chat"])
    return not _OTHER_WORK.search(str(model["id"]))
