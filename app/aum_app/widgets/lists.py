"""A list whose rows have a title, a line beneath it, and a word at the right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import (
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from aum_app.phrases import one_line
from aum_app.widgets.theme import colours

_T = TypeVar("_T")
_Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Row(Generic[_T]):
    """What one row shows, and the value that it stands for. `aside` is the word at the right."""

    value: _T
    title: str
    detail: str = ""
    aside: str = ""
    warn: bool = False


class RowList(QListWidget, Generic[_T]):
    """Shows `Row`s, and gives back the chosen row's value rather than its position."""

    moved = Signal()
    """The user went to another row; `set_rows` and `choose` do not emit it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: list[Row[_T]] = []
        self._setting = False
        self.setAccessibleName(name)
        self.setItemDelegate(_Painter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setUniformItemSizes(True)
        self.currentRowChanged.connect(lambda: None if self._setting else self.moved.emit())

    def set_rows(self, rows: Sequence[Row[_T]]) -> None:
        """Replace the rows, keeping the chosen one and the scroll position where possible."""
        if list(rows) == self.rows:
            return
        chosen, position = self.value(), self.verticalScrollBar().value()
        self._setting = True
        self.clear()
        self.rows = list(rows)
        for row in rows:
            # The text is what a screen reader says; the delegate does the drawing.
            self.addItem(
                QListWidgetItem(", ".join(filter(None, [row.title, row.aside, row.detail])))
            )
        self.choose(chosen)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(position)

    def value(self) -> _T | None:
        return self.rows[self.currentRow()].value if self.currentRow() >= 0 else None

    def values(self) -> list[_T]:
        """Of every selected row, in a list that allows several."""
        return [self.rows[index.row()].value for index in self.selectedIndexes()]

    def choose(self, value: _T | None) -> None:
        """Select the row with this value, or the first row if there is none."""
        self._setting = True
        place = next((i for i, row in enumerate(self.rows) if row.value == value), 0)
        self.setCurrentRow(place, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._setting = False


class _Painter(QStyledItemDelegate):
    def __init__(self, owner: "RowList[_T]") -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        lines = 2 if self._owner.rows[index.row()].detail else 1
        return QSize(0, lines * self._owner.fontMetrics().height() + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, theme, metrics = self._owner.rows[index.row()], colours(), self._owner.fontMetrics()
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.accent_soft))
            painter.drawRoundedRect(option.rect, 6, 6)
        area = option.rect.adjusted(8, 6, -8, -6)

        def draw(text: str, colour: str, align: Qt.AlignmentFlag, width: int) -> None:
            fitted = painter.fontMetrics().elidedText(
                one_line(text, 200), Qt.TextElideMode.ElideRight, width
            )
            painter.setPen(QColor(colour))
            painter.drawText(area, align, fitted)

        flags = Qt.AlignmentFlag
        draw(row.aside, theme.warn if row.warn else theme.muted, flags.AlignRight, area.width())
        draw(row.detail, theme.muted, flags.AlignBottom, area.width())
        font = QFont(self._owner.font())
        font.setWeight(QFont.Weight.DemiBold if selected or row.detail else QFont.Weight.Normal)
        painter.setFont(font)
        room = area.width() - metrics.horizontalAdvance(row.aside) - 8
        draw(row.title, theme.text, flags.AlignTop, room)
        painter.restore()
