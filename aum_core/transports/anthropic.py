"""Anthropic's messages protocol."""

from urllib.parse import urlencode

from aum_core.domain.destinations import Destination, ListedModel
from aum_core.domain.errors import WriterError
from aum_core.domain.work import Cancellation
from aum_core.transports.base import BROKE_OFF, CUT_SHORT, Delivery
from aum_core.transports.http import Server

_MOST_PAGES = 20


class Anthropic:
    """Streams a draft from Anthropic's Messages API."""

    def __init__(self, destination: Destination, key: str) -> None:
        self._server = Server(destination, key, {"anthropic-version": "2026-10-21"})

    def send(self, delivery: Delivery) -> str:
        with self._server.post("/v1/messages", delivery) as response:
            stop = None
            for event in self._server.events(response):
                delta = event.get("delta") or {}
                if delta.get("type") == "text_delta":
                    delivery.on_text(delta["text"])
                elif delta.get("type") == "thinking_delta":
                    delivery.on_aside(delta.get("thinking") or "")
                elif stop := delta.get("stop_reason"):
                    break
        if stop is None:
            raise WriterError(BROKE_OFF)
        if stop == "refusal":
            raise WriterError("The writer declined to write this.")
        return CUT_SHORT if stop in ("max_tokens", "model_context_window_exceeded") else ""

    def models(self, cancellation: Cancellation) -> list[ListedModel]:
        models: list[ListedModel] = []
        for _ in range(_MOST_PAGES):
            query = {"limit": "1000"} | ({"after_id": models[-1].name} if models else {})
            with self._server.get(f"/v1/models?{urlencode(query)}", cancellation) as page:
                models += [ListedModel(str(model["id"])) for model in page["data"]]
                if not page.get("has_more"):
                    break
        return models
