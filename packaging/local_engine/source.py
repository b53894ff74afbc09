"""Compiles llama-cpp-python from its source package, leaving out what AUM never loads.

pip is not left to unpack the package: some of its paths are too long for Windows.
"""

import hashlib
import os
import re
import shutil
import ssl
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from http.client import HTTPException
from pathlib import Path, PurePosixPath

import truststore

from local_engine.commands import Commands

SETTINGS = Path(__file__).with_name("only_what_is_loaded.cmake")
# As GCC 12 compiles them, the engine's kernels for Intel's AMX die of an illegal instruction.
# Every compiler takes this flag, unlike `-mno-amx-int8`.
WITHOUT_AMX = "-U__AMX_INT8__"
_LLAMA_CPP = ("vendor", "llama.cpp")
_NEEDED_FOLDERS = {"cmake", "ggml", "include", "src", "vendor"}


class NotFetched(Exception):
    """The source package could not be downloaded, which may be different next time."""


def has_compiler() -> bool:
    if sys.platform == "darwin":
        # `c++` is always there, if only to offer to install the real one.
        return bool(_output("xcode-select", "--print-path"))
    if sys.platform == "win32":
        installer = Path(os.environ["PROGRAMFILES(X86)"], "Microsoft Visual Studio", "Installer")
        tools = "Microsoft.VisualStudio.Component.VC.Tools.x86.x64"
        query = ("-products", "*", "-requires", tools, "-property", "installationPath")
        return bool(_output(str(installer / "vswhere.exe"), *query))
    return "CXX" in os.environ or any(map(shutil.which, ("c++", "g++", "clang++")))


def make_wheel(commands: Commands, version: str, sha256: str, wheels: Path, portable: bool) -> bool:
    with tempfile.TemporaryDirectory(prefix="aum", ignore_cleanup_errors=True) as name:
        archive, source = Path(name, "source.tar.gz"), Path(name, "s")
        _download(version, sha256, archive)
        unpack(archive, source)
        shutil.copy(SETTINGS, source.joinpath(*_LLAMA_CPP))
        # pip's own cache ignores the flags, and would hand back a wheel built with others.
        options = ("--no-deps", "--no-cache-dir", "--wheel-dir", wheels)
        return commands.pip("wheel", source, *options, variables=_variables(portable))


def unpack(archive: Path, folder: Path) -> None:
    with tarfile.open(archive, "r|gz") as package:
        for member in package:
            parts = PurePosixPath(member.name).parts[1:]
            unneeded = (
                len(parts) > 3 and parts[:2] == _LLAMA_CPP and parts[2] not in _NEEDED_FOLDERS
            )
            if member.isfile() and not unneeded and (content := package.extractfile(member)):
                target = folder.joinpath(*parts)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content.read())


def _download(version: str, sha256: str, archive: Path) -> None:
    # Only pip knows which index the user has set up, and it names addresses only in its log.
    links = _output(sys.executable, "-m", "pip", "index", "versions", "llama-cpp-python", "-vv")
    address = re.search(rf"\w+://\S+/llama_cpp_python-{re.escape(version)}\.tar\.gz", links)
    if not address:
        raise NotFetched(f"pip found no source package of llama-cpp-python {version}.")
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with urllib.request.urlopen(address[0], timeout=180, context=trust) as response:
            content = response.read()
    except (OSError, HTTPException) as error:
        raise NotFetched(f"The source package could not be downloaded: {error}") from error
    if hashlib.sha256(content).hexdigest() != sha256:
        raise NotFetched("The source package is not the locked one: its SHA-256 differs.")
    archive.write_bytes(content)


def _variables(portable: bool) -> dict[str, str]:
    flags = ["-DLLAVA_BUILD=OFF", f"-DCMAKE_PROJECT_llama.cpp_INCLUDE={SETTINGS.name}"]
    flags.append(os.environ.get("CMAKE_ARGS", ""))
    if portable:
        flags.append("-DGGML_NATIVE=OFF")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(min(os.cpu_count() or 1, 8)))
    return {"CMAKE_ARGS": " ".join(flags), "CMAKE_BUILD_PARALLEL_LEVEL": jobs} | {
        name: f"{os.environ.get(name, '')} {WITHOUT_AMX}" for name in ("CFLAGS", "CXXFLAGS")
    }


def _output(*command: str) -> str:
    """What a command prints, or nothing if it is missing or fails."""
    try:
        return subprocess.check_output(
            command, stderr=subprocess.DEVNULL, text=True, errors="replace"
        ).strip()
    except (OSError, subprocess.CalledProcessError):
        return ""
