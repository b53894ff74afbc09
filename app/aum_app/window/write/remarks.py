"""What the voice check found, one remark at a time, the most important first."""

from collections.abc import Callable, Sequence

from aum_app.widgets.controls import Button
from aum_app.widgets.notice import Notice
from aum_app.window.write.draft_text import DraftText
from aum_core.domain.learning import Remark


class Remarks(Notice):
    """Shows one remark with its fix, and a button for the next. All are highlighted in `text`."""

    def __init__(self, text: DraftText, apply_fix: Callable[[str], None]) -> None:
        super().__init__()
        self._text = text
        self._up_to_date = False
        self.remarks: Sequence[Remark] = ()
        self._apply_fix = apply_fix
        self._index = 0
        self.next = Button("", self._step, "link")
        self.add(self.next)

    def show_remarks(self, remarks: Sequence[Remark]) -> None:
        if [remark.text for remark in remarks] != [remark.text for remark in self.remarks]:
            self._index = 0
        self.remarks, self._up_to_date = remarks, True
        self._show()

    def outdate(self) -> None:
        """A fix holds the whole draft as it was, so it must not be applied to a newer one."""
        self._up_to_date = False
        self.button.setEnabled(False)

    def _step(self) -> None:
        self._index = (self._index + 1) % len(self.remarks)
        self._show()
        if self._up_to_date:
            self._text.reveal(self.remarks[self._index])

    def _show(self) -> None:
        remark = self.remarks[self._index] if self.remarks else None
        if self._up_to_date:
            self._text.highlight(self.remarks, remark)
        if remark is None:
            self.clear()
            return
        fixed = remark.fixed
        label = "" if fixed is None else remark.fix_label
        self.tell(
            remark.text,
            "warning" if remark.kind.is_warning else "info",
            label,
            lambda: self._apply_fix(fixed or ""),
        )
        self.button.setEnabled(self._up_to_date)
        self.next.setText(f"{self._index + 1}/{len(self.remarks)} ›")
        self.next.setAccessibleName(self.tr("Next remark"))
        self.next.setVisible(len(self.remarks) > 1)
