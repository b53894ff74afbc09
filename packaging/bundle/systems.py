"""All that differs between the bundles for Linux, macOS and Windows. Only Linux's is tested."""

import re
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
ICON = ROOT / "resources" / "aum_resources" / "icons" / "aum.svg"

# Plug-ins that AUM never loads, and the libraries that they draw in. The virtual keyboard is GPL.
_UNUSED_QT = re.compile(
    r"Qt6?(Qml|Quick|Pdf|VirtualKeyboard|EglFS|EglFs)|translations[/\\]|egldeviceintegrations"
    r"|q(tvirtualkeyboard|pdf|gtk3|eglfs|linuxfb|vnc|vkkhr|minimalegl|evdev)"
)
# Libraries of the building computer that another may lack, or have under another version. The
# rest (graphics, fonts, D-Bus, C++) must be the user's own, to match their drivers and settings.
_CARRIED = re.compile(
    r"lib(python3|ssl|crypto|ffi|bz2|lzma|expat|mpdec|sqlite3|gomp"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|util))\b"
)


class System:
    """What every bundle has in common. Each operating system overrides what differs."""

    icon_suffix = ""
    # Arguments for PyInstaller's EXE and, where there is one, its BUNDLE.
    program: Mapping[str, object] = {}
    application: Mapping[str, object] = {}

    def icon(self, folder: Path) -> str | None:
        if not self.icon_suffix:
            return None
        reader = QImageReader(str(ICON))
        reader.setScaledSize(QSize(256, 256))
        path = str(folder / f"aum{self.icon_suffix}")
        if not reader.read().save(path):
            raise OSError(f"Qt could not write {path}")
        return path

    def ships(self, name: str, source: str, kind: str) -> bool:
        # pip's record of where it installed from names a folder of whoever built the bundle.
        return not (_UNUSED_QT.search(name) or name.endswith("direct_url.json"))

    def finish(self, folder: Path) -> None:
        shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")


class Linux(System):
    """Carries only the system libraries that may be missing, and adds a desktop installer."""

    def ships(self, name: str, source: str, kind: str) -> bool:
        if kind == "BINARY" and not Path(source).is_relative_to(sys.prefix):
            return bool(_CARRIED.match(name))
        return super().ships(name, source, kind)

    def finish(self, folder: Path) -> None:
        super().finish(folder)
        for file in (ICON, *(HERE / "linux").iterdir()):
            shutil.copy(file, folder)


class MacOS(System):
    """Makes an application bundle, which opens no terminal."""

    icon_suffix = ".icns"
    program: Mapping[str, object] = {"console": False}
    application: Mapping[str, object] = {"name": "AUM.app"}


class Windows(System):
    """Makes a console program that hides its console when started by a double click."""

    icon_suffix = ".ico"
    # One program serves both the terminal and a double click.
    program: Mapping[str, object] = {"hide_console": "hide-early"}


def current() -> System:
    return {"darwin": MacOS, "win32": Windows}.get(sys.platform, Linux)()
