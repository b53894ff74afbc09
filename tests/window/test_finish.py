"""At every stop of the tour, at 1024×700: each control has a name, and no text is cut off."""

import ast
import os
import re
from pathlib import Path

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QStyle,
    QStyleOptionComboBox,
    QTabBar,
    QTextEdit,
    QWidget,
)

from aum_app.widgets import theme
from aum_app.widgets.atom import Atom
from tests.support import tour
from tests.support.voices import write_voices

NOT_WORDS = ("Fusion", "Esc", "Enter", "Return")
SOURCE = Path(theme.__file__).parents[1]
CONTROLS = (
    *(QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit),
    *(QPlainTextEdit, QProgressBar, QTabBar, QTextEdit, Atom),
)


def faults_in(top):
    for widget in top.findChildren(QWidget):
        # Qt's own parts of a control go by that control's name.
        if not widget.isVisible() or isinstance(widget.parent(), CONTROLS):
            continue
        if isinstance(widget, CONTROLS) and not widget.accessibleName():
            yield f"a {type(widget).__name__} has no name"
        if isinstance(widget, QLabel) and widget.wordWrap():
            cut = widget.heightForWidth(widget.width()) > widget.height()
        elif isinstance(widget, QLabel | QPushButton):
            cut = widget.minimumSizeHint().width() > widget.width()
        elif isinstance(widget, QComboBox):
            cut = is_clipped(widget)
        else:
            cut = isinstance(widget, QScrollArea) and widget.widget().width() > widget.width()
        if cut:
            yield f"{type(widget).__name__} {getattr(widget, 'text', str)()!r} is cut off"


def is_clipped(chooser):
    """One that may shrink can hold a name of any length, and is not judged."""
    policy = QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
    if chooser.sizeAdjustPolicy() is policy:
        return False
    option, style = QStyleOptionComboBox(), chooser.style()
    chooser.initStyleOption(option)
    field = (QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField)
    room = style.subControlRect(*field, chooser).width()
    return chooser.fontMetrics().horizontalAdvance(chooser.currentText()) > room


def walk(ui, stops):
    folder = os.environ.get("AUM_SCREENSHOTS")
    faults, visited = [], 0
    for stop in stops:
        visited += 1
        ui.qtbot.wait(20)
        faults += [f"{stop}: {fault}" for fault in faults_in(ui.top)]
        assert (ui.window.width(), ui.window.height()) == (1024, 700), stop
        for look in ("dark", "light") if folder else ():
            ui.window.appearance.choose(look)
            ui.qtbot.wait(50)
            Path(folder).mkdir(parents=True, exist_ok=True)
            assert ui.top.grab().save(str(Path(folder) / f"{look}-{stop}.png"))
    assert faults == []
    return visited


def test_a_newcomers_screens(driver):
    assert walk(driver, tour.newcomer(driver)) > 10


def test_a_regulars_screens(ui, server, tmp_path):
    assert walk(ui, tour.regular(ui, server, tmp_path)) > 30


def test_the_screens_for_voices(ui, tmp_path):
    assert walk(ui, tour.with_voices(ui, write_voices(tmp_path / "sent.mbox"))) > 15


def test_the_screens_for_other_programs(voiced, server, request):
    voiced.settings.change(first_run_done=True)
    ui, bridge = map(request.getfixturevalue, ("driver", "bridge"))
    ui.unlock()
    assert walk(ui, tour.with_calls(ui, bridge, server, Path.home())) > 10


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_has_enough_contrast(colours):
    def luminance(colour):
        channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    grounds = (colours.window, colours.surface, colours.accent_soft, colours.warn_soft)
    inks = (colours.text, colours.muted, colours.accent_text, colours.warn)
    for pair in [
        *((ink, ground) for ink in inks for ground in grounds),
        ("#ffffff", colours.accent),
    ]:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_every_sentence_in_the_window_goes_through_a_translation_call():
    bare = []
    for path in [*SOURCE.glob("wi*/**/*.py"), SOURCE / "phrases.py"]:
        tree = ast.parse(path.read_text("utf-8"))
        excused = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if hint := getattr(node, "annotation", None) or getattr(node, "returns", None):
                excused.update(ast.walk(hint))
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            if ast.unparse(call.func) in ("self.tr", "tr", "print", "input"):
                excused.update(ast.walk(call))
        bare += [
            f"{path.name}: {node.value}"
            for node in ast.walk(tree)
            if isinstance(node, ast.Constant)
            and node not in excused
            and isinstance(node.value, str)
            if re.match(r"[A-Z][a-z]+( [a-z]|…?$)", node.value) and node.value not in NOT_WORDS
        ]
    # These are said in the terminal, when Qt cannot be loaded.
    assert [text for text in bare if not text.startswith("system_libraries")] == []
