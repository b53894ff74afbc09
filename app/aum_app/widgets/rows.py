"""A few words beside their controls, and a column of such rows, as on a settings tab."""

from PySide6.QtWidgets import QFrame, QVBoxLayout

from aum_app.widgets.layout import STRETCH, Part, card, column, row, scrolling
from aum_app.widgets.text import Label


def described(title: str | Label, about: str | Label, *controls: Part) -> Part:
    words = column(
        Label(title, "strong") if isinstance(title, str) else title,
        Label(about, "small") if isinstance(about, str) else about,
        gap=1,
    )
    return row(words, 8, *controls, grow=words)


def setting(title: str, about: str | Label, *controls: Part) -> QFrame:
    return card(described(title, about, *controls))


def tab(*parts: Part) -> QVBoxLayout:
    return column(scrolling(column(*parts, STRETCH, gap=8, margin=(0, 12, 6, 0))))
