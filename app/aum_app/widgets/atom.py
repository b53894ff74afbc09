"""The model as a picture: five rings with a dot per field, and cross-shell entries as links."""

import math
from collections.abc import Mapping
from enum import Enum, auto
from functools import cache

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from aum_app.widgets.layout import STRETCH, row
from aum_app.widgets.text import Label, tooltip
from aum_app.widgets.theme import colours
from aum_core.domain.profile import CROSS_SHELL
from aum_core.services import reference

_RADII = (0.19, 0.37, 0.54, 0.71, 0.87)
_LINK_RADIUS = 1.0


class Mark(Enum):
    """How a field's dot is drawn. Each has its own shape, so colour is never the only cue."""

    EMPTY = auto()
    QUIET = auto()
    LIT = auto()
    ALERT = auto()


@cache
def _places() -> dict[str, QPointF]:
    """Where each field sits, in a circle of radius 1."""
    places = {}
    for ring, (tier, radius) in enumerate(
        zip(reference.tiers(), (*_RADII, _LINK_RADIUS), strict=True)
    ):
        names = [name for name, spec in reference.fields().items() if spec.tier.key == tier]
        for index, name in enumerate(names):
            angle = math.tau * (index + 0.5 * (ring % 2)) / len(names) - math.pi / 2
            places[name] = QPointF(math.cos(angle), math.sin(angle)) * radius
    return places


def _draw_mark(painter: QPainter, mark: Mark, at: QPointF, size: float) -> None:
    theme = colours()
    painter.setPen(Qt.PenStyle.NoPen)
    if mark is Mark.EMPTY:
        painter.setPen(QPen(QColor(theme.faint), 1))
        painter.setBrush(QColor(theme.surface))
        painter.drawEllipse(at, size * 0.6, size * 0.6)
    elif mark is Mark.QUIET:
        painter.setBrush(QColor(theme.faint))
        painter.drawEllipse(at, size * 0.5, size * 0.5)
    elif mark is Mark.LIT:
        painter.setBrush(QColor(theme.accent_text))
        painter.drawEllipse(at, size, size)
    else:
        painter.setBrush(QColor(theme.warn))
        corners = ((0, -1), (1, 0), (0, 1), (-1, 0))
        painter.drawPolygon(QPolygonF([at + QPointF(x, y) * size * 1.35 for x, y in corners]))


class Atom(QWidget):
    """Draws a dot for each field. Arrow keys move between dots, and Enter or Space chooses one."""

    chosen = Signal(str)

    def __init__(self, name: str, meanings: Mapping[Mark, str], size: int) -> None:
        super().__init__()
        self.marks: Mapping[str, Mark] = {}
        self._meanings = meanings
        self._cursor = 0
        self.setAccessibleName(name)
        self.setFixedSize(size, size)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_marks(self, marks: Mapping[str, Mark]) -> None:
        """Fields that are not named are drawn as empty."""
        if marks != self.marks:
            self.marks = marks
            self.update()

    def legend(self) -> QWidget:
        keys = [
            row(_Swatch(m), Label(t, "small", wrap=False), gap=2) for m, t in self._meanings.items()
        ]
        legend = QWidget()
        legend.setLayout(row(STRETCH, *keys, STRETCH, gap=10))
        return legend

    def place_of(self, name: str) -> QPointF:
        return self._centre + _places()[name] * self._radius

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.outline), 1))
            for ring, share in enumerate(_RADII):
                painter.setBrush(QColor(theme.accent_soft) if ring == 0 else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(self._centre, share * self._radius, share * self._radius)
            for name, spec in reference.fields().items():
                if spec.tier.key == CROSS_SHELL:
                    lit = self._mark(name) in (Mark.LIT, Mark.ALERT)
                    colour = QColor(theme.accent_text if lit else theme.faint)
                    painter.setPen(QPen(colour, 1, Qt.PenStyle.DotLine))
                    inner = self._centre + _places()[name] * self._radius * _RADII[0]
                    painter.drawLine(inner, self.place_of(name))
            for name in _places():
                _draw_mark(painter, self._mark(name), self.place_of(name), self._dot)
            if self.hasFocus():
                painter.setPen(QPen(QColor(theme.text), 1.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(self.place_of(self._current), self._dot + 3, self._dot + 3)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (name := self._field_at(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), tooltip(self._describe(name)), self)
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        self.setCursor(
            shapes.PointingHandCursor if self._field_at(event.position()) else shapes.ArrowCursor
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if name := self._field_at(event.position()):
            self.chosen.emit(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        steps = {keys.Key_Right: 1, keys.Key_Down: 1, keys.Key_Left: -1, keys.Key_Up: -1}
        if step := steps.get(keys(event.key())):
            self._cursor = (self._cursor + step) % len(_places())
            text = self._describe(self._current)
            self.setAccessibleDescription(text)
            where = self.mapToGlobal(self.place_of(self._current).toPoint())
            QToolTip.showText(where, tooltip(text), self)
            self.update()
        elif event.key() in (keys.Key_Return, keys.Key_Enter, keys.Key_Space):
            self.chosen.emit(self._current)
        else:
            super().keyPressEvent(event)

    @property
    def _centre(self) -> QPointF:
        return QPointF(self.width(), self.height()) / 2

    @property
    def _dot(self) -> float:
        return max(3.0, self.width() / 48)

    @property
    def _radius(self) -> float:
        return self.width() / 2 - self._dot - 4

    @property
    def _current(self) -> str:
        return list(_places())[self._cursor]

    def _mark(self, name: str) -> Mark:
        return self.marks.get(name, Mark.EMPTY)

    def _describe(self, name: str) -> str:
        meaning = self._meanings.get(self._mark(name), self.tr("Empty"))
        return f"{reference.label(name)}: {meaning}"

    def _field_at(self, point: QPointF) -> str | None:
        distances = {name: (self.place_of(name) - point).manhattanLength() for name in _places()}
        nearest = min(distances, key=distances.__getitem__)
        return nearest if distances[nearest] <= 2.5 * self._dot else None


class _Swatch(QWidget):
    def __init__(self, mark: Mark) -> None:
        super().__init__()
        self._mark = mark
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(14, 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            _draw_mark(painter, self._mark, QPointF(7, 7), 4.5)
