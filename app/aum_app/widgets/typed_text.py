"""Taking what the user has typed out of a window, and putting it back."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from aum_app.widgets.text import LineEdit, SearchBox, TextEdit

Box = LineEdit | TextEdit


def boxes_in(window: QWidget) -> list[Box]:
    """Never one for a passphrase or a key."""
    lines = [
        line
        for line in window.findChildren(LineEdit)
        if line.echoMode() is LineEdit.EchoMode.Normal and not isinstance(line, SearchBox)
    ]
    boxes: list[Box] = [*lines, *window.findChildren(TextEdit)]
    return [box for box in boxes if not box.isReadOnly()]


def text_in(box: Box) -> str:
    return box.text() if isinstance(box, LineEdit) else box.value()


def typed_in(window: QWidget) -> list[Box]:
    return [box for box in boxes_in(window) if _is_changed(box) and text_in(box).strip()]


def put_back(window: QWidget, texts: Sequence[tuple[str, str]]) -> bool:
    """Each text goes to the box of its name. Nothing does, unless each has exactly one."""
    boxes = boxes_in(window)
    places = [[box for box in boxes if box.accessibleName() == name] for name, _ in texts]
    if any(len(found) != 1 for found in places):
        return False
    for (box,), (_, text) in zip(places, texts, strict=True):
        box.selectAll()
        (box.insert if isinstance(box, LineEdit) else box.insertPlainText)(text)
    return True


def _is_changed(box: Box) -> bool:
    return box.isModified() if isinstance(box, LineEdit) else box.document().isModified()
