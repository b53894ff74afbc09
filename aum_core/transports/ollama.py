"""Ollama's own API. Unlike its OpenAI one, it can refuse overflow and reveals cloud models."""

from aum_core.domain.destinations import Destination, ListedModel, is_cloud_model
from aum_core.domain.errors import WriterError
from aum_core.domain.work import Cancellation
from aum_core.transports.base import BROKE_OFF, CUT_SHORT, Delivery
from aum_core.transports.http import Server


class Ollama:
    """Streams a draft from Ollama. For a local writer, it first checks that the model is local."""

    def __init__(self, destination: Destination, key: str) -> None:
        self._destination = destination
        self._server = Server(destination, key, {})

    def send(self, delivery: Delivery) -> str:
        if self._destination.local:
            self._confirm_local(delivery.cancellation)
        with self._server.post("/api/chat", delivery) as response:
            for line in self._server.lines(response):
                message = line.get("message") or {}
                delivery.on_aside(message.get("thinking") or "")
                delivery.on_text(message.get("content") or "")
                if line["done"]:
                    return CUT_SHORT if line.get("done_reason") == "length" else ""
        raise WriterError(BROKE_OFF)

    def models(self, cancellation: Cancellation) -> list[ListedModel]:
        with self._server.get("/api/tags", cancellation) as listing:
            return [
                ListedModel(
                    model["name"],
                    remote=bool(model.get("remote_host")) or is_cloud_model(model["name"]),
                    chats="completion" in (model.get("capabilities") or ["completion"]),
                )
                for model in listing["models"] or []
            ]

    def _confirm_local(self, cancellation: Cancellation) -> None:
        """A name can be pointed at a cloud model at any time, so ask before every send."""
        name = self._destination.model
        listed = [model for model in self.models(cancellation) if model.answers_to(name)]
        if not listed:
            raise WriterError(f"Ollama has no model called {name}. Fetch it with `ollama pull`.")
        if any(model.remote for model in listed):
            raise WriterError(
                f"Ollama runs {name} in its cloud, but this writer is marked as on this device. "
                "Remove that mark, or choose another model."
            )
