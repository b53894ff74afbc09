"""Where the vault is, for a program that has to find it and need not open it."""

import os
from pathlib import Path

import platformdirs


def vault_folder(chosen: Path | None = None) -> Path:
    """By default `AUM_HOME`, or else a folder in the platform's place for data."""
    default = os.environ.get("AUM_HOME") or platformdirs.user_data_path("aum") / "vault"
    return Path(chosen or default).expanduser().absolute()
