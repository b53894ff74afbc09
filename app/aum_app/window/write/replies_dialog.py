"""All that the writer answered, and the way to take another of its drafts."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app import payload_phrases
from aum_app.widgets.controls import Button
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.reading import Line, Reading, Style
from aum_core.domain.replies import WriterReply


class RepliesDialog(Dialog):
    """Without `choose`, as when the user has edited the draft, it is only for reading."""

    def __init__(
        self,
        parent: QWidget,
        replies: Sequence[WriterReply],
        shown: str,
        choose: Callable[[int], object] | None,
    ) -> None:
        super().__init__(parent, self.tr("What the writer answered"), "", 560)
        self._choose = choose
        self.reading = Reading(self.windowTitle())
        self.reading.setFixedHeight(340)
        lines: list[Line] = []
        for heading, text in payload_phrases.replies(replies, shown):
            lines += [(Style.HEADING, heading), (Style.TEXT, text)]
        self.reading.show_lines(lines)
        self.others = [
            Button(self.tr("Use reply {n}").format(n=position + 1), partial(self._use, position))
            for position, reply in enumerate(replies)
            if choose and reply.draft not in ("", shown)
        ]
        self.present(self.reading, beside=tuple(self.others))

    def _use(self, position: int) -> None:
        if self._choose:
            self._choose(position)
        self.accept()
