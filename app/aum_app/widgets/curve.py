"""How many fields a provider has had, over time."""

from collections.abc import Sequence
from datetime import UTC, datetime

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from aum_app import phrases
from aum_app.widgets.theme import colours


class Curve(QWidget):
    """A small chart of a running total against the date."""

    def __init__(self, name: str, most: int) -> None:
        super().__init__()
        self.points: Sequence[tuple[datetime, int]] = ()
        self._most = most
        self._cap: int | None = None
        self.setAccessibleName(name)
        self.setMinimumHeight(110)

    def show_points(self, points: Sequence[tuple[datetime, int]], cap: int | None) -> None:
        self.points, self._cap = points, cap
        self.setAccessibleDescription("; ".join(f"{phrases.moment(t)}: {n}" for t, n in points))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line = colours(), self.fontMetrics().height()
        plot = QRectF(self.rect()).adjusted(26, line / 2, -4, -line - 4)
        flags = Qt.AlignmentFlag

        def height(count: float) -> float:
            return plot.bottom() - plot.height() * count / self._most

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for count in range(0, self._most + 1, self._most // 3):
                painter.setPen(QColor(theme.border))
                painter.drawLine(
                    QPointF(plot.left(), height(count)), QPointF(plot.right(), height(count))
                )
                painter.setPen(QColor(theme.muted))
                painter.drawText(
                    QRectF(0, height(count) - line / 2, 20, line), flags.AlignRight, str(count)
                )
            if self.points:
                start = self.points[0][0]
                span = max((datetime.now(UTC) - start).total_seconds(), 1.0)
                steps = [plot.bottomLeft()]
                for time, count in self.points:
                    x = plot.left() + plot.width() * min((time - start).total_seconds() / span, 1)
                    steps += [QPointF(x, steps[-1].y()), QPointF(x, height(count))]
                steps.append(QPointF(plot.right(), steps[-1].y()))
                dates = QRectF(plot.left(), plot.bottom() + 4, plot.width(), line)
                painter.drawText(dates, flags.AlignLeft, phrases.day(start))
                painter.drawText(dates, flags.AlignRight, self.tr("Now"))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.accent_soft))
                painter.drawPolygon(QPolygonF([*steps, plot.bottomRight()]))
                painter.setPen(QPen(QColor(theme.accent_text), 2))
                painter.drawPolyline(QPolygonF(steps))
            if self._cap is not None:
                y = height(self._cap)
                painter.setPen(QPen(QColor(theme.warn), 1, Qt.PenStyle.DashLine))
                painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
                words = QRectF(plot.left() + 4, max(y - line, 0), plot.width(), line)
                painter.drawText(words, flags.AlignLeft, self.tr("Your limit"))
