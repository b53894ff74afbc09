"""A warning over whatever the user is doing, which takes neither the focus nor a press."""

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtWidgets import QDialog

from aum_app.widgets.layout import column
from aum_app.widgets.notice import Notice

_SHOWN_MS = 15_000
_WIDTH, _MARGIN = 420, 24


class PassingNotice(QDialog):
    """A dialog, so that locking closes it as it does the others."""

    def __init__(self) -> None:
        super().__init__()
        kind = Qt.WindowType
        plain = kind.Tool | kind.FramelessWindowHint | kind.WindowStaysOnTopHint
        self.setWindowFlags(plain | kind.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setFixedWidth(_WIDTH)
        self.notice = Notice(closable=True)
        self.notice.closer.clicked.connect(self.reject)
        self.setLayout(column(self.notice, margin=4))
        self._passing = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._passing.timeout.connect(self.reject)
        self.rejected.connect(self.notice.clear)

    def warn(self, text: str, screen: QRect) -> None:
        self.notice.tell(text, "warning")
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))
        self.move(screen.right() - _WIDTH - _MARGIN, screen.top() + _MARGIN)
        self.show()
        self._passing.start()
