"""Short ways to arrange widgets."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
Part = QWidget | QLayout | int | None
"""A widget, a layout, a gap in pixels, or STRETCH."""
Margin = int | tuple[int, int, int, int]

PAGE_MARGIN = (22, 16, 22, 18)


def column(
    *parts: Part, gap: int = 10, margin: Margin = 0, grow: QWidget | QLayout | None = None
) -> QVBoxLayout:
    """`grow` names the part that takes any spare room."""
    layout = QVBoxLayout()
    _fill(layout, parts, gap, margin, grow)
    return layout


def row(
    *parts: Part, gap: int = 8, margin: Margin = 0, grow: QWidget | QLayout | None = None
) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, gap, margin, grow)
    return layout


def panel(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def card(*parts: Part, gap: int = 8) -> QFrame:
    return panel(column(*parts, gap=gap, margin=14), "card")


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    _hold(area, layout)
    return area


class FittedScroll(QScrollArea):
    """Asks for the height of its content, and scrolls if it gets less."""

    def __init__(self, layout: QLayout, least: int) -> None:
        super().__init__()
        self._least = least
        self._content = _hold(self, layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        content = self._content
        height = content.heightForWidth(self.viewport().width())
        return QSize(content.minimumSizeHint().width(), max(height, content.minimumHeight()))

    def minimumSizeHint(self) -> QSize:
        wanted = self.sizeHint()
        return QSize(0, min(wanted.height(), self._least))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().viewportEvent(event)


def _hold(area: QScrollArea, layout: QLayout) -> QFrame:
    content = panel(layout, "scrolled")
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return content


def centred(*parts: Part, width: int = 440, gap: int = 12) -> QVBoxLayout:
    """A column in the middle of the window, which scrolls if the window is too short."""
    middle = panel(column(STRETCH, *parts, STRETCH, gap=gap, margin=(0, 20, 0, 20)))
    middle.setFixedWidth(width)
    return column(scrolling(row(STRETCH, middle, STRETCH)))


def refill(layout: QLayout, widgets: list[QWidget]) -> None:
    """Replace the widgets of a layout that holds nothing else."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
    for widget in widgets:
        layout.addWidget(widget)
        widget.show()


def _fill(
    layout: QBoxLayout, parts: tuple[Part, ...], gap: int, margin: Margin, grow: object
) -> None:
    layout.setSpacing(gap)
    layout.setContentsMargins(*((margin,) * 4 if isinstance(margin, int) else margin))
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        elif part is not None:
            layout.addWidget(part, int(part is grow))
