"""The OpenAI chat protocol, which most servers speak."""

from aum_core.domain.destinations import Destination, ListedModel
from aum_core.domain.errors import WriterError
from aum_core.domain.work import Cancellation
from aum_core.transports.base import BROKE_OFF, CUT_SHORT, Delivery
from aum_core.transports.http import Server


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
                    delivery.on_text(delta.get("content") or "")
                    refusal += delta.get("refusal") or ""
                    finish = choice.get("finish_reason")
                if finish:
                    break
        if refusal or finish == "content_filter":
            raise WriterError(f"The writer declined to write this. {refusal[:300]}".strip())
        if finish in (None, "error"):
            raise WriterError(BROKE_OFF)
        return CUT_SHORT if finish == "length" else ""

    def models(self, cancellation: Cancellation) -> list[ListedModel]:
        with self._server.get("/models", cancellation) as listing:
            return [ListedModel(str(model["id"])) for model in listing["data"]]
