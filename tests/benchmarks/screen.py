"""A virtual X screen whose pixels can be watched from outside the program that draws them."""

import mmap
import os
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_WIDTH, _HEIGHT = 1280, 900


class Screen:
    def __init__(self, display: str, folder: str, dump: mmap.mmap) -> None:
        self.environment = os.environ | {
            "DISPLAY": display,
            "QT_QPA_PLATFORM": "xcb",
            "XDG_CONFIG_HOME": folder,
            "AUM_LOGS": folder,
            # An installed program has its bytecode, so the first start must leave that behind.
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": folder,
        }
        self._dump = dump
        # An XWD file: a header, twelve bytes for each colour, then four for each pixel.
        header = struct.unpack_from(">20I", dump)
        self._middle_row = header[0] + 12 * header[19] + 4 * _WIDTH * (_HEIGHT // 2)

    def colours(self) -> int:
        """How many there are across the middle of the screen. A blank screen has one."""
        row = self._dump[self._middle_row : self._middle_row + 4 * _WIDTH]
        return len(set(memoryview(row).cast("I")))


@contextmanager
def virtual_screen() -> Iterator[Screen]:
    with TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{_WIDTH}x{_HEIGHT}x24"]
        command += ["-fbdir", folder, "-nolisten", "tcp", "-noreset", "-nocursor"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                assert server.stdout
                display = f":{server.stdout.readline().strip()}"
                with (
                    Path(folder, "Xvfb_screen0").open("rb") as file,
                    mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as dump,
                ):
                    yield Screen(display, folder, dump)
            finally:
                server.terminate()
