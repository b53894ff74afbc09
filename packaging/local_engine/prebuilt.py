"""The wheel that llama-cpp-python's makers publish, on an index of their own."""

import os
import platform
from pathlib import Path

from local_engine.commands import Commands

MAKERS = "https://abetlen.github.io/llama-cpp-python/whl"
SECONDS_TO_ANSWER = 5


def fetch(commands: Commands, version: str, wheels: Path) -> bool:
    """Put the wheel in `wheels`, if there is one for this computer and it can be reached."""
    index = os.environ.get("AUM_ENGINE_INDEX", MAKERS)
    kind = kind_for(platform.system(), platform.machine(), _has_avx2())
    if not index or not kind:
        return False
    return commands.pip(
        *("download", f"llama-cpp-python=={version}", "--no-deps", "--only-binary", ":all:"),
        *("--index-url", f"{index.rstrip('/')}/{kind}", "--dest", wheels),
        *("--retries", 0, "--timeout", SECONDS_TO_ANSWER, "--disable-pip-version-check"),
    )


def kind_for(system: str, processor: str, has_avx2: bool) -> str | None:
    """Which of the makers' builds fits. Those for x86 load without AVX2, and crash later."""
    if system == "Darwin":
        return "metal" if processor == "arm64" else None
    return "cpu" if has_avx2 or processor == "aarch64" else None


def _has_avx2() -> bool:
    import numpy

    found = numpy.show_config(mode="dicts")["SIMD Extensions"].get("found", ())
    return bool({"AVX2", "X86_V3"} & set(found))
