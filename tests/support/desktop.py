"""A virtual X screen with a window manager, on which real programs are worked by real keys."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

PROGRAMS = ("Xvfb", "openbox", "xdotool", "xclip")
_SCREEN = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"]


class Desktop:
    def __init__(self, display, pixels):
        self._pixels = pixels
        self.environment = os.environ | {
            "DISPLAY": display,
            "QT_QPA_PLATFORM": "xcb",
            "LC_ALL": "C.UTF-8",
        }

    def run(self, *command, **options):
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=60, **options
        )

    @contextmanager
    def program(self, *command, **options):
        options = {"env": self.environment, "start_new_session": True} | options
        with subprocess.Popen(command, **options) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def aum(self, *arguments, under=()):
        return self.program(*under, sys.executable, "-m", "aum_app", *arguments)

    def in_front(self):
        return self.run("xdotool", "getactivewindow", "getwindowname").stdout.strip()

    def wait_for(self, title):
        """Until a window whose title starts so has taken the focus by itself."""
        self.until(lambda: self.in_front().startswith(title))
        time.sleep(0.3)

    def type(self, text):
        self.run("xdotool", "type", text)

    def press(self, keys):
        self.run("xdotool", "key", keys)

    def click(self, x, y, button=1):
        """Within the window in front."""
        place = ("mousemove", "--window", "%1", str(x), str(y))
        self.run("xdotool", "getactivewindow", *place, "click", str(button))

    def shows_bar(self, colour, width):
        pixel = re.escape(bytes.fromhex(colour[1:])[::-1])
        return re.search(b"%s.(?:%s.){%d}" % (pixel, pixel, width), self._pixels.read_bytes(), re.S)

    def clipboard(self):
        return self.run("xclip", "-out", "-selection", "clipboard").stdout

    def until(self, condition, pressing=None):
        for _ in range(600):
            if result := condition():
                return result
            if pressing:
                self.press(pressing)
            time.sleep(0.3 if pressing else 0.1)
        pytest.fail(f"it never happened; in front is {self.in_front()!r}")


@contextmanager
def new_desktop(need):
    need(all(map(shutil.which, PROGRAMS)), ", ".join(PROGRAMS))
    quiet = {"stderr": subprocess.DEVNULL, "text": True}
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen([*_SCREEN, "-fbdir", folder], stdout=subprocess.PIPE, **quiet) as x,
    ):
        try:
            desktop = Desktop(f":{x.stdout.readline().strip()}", Path(folder, "Xvfb_screen0"))
            with desktop.program("openbox", stdout=subprocess.DEVNULL, **quiet):
                desktop.until(lambda: desktop.run("xdotool", "get_num_desktops").stdout)
                yield desktop
        finally:
            x.terminate()
