"""The programs that AUM can connect, from `connections.toml`, and its own folder for each."""

import os
import sys
import tomllib
from dataclasses import dataclass
from enum import StrEnum
from importlib import resources
from pathlib import Path
from typing import Any

import platformdirs


class Family(StrEnum):
    """Programs that are set up alike. Each of the first three has a manifest of its own."""

    CHROMIUM = "chromium"
    FIREFOX = "firefox"
    THUNDERBIRD = "thunderbird"
    ASSISTANT = "assistant"


@dataclass(frozen=True)
class Program:
    """One entry of `connections.toml`, which explains the parts, with this system's paths."""

    name: str
    label: str
    family: Family
    folders: tuple[Path, ...]
    place: Path
    """An assistant's settings file, or the folder for native messaging hosts."""
    registry: str = ""
    servers: str = ""
    installs: bool = False
    tested: bool = False

    @property
    def is_installed(self) -> bool:
        return any(folder.is_dir() for folder in self.folders)

    @property
    def own_folder(self) -> Path:
        return _own_folders() / self.name


def programs() -> dict[str, Program]:
    text = resources.files("aum_resources").joinpath("connections.toml").read_text("utf-8")
    return {name: _program(name, entry) for name, entry in tomllib.loads(text).items()}


def extension_is_connected() -> bool:
    return any(_own_folders().glob("*/extension"))


def _own_folders() -> Path:
    return platformdirs.user_data_path("aum") / "connections"


def _program(name: str, entry: dict[str, Any]) -> Program:
    folders = tuple(filter(None, map(_path, entry["folders"])))
    place = _path(entry.get("file") or entry.get("hosts", {}))
    on_linux = sys.platform == "linux"
    return Program(
        name,
        entry["label"],
        Family(entry["kind"]),
        folders,
        place or folders[0] / "NativeMessagingHosts",
        entry.get("registry", ""),
        entry.get("servers", ""),
        entry.get("installs", False) and on_linux,
        entry.get("tested", False) and on_linux,
    )


def _path(given: str | dict[str, str]) -> Path | None:
    system = sys.platform if sys.platform in ("darwin", "win32") else "linux"
    text = given if isinstance(given, str) else given.get(system)
    if text is None:
        return None
    settings = {
        "linux": os.environ.get("XDG_CONFIG_HOME") or "~/.config",
        "darwin": "~/Library/Application Support",
        "win32": os.environ.get("APPDATA") or "~/AppData/Roaming",
    }[system]
    return Path(text.replace("@", settings, 1)).expanduser()
