"""Qt's own warnings. Their text can quote a path or a label, so the log gets only a category."""

import sys
from enum import Enum
from functools import cache

from PySide6.QtCore import QMessageLogContext, QtMsgType, qFormatLogMessage, qInstallMessageHandler

from aum_core import diagnostics


class _Category(Enum):
    """Each value is how the names of some of Qt's logging categories begin."""

    PLATFORM = "qt.qpa"
    TEXT = "qt.text"
    IMAGES = ("qt.svg", "qt.gui.imageio")
    ACCESSIBILITY = "qt.accessibility"
    DBUS = "qt.dbus"
    NETWORK = "qt.network"
    WIDGETS = "qt.widgets"
    CORE = "qt.core"
    GENERAL = ""


def log_qt_warnings() -> None:
    qInstallMessageHandler(_handle)


def _handle(level: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if level not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg):
        name = str(context.category)
        _log_once(level, next(known for known in _Category if name.startswith(known.value)))
    print(qFormatLogMessage(level, context, message), file=sys.stderr)


@cache
def _log_once(level: QtMsgType, category: _Category) -> None:
    """Qt can repeat a warning at every repaint."""
    diagnostics.qt_message(level, category)
