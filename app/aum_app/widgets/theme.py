"""Colours, type sizes and icons, in light and dark."""

from dataclasses import asdict, dataclass
from functools import cache
from importlib import resources
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

_RESOURCES = Path(str(resources.files("aum_resources")))


@dataclass(frozen=True)
class Colours:
    """One theme's palette. The style sheet refers to each colour by its name here."""

    window: str
    sidebar: str
    surface: str
    hover: str
    border: str
    outline: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_hover: str
    accent_text: str
    accent_soft: str
    warn: str
    warn_soft: str
    danger: str
    danger_soft: str


LIGHT = Colours(
    window="#f7f6f3",
    sidebar="#efede8",
    surface="#ffffff",
    hover="#e9e7e1",
    border="#e0ddd6",
    outline="#c6c3bb",
    text="#1f2328",
    muted="#5b636e",
    faint="#8a909a",
    accent="#0f766e",
    accent_hover="#0c625b",
    accent_text="#0d6b64",
    accent_soft="#e0f2ef",
    warn="#8a4b00",
    warn_soft="#fdf0d5",
    danger="#b42318",
    danger_soft="#fdeeec",
)
DARK = Colours(
    window="#1a1c1f",
    sidebar="#141618",
    surface="#24272b",
    hover="#2f3338",
    border="#34383e",
    outline="#4b5058",
    text="#e8eaed",
    muted="#a6adb7",
    faint="#7c838d",
    accent="#0f7f76",
    accent_hover="#12938a",
    accent_text="#5ed3c6",
    accent_soft="#173a38",
    warn="#f3c063",
    warn_soft="#3c3018",
    danger="#f2867c",
    danger_soft="#40211f",
)


def colours() -> Colours:
    """The current theme's colours, for widgets that paint themselves."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def tint(colour: str) -> QColor:
    """A translucent background for text. It suits both themes, so it needs no repainting."""
    wash = QColor(colour)
    wash.setAlpha(70)
    return wash


def apply(application: QApplication, theme: Colours) -> None:
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    roles = QPalette.ColorRole
    for colour, painted in (
        (theme.text, (roles.WindowText, roles.Text, roles.ButtonText, roles.ToolTipText)),
        (theme.surface, (roles.Base, roles.ToolTipBase)),
        (theme.faint, (roles.PlaceholderText,)),
        (theme.accent, (roles.Highlight, roles.Accent)),
        ("#ffffff", (roles.HighlightedText,)),
    ):
        for role in painted:
            palette.setColor(role, QColor(colour))
    for role in (roles.WindowText, roles.Text, roles.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(theme.faint))
    application.setPalette(palette)
    # Sizes follow the system's font, so that a user's larger text is respected.
    base = max(application.font().pointSizeF(), 1.0)
    scales = {"hero": 2.1, "title": 1.6, "heading": 1.15, "small": 0.9}
    values = asdict(theme) | {name: f"{base * scale:.1f}" for name, scale in scales.items()}
    sheet = (_RESOURCES / "window.qss").read_text("utf-8").partition("*/")[2]
    application.setStyleSheet(
        Template(sheet).substitute(values, icons=(_RESOURCES / "icons").as_posix())
    )


@cache
def icon(name: str) -> QIcon:
    """The icons are drawn in one grey that reads on both backgrounds."""
    return QIcon(str(_RESOURCES / "icons" / f"{name}.svg"))
