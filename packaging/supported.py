"""The systems and Pythons that AUM installs on. `check_wheels.py` proves each against the locks.

An old Python must be able to read this file, in order to be told that it is too old.
"""

from __future__ import annotations

import platform
import sys
import sysconfig
from typing import NamedTuple

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
_DARWIN_AHEAD_OF_MACOS = 9


class System(NamedTuple):
    """`oldest` is a version of macOS, of Windows or of Linux's C library."""

    label: str
    name: str
    processor: str
    oldest: tuple[int, ...]
    target: str
    """What uv calls it."""
    pythons: tuple[str, ...] = PYTHONS


SYSTEMS = (
    System("Linux on x86-64, with glibc 2.34", "Linux", "x86_64", (2, 34), "x86_64-manylinux_2_34"),
    System("Linux on Arm, with glibc 2.39", "Linux", "aarch64", (2, 39), "aarch64-manylinux_2_39"),
    System("macOS 14 on Apple silicon", "Darwin", "arm64", (14,), "aarch64-apple-darwin"),
    System(
        "macOS 13 on Apple silicon", "Darwin", "arm64", (13,), "aarch64-apple-darwin", PYTHONS[:3]
    ),
    System("macOS 13 on Intel", "Darwin", "x86_64", (13,), "x86_64-apple-darwin", PYTHONS[:3]),
    System("Windows 10 on x86-64", "Windows", "amd64", (10,), "x86_64-pc-windows-msvc"),
)


class Computer(NamedTuple):
    """What decides which wheels fit."""

    name: str
    processor: str
    version: tuple[int, ...]
    python: str


def this_computer() -> Computer:
    name, python = platform.system(), "{}.{}".format(*sys.version_info)
    if sys.implementation.name != "cpython":
        python += f" ({sys.implementation.name})"
    elif sysconfig.get_config_var("Py_GIL_DISABLED"):
        python += " (free-threaded)"
    elif sys.maxsize < 2**32:
        python += " (32-bit)"
    if name == "Windows":
        # An x86-64 Python also runs on Arm, so it is the Python that counts.
        processor = sysconfig.get_platform().partition("-")[2] or "x86"
        return Computer(name, processor, _numbers(platform.version()), python)
    if name == "Darwin":
        # Some Pythons are told that every macOS since 11 is 10.16. The kernel's number is true.
        version = _numbers(platform.release())[0] - _DARWIN_AHEAD_OF_MACOS
        return Computer(name, platform.machine(), (version,), python)
    library, number = platform.libc_ver()
    return Computer(
        name, platform.machine(), _numbers(number if library == "glibc" else ""), python
    )


def refusal(computer: Computer) -> str:
    """Why AUM cannot be installed there, or "" if it can."""
    alike = [s for s in SYSTEMS if (s.name, s.processor) == (computer.name, computer.processor)]
    if not alike:
        known = "; ".join(system.label for system in SYSTEMS)
        return (
            f"Some of AUM's parts are not made for {computer.name} on {computer.processor}. "
            f"It runs on these or later, with a 64-bit Python for the same processor: {known}."
        )
    fitting = next((system for system in alike if computer.version >= system.oldest), None)
    if fitting is None:
        return f"Some of AUM's parts need a newer system: {alike[-1].label}, or later."
    if computer.python not in fitting.pythons:
        return (
            f"On this computer AUM needs Python {fitting.pythons[0]} to {fitting.pythons[-1]}, "
            f"because some of its parts are made for no other. This is Python {computer.python}. "
            "Install one of those, and start AUM with it."
        )
    return ""


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".")[:2] if part.isdigit())
