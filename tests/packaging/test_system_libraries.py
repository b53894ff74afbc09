import sys

import pytest

from aum_app.window import application
from aum_app.window.desktop import system_libraries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks them")


@pytest.fixture
def computer(monkeypatch):
    def set_up(tool, *lacking):
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        monkeypatch.setattr(system_libraries, "_loads", lambda name: name not in lacking)
        monkeypatch.setattr(system_libraries.shutil, "which", lambda name: name == tool)
        monkeypatch.setattr(system_libraries.os, "geteuid", lambda: 1000)

    return set_up


@pytest.mark.parametrize(
    ("tool", "command"),
    [
        ("apt-get", "sudo apt-get update && sudo apt-get install -y libegl1 libxcb-cursor0"),
        ("dnf", "sudo dnf install -y 'libEGL.so.1()(64bit)' 'libxcb-cursor.so.0()(64bit)'"),
        ("pacman", "sudo pacman -S --needed --noconfirm libglvnd xcb-util-cursor"),
        ("unknown", "missing: libEGL.so.1, libxcb-cursor.so.0."),
    ],
)
def test_missing_libraries_are_named_with_the_command(computer, capsys, tool, command):
    computer(tool, "libEGL.so.1", "libxcb-cursor.so.0")
    assert application.run() == 1
    assert f"{command}\n" in capsys.readouterr().err


def test_wayland_needs_no_x11_libraries(computer, monkeypatch):
    computer("apt-get", "libxcb-cursor.so.0")
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
    assert not system_libraries.missing()
