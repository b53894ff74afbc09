import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest


class Desktop:
    """A virtual X screen, on which the real `aum` runs and is worked by real key presses."""

    def __init__(self, display):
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
    def aum(self, *arguments, under=()):
        command = [*under, sys.executable, "-m", "aum_app", *arguments]
        with subprocess.Popen(command, env=self.environment, start_new_session=True) as process:
            try:
                yield process
            finally:
                os.killpg(process.pid, 15)

    def focus(self, title):
        """There is no window manager to do it."""
        search = ("xdotool", "search", "--onlyvisible", "--name", title)
        window = self.until(lambda: self.run(*search).stdout.split())[0]
        self.run("xdotool", "windowfocus", "--sync", window)
        time.sleep(0.5)

    def type(self, text):
        self.run("xdotool", "type", text)

    def press(self, keys):
        self.run("xdotool", "key", keys)

    def clipboard(self):
        return self.run("xclip", "-out", "-selection", "clipboard").stdout

    def until(self, condition, pressing=None):
        for _ in range(200):
            if result := condition():
                return result
            if pressing:
                self.press(pressing)
            time.sleep(0.3)
        pytest.fail("it never happened")


@pytest.fixture
def desktop(need):
    need(all(map(shutil.which, ("Xvfb", "xdotool", "xclip"))), "Xvfb, xdotool and xclip")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x900x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as x:
        yield Desktop(f":{x.stdout.readline().strip()}")
        x.terminate()
