"""What the voice check found, one remark at a time, the most important first."""

from collections.abc import Callable, Sequence

from aum_app.widgets.controls import Button
from aum_app.widgets.notice import Notice
from aum_core.domain.learning import Remark


class Remarks(Notice):
    """Shows one remark with its fix, and a button for the next."""

    def __init__(self, apply_fix: Callable[[str], None]) -> None:
        super().__init__()
        self.remarks: Sequence[Remark] = ()
        self._apply_fix = apply_fix
        self._index = 0
        self.next = Button("", self._step, "link")
        self.add(self.next)

    def show_remarks(self, remarks: Sequence[Remark]) -> None:
        if [remark.text for remark in remarks] != [remark.text for remark in self.remarks]:
            self._index = 0
        self.remarks = remarks
        self._show()

    def outdate(self) -> None:
        """A fix holds the whole draft as it was, so it must not be applied to a newer one."""
        self.button.setEnabled(False)

    def _step(self) -> None:
        self._index = (self._index + 1) % len(self.remarks)
        self._show()

    def _show(self) -> None:
        if not self.remarks:
            self.clear()
            return
        remark = self.remarks[self._index]
        fixed = remark.fixed
        label = "" if fixed is None else remark.fix_label
        self.tell(
            remark.text,
            "warning" if remark.kind.is_warning else "info",
            label,
            lambda: self._apply_fix(fixed or ""),
        )
        self.button.setEnabled(True)
        self.next.setText(f"{self._index + 1}/{len(self.remarks)} ›")
        self.next.setAccessibleName(self.tr("Next remark"))
        self.next.setVisible(len(self.remarks) > 1)
