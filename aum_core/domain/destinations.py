"""Where a request can go."""

import ipaddress
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from urllib.parse import urlsplit

THIS_DEVICE = "this device"
OLLAMA_CLOUD = "ollama.com"
ALL_ASSISTANTS = "assistants"
MOST_WORD_CAP = 1_000_000


class Kind(StrEnum):
    """How a writer is reached: a server's protocol, a GGUF file, the clipboard or a call."""

    OPENAI = "openai"
    ANTHROPIC = "anthropic"
    OLLAMA = "ollama"
    GGUF = "gguf"
    CLIPBOARD = "clipboard"
    ASSISTANT = "assistant"
    """An AI assistant that asks AUM for the user's voice, and writes the draft itself."""

    @property
    def is_server(self) -> bool:
        return not (self is Kind.GGUF or self.is_handed_text)

    @property
    def is_handed_text(self) -> bool:
        """Whether it gets the body as plain text, and sends AUM no reply."""
        return self in (Kind.CLIPBOARD, Kind.ASSISTANT)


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
class Limits:
    """The most that a provider may ever be sent, through all of its writers together."""

    cap: int | None = None
    word_cap: int | None = None
    denied: frozenset[str] = frozenset()

    def tightened(self, other: "Limits") -> "Limits":
        """The stricter of the two in each respect."""
        return Limits(
            _lower(self.cap, other.cap),
            _lower(self.word_cap, other.word_cap),
            self.denied | other.denied,
        )


def _lower(*caps: int | None) -> int | None:
    return min((cap for cap in caps if cap is not None), default=None)


@dataclass(frozen=True)
class Destination:
    """A writer and the terms on which it is used. Its API key is never part of this value.

    `cap`, `denied`, `hide_details`, `let_go` and `word_cap` belong to its provider.
    """

    name: str
    kind: Kind
    url: str = ""
    model: str = ""
    """The server's name for the model, the path of a GGUF file, or the name an assistant gives."""
    local: bool = False
    """Whether what is sent stays on this device, so that device-only items may go."""
    preset: str = ""
    proxy: str = ""
    allow_http: bool = False
    cap: int | None = None
    """The most fields that its provider may ever be sent."""
    allowed: frozenset[str] = frozenset()
    """Device-only fields, samples and tiers that may go here all the same."""
    denied: frozenset[str] = frozenset()
    """Fields, samples and tiers that never go to its provider."""
    hide_details: bool = False
    """Whether private details are hidden unless the user says otherwise for one request."""
    let_go: frozenset[str] = frozenset()
    """Details, case-folded, that the user always lets go to its provider."""
    word_cap: int | None = None
    """The most words of the user's own writing that its provider may ever be sent."""

    @property
    def limits(self) -> Limits:
        return Limits(self.cap, self.word_cap, self.denied)

    @property
    def recipient(self) -> str:
        """Its provider: who ends up with the request. Totals and limits go by this."""
        # A server at localhost that may pass requests on is kept apart from this device.
        if self.local:
            return THIS_DEVICE
        if self.kind is Kind.CLIPBOARD:
            return "clipboard"
        if self.kind is Kind.ASSISTANT:
            return f"assistant {self.model.casefold()}" if self.model else ALL_ASSISTANTS
        if not is_loopback(self.url):
            return host_of(self.url)
        return OLLAMA_CLOUD if is_cloud_model(self.model) else "localhost"

    @property
    def address(self) -> str:
        """One line that says exactly where a request goes."""
        if self.kind is Kind.CLIPBOARD:
            return "your clipboard, and wherever you paste it"
        if self.kind is Kind.ASSISTANT:
            which = f"the assistant that calls itself {self.model}"
            return f"{which if self.model else 'the assistant that asks'}, and whoever runs it"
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
    """A model that a server says it offers."""

    name: str
    remote: bool = False
    """Whether the server says that it runs this model on another machine."""
    chats: bool = True
    """False for one that is known to do other work, such as an embedder."""

    def answers_to(self, name: str) -> bool:
        """Ollama leaves out the tag `latest`, and Gemini lists names under `models/`."""
        ours, theirs = (
            text.lower().removesuffix(":latest").removeprefix("models/")
            for text in (self.name, name)
        )
        return ours == theirs
