"""The native host and the extension, put where a browser or Thunderbird looks for them.

Each goes in a file of AUM's own, so no file of the program's is ever changed.
"""

import configparser
import json
import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from aum_app.bridge import launching
from aum_app.connections import environment, extension
from aum_app.connections.programs import Family, Program
from aum_app.connections.writing import write_whole


def connect(program: Program, revision: int) -> Iterator[Path]:
    """Yields each path as it is written. A higher `revision` makes the program update."""
    own, manifest = program.own_folder, extension.manifest_for(program.family)
    manifest["version"] += f".{revision}"
    if program.family is Family.CHROMIUM:
        key = extension.ChromiumKey(own / "key.pem")
        files = extension.files_with(manifest | {"key": key.for_manifest})
        allowed = {"allowed_origins": [f"chrome-extension://{key.extension_id}/"]}
        if program.installs:
            packed = write_whole(own / "aum.crx", key.packed(files))
            pointer = {"external_crx": str(packed), "external_version": manifest["version"]}
            folder = program.folders[0] / "External Extensions"
            yield write_whole(folder / f"{key.extension_id}.json", _as_json(pointer))
    else:
        files = extension.files_with(manifest)
        name = manifest["browser_specific_settings"]["gecko"]["id"]
        allowed = {"allowed_extensions": [name]}
        yield write_whole(own / "aum.xpi", extension.zipped(files))
        for profile in profiles_of(program):
            yield write_whole(profile / "extensions" / f"{name}.xpi", extension.zipped(files))
    shutil.rmtree(own / "extension", ignore_errors=True)
    for name, content in files.items():
        write_whole(own / "extension" / name, content)
    yield own / "extension"
    yield (script := _write_script(program))
    about = {"name": _host_name(program), "description": "AUM", "type": "stdio"}
    yield write_whole(_host_file(program), _as_json(about | {"path": str(script)} | allowed))
    _register(program)


def unregister(program: Program) -> None:
    """On Windows, where several browsers read one key."""
    if sys.platform == "win32":
        import winreg

        with suppress(FileNotFoundError):
            if winreg.QueryValue(winreg.HKEY_CURRENT_USER, _key(program)) == str(
                _host_file(program)
            ):
                winreg.DeleteKey(winreg.HKEY_CURRENT_USER, _key(program))


def profiles_of(program: Program) -> list[Path]:
    """Thunderbird's. Firefox would turn down an extension that Mozilla has not signed."""
    found = []
    for folder in program.folders if program.family is Family.THUNDERBIRD else ():
        listing = configparser.ConfigParser(interpolation=None, strict=False)
        with suppress(configparser.Error, UnicodeError):
            listing.read(folder / "profiles.ini", "utf-8-sig")
        found += [folder / section["Path"] for section in listing.values() if "Path" in section]
    return [profile for profile in found if profile.is_dir()]


def _register(program: Program) -> None:
    if sys.platform == "win32":
        import winreg

        path = str(_host_file(program))
        winreg.SetValue(winreg.HKEY_CURRENT_USER, _key(program), winreg.REG_SZ, path)


def _key(program: Program) -> str:
    return rf"{program.registry}\NativeMessagingHosts\{_host_name(program)}"


def _host_name(program: Program) -> str:
    """Firefox and Thunderbird read one folder, so they need two names."""
    return "aum.thunderbird" if program.family is Family.THUNDERBIRD else "aum.browser"


def _host_file(program: Program) -> Path:
    folder = program.own_folder if sys.platform == "win32" else program.place
    return folder / f"{_host_name(program)}.json"


def _write_script(program: Program) -> Path:
    """A host's manifest names a program and no arguments, so this script adds them."""
    command = [*launching.command(), "native-host", program.name]
    variables = environment.for_browser().items()
    if sys.platform == "win32":
        lines = [
            "@echo off",
            "chcp 65001 >nul",
            *(f'set "{name}={value}"' for name, value in variables),
        ]
        text = "\r\n".join([*lines, " ".join(f'"{word}"' for word in command), ""])
        return write_whole(program.own_folder / "host.bat", text.replace("%", "%%").encode())
    lines = ["#!/bin/sh", *(f"export {name}={shlex.quote(value)}" for name, value in variables)]
    text = "\n".join([*lines, f"exec {shlex.join(command)}", ""])
    return write_whole(program.own_folder / "host", os.fsencode(text), 0o700)


def _as_json(value: object) -> bytes:
    return json.dumps(value, indent=2).encode() + b"\n"
