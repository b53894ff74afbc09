"""Check a writer as the user gave it, and put it in its one canonical form."""

import ipaddress
import re
import socket
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from aum_core import bundled
from aum_core.domain.destinations import (
    MOST_WORD_CAP,
    Destination,
    Kind,
    host_of,
    is_cloud_model,
    is_loopback,
)
from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import checked_name, checked_text

# People paste the full address from a provider's documentation.
_PATHS = {
    Kind.OPENAI: r"/chat/completions$",
    Kind.ANTHROPIC: r"/v1(/messages)?$",
    Kind.OLLAMA: r"/(v1|api|api/chat)$",
}
_MODEL_CHARS = 4096


def checked(destination: Destination) -> Destination:
    name = checked_name(destination.name)
    checked_cap(destination.cap)
    checked_word_cap(destination.word_cap)
    destination = reachable(replace(destination, name=name))
    if destination.kind.is_server and not destination.model:
        raise InvalidInput("Name the model to use. Listing the server's models shows the choices.")
    return destination


def reachable(destination: Destination) -> Destination:
    """Check only what is needed in order to ask a writer for its models."""
    destination = replace(destination, kind=Kind(destination.kind), model=destination.model.strip())
    if destination.model:
        checked_text(destination.model, "The model's name", _MODEL_CHARS)
    if destination.kind.is_server:
        return _server(destination)
    if destination.url or destination.proxy or destination.preset:
        raise InvalidInput(f"A writer of kind {destination.kind} has no address.")
    if destination.kind is Kind.GGUF:
        return replace(destination, model=_gguf_path(destination.model), local=True)
    if destination.kind is Kind.ASSISTANT:
        if destination.local:
            raise InvalidInput("AUM cannot tell where an assistant sends text, so it is remote.")
        return replace(destination, model=destination.model and checked_name(destination.model))
    if destination.local:
        raise InvalidInput("What you paste from the clipboard leaves this device, so it is remote.")
    return replace(destination, model="")


def checked_cap(cap: int | None) -> int | None:
    if cap is not None and not 0 <= cap <= len(bundled.fields()):
        raise InvalidInput(f"The limit must be 0 to {len(bundled.fields())} fields.")
    return cap


def checked_word_cap(words: int | None) -> int | None:
    if words is not None and not 0 <= words <= MOST_WORD_CAP:
        raise InvalidInput(f"The limit must be 0 to {MOST_WORD_CAP:,} words.")
    return words


def checked_key(key: str) -> str:
    key = key.strip()
    if not re.fullmatch(r"[!-~]{0,8192}", key):
        raise InvalidInput("An API key has only plain letters, digits and signs, with no spaces.")
    return key


def _server(destination: Destination) -> Destination:
    presets = {name: p for name, p in bundled.presets().items() if p.kind is destination.kind}
    if destination.preset and destination.preset not in presets:
        raise InvalidInput(f"{destination.preset!r} is no preset of kind {destination.kind}.")
    url = destination.url.strip() or presets[destination.preset or destination.kind].url
    url = re.sub(_PATHS[destination.kind], "", _url(url, "address"))
    proxy = destination.proxy.strip() and _url(destination.proxy, "proxy")
    if url.startswith("http:") and not destination.allow_http and (proxy or not is_loopback(url)):
        raise InvalidInput(
            f"{url} is plain http: anyone on the way could read your requests and your key. Use "
            "https, or choose to allow plain http (--allow-http)."
        )
    if destination.local and (proxy or not is_loopback(url)):
        raise InvalidInput("Only a server at localhost, with no proxy, can be on this device.")
    if destination.local and is_cloud_model(destination.model):
        raise InvalidInput(f"{destination.model} runs in the cloud, so it is not on this device.")
    # A provider's privacy options apply however its address was entered.
    hosted = (n for n, p in presets.items() if p.needs_key and host_of(p.url) == host_of(url))
    return replace(destination, url=url, proxy=proxy, preset=next(hosted, destination.preset))


def _url(text: str, what: str) -> str:
    """The text is never quoted back: a mistaken paste may be an API key."""
    try:
        parts = urlsplit(text.strip())
        host = (parts.hostname or "").encode("idna").decode()
        port = "" if parts.port is None else f":{parts.port}"
        valid = parts.scheme in ("http", "https") and re.fullmatch(r"[\w.:-]+", host)
    except ValueError:
        valid = False
    if not valid or not re.fullmatch(r"[!-~]*", parts.path):
        raise InvalidInput(f"The {what} must look like https://example.com/v1.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InvalidInput(f"The {what} is shown and logged, so it cannot hold a key, ? or #.")
    return f"{parts.scheme}://{_one_spelling(host)}{port}{parts.path.rstrip('/')}"


def _one_spelling(host: str) -> str:
    """A numeric address has many spellings, and each would otherwise be a provider of its own."""
    with suppress(ValueError):
        address = ipaddress.IPv6Address(host)
        return str(address.ipv4_mapped or f"[{address}]")
    with suppress(OSError):
        return socket.inet_ntoa(socket.inet_aton(host))
    return f"[{host}]" if ":" in host else host


def _gguf_path(text: str) -> str:
    if not text:
        raise InvalidInput("Choose a GGUF file as the model.")
    path = Path(text).expanduser().absolute()
    try:
        with path.open("rb") as stream:
            if stream.read(4) != b"GGUF":
                raise InvalidInput(f"{path} is not a GGUF file.")
    except OSError as error:
        raise InvalidInput(f"Could not read {path}: {error.strerror}.") from error
    return str(path)
