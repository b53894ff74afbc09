"""The variables that AUM needs when another program starts it."""

import os

from aum_core.services.vault_folder import vault_folder

_FOLDERS = ("AUM_MODELS", "AUM_LOGS", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
_DESKTOP = (
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "XDG_RUNTIME_DIR",
    "DBUS_SESSION_BUS_ADDRESS",
)


def for_browser() -> dict[str, str]:
    return {"AUM_HOME": str(vault_folder())} | _now(_FOLDERS)


def for_assistant() -> dict[str, str]:
    """An assistant passes on few of its own, and without these AUM could not open its window."""
    return for_browser() | _now(_DESKTOP)


def _now(names: tuple[str, ...]) -> dict[str, str]:
    return {name: os.environ[name] for name in names if os.environ.get(name)}
