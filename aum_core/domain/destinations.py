"""Where a request can go."""

import ipaddress
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from urllib.parse import urlsplit

THIS_DEVICE = "this device"
OLLAMA_CLOUD = "ollama.com"


class Kind(StrEnum):
    OPENAI = "openai"
    ANTHROPIC = "anthropic"
    OLLAMA = "ollama"
    GGUF = "gguf"
    CLIPBOARD = "clipboard"

    @property
    def is_server(self) -> bool:
        return self not in (Kind.GGUF, Kind.CLIPBOARD)


@dataclass(frozen=True)
class Preset:
    """A known provider: its address, and what its requests must say to keep data private."""

    name: str
    label: str
    kind: Kind
    url: str
    about: str
    needs_key: bool
    body: Mapping[str, Any]


@dataclass(frozen=True)
class Destination:
    """A writer and the terms on which it is used. Its API key is never part of this value."""

    name: str
    kind: Kind
    url: str = ""
    model: str = ""
    """The server's name for the model, or the path of a GGUF file."""
    local: bool = False
    """Whether what is sent stays on this device, so that device-only items may go."""
    preset: str = ""
    proxy: str = ""
    allow_http: bool = False
    cap: int | None = None
    """The most fields that its recipient may ever be sent."""
    allowed: frozenset[str] = frozenset()
    """Device-only fields, samples and tiers that may go here all the same."""
    denied: frozenset[str] = frozenset()
    """Fields, samples and tiers that never go here."""

    @property
    def recipient(self) -> str:
        """Who ends up with the request. Exposure is totalled under this, not under the name."""
        # A server at localhost that passes requests on has had nothing of what stayed here.
        if self.local:
            return THIS_DEVICE
        if self.kind is Kind.CLIPBOARD:
            return "clipboard"
        if not is_loopback(self.url):
            return host_of(self.url)
        return OLLAMA_CLOUD if is_cloud_model(self.model) else "localhost"

    @property
    def address(self) -> str:
        """One line that says exactly where a request goes."""
        if self.kind is Kind.CLIPBOARD:
            return "your clipboard, and wherever you paste it"
        if self.kind is Kind.GGUF:
            return self.model
        return f"{self.model} at {self.url}" + (f" through {self.proxy}" if self.proxy else "")


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").rstrip(".")


def is_loopback(url: str) -> bool:
    host = host_of(url)
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_cloud_model(model: str) -> bool:
    """Whether Ollama, though it answers on this device, passes this model's requests on."""
    return model.lower().removesuffix(":latest").endswith((":cloud", "-cloud"))


@dataclass(frozen=True)
class ListedModel:
    name: str
    remote: bool = False
    """Whether the server says that it runs this model on another machine."""

    def answers_to(self, name: str) -> bool:
        """Ollama leaves out the tag `latest`, and Gemini lists names under `models/`."""
        ours, theirs = (
            text.lower().removesuffix(":latest").removeprefix("models/")
            for text in (self.name, name)
        )
        return ours == theirs
