"""Runs Python for the builder, and keeps what it prints in the build's log."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path


class Interrupted(Exception):
    """pip was killed, for example at log-out, so the build should be tried again."""


class Commands:
    """Each method says whether its command succeeded."""

    def __init__(self, log: Path) -> None:
        self.log = log
        log.write_bytes(b"")

    def pip(self, *arguments: object, variables: Mapping[str, str] | None = None) -> bool:
        code = self._python("-m", "pip", *arguments, variables=variables)
        if was_killed(code):
            raise Interrupted
        return code == 0

    def engine_loads(self) -> bool:
        return self._python("-c", "import llama_cpp; llama_cpp.llama_backend_init()") == 0

    def note(self, text: str) -> None:
        with self.log.open("a", encoding="utf-8") as output:
            print(text, file=output)

    def _python(self, *arguments: object, variables: Mapping[str, str] | None = None) -> int:
        command = [sys.executable, *map(str, arguments)]
        environment = {**os.environ, **(variables or {})}
        with self.log.open("ab") as output:
            return subprocess.call(command, stdout=output, stderr=output, env=environment)


def was_killed(code: int) -> bool:
    """A signal gives a negative code. Windows gives a status, such as 0xC000013A, instead."""
    return not 0 <= code <= 255
