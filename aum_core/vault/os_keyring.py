"""The device key's place in the operating system's keyring."""

import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from aum_core.domain.errors import KeyringUnavailable

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

_T = TypeVar("_T")

_SERVICE = "AUM"
# Plug-ins can offer back ends that keep secrets in a plain file, or throw them away.
_TRUSTED = frozenset(
    f"keyring.backends.{name}"
    for name in ("SecretService", "libsecret", "kwallet", "macOS", "Windows")
)
# Long enough to answer the keyring's own unlock prompt, which would otherwise wait for ever.
_DEADLINE_SECONDS = 20.0


def store(vault_id: str, secret: str) -> None:
    def write(backend: "KeyringBackend") -> str | None:
        # Windows keeps a copy of a secret that is overwritten.
        if backend.get_password(_SERVICE, vault_id) is not None:
            backend.delete_password(_SERVICE, vault_id)
        backend.set_password(_SERVICE, vault_id, secret)
        return backend.get_password(_SERVICE, vault_id)

    if _ask(write) != secret:
        raise KeyringUnavailable("The system keyring did not keep the key.")


def load(vault_id: str) -> str:
    secret = _ask(lambda backend: backend.get_password(_SERVICE, vault_id))
    if secret is None:
        raise KeyringUnavailable("The system keyring holds no key for this vault.")
    return secret


def discard(vault_id: str) -> None:
    """Best effort: once its slot is gone from the key file, the secret opens nothing there."""
    with suppress(KeyringUnavailable):
        _ask(lambda backend: backend.delete_password(_SERVICE, vault_id))


def _ask(action: Callable[["KeyringBackend"], _T]) -> _T:
    answers: queue.SimpleQueue[tuple[_T] | KeyringUnavailable] = queue.SimpleQueue()

    def run() -> None:
        try:
            answers.put((action(_backend()),))
        except KeyringUnavailable as error:
            answers.put(error)
        except Exception as error:  # back ends raise D-Bus and Win32 errors of their own
            kind = type(error).__name__
            answers.put(KeyringUnavailable(f"The system keyring is locked or refused ({kind})."))

    threading.Thread(target=run, name="keyring", daemon=True).start()
    try:
        answer = answers.get(timeout=_DEADLINE_SECONDS)
    except queue.Empty:
        raise KeyringUnavailable("The system keyring did not answer.") from None
    if isinstance(answer, KeyringUnavailable):
        raise answer
    return answer[0]


def _backend() -> "KeyringBackend":
    import keyring

    chosen = keyring.get_keyring()
    candidates: list[KeyringBackend] = getattr(chosen, "backends", [chosen])
    for backend in candidates:
        if type(backend).__module__ in _TRUSTED:
            return backend
    raise KeyringUnavailable("This computer has no system keyring that AUM trusts.")
