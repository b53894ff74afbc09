"""Importing and exporting plain files, with a look at the changes or a warning first."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from aum_app import phrases, subject_phrases
from aum_app.faults import describe
from aum_app.phrases import counted
from aum_app.widgets.controls import CheckBox, Chooser
from aum_app.widgets.dialogs import Dialog, pick_file, pick_new_file
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label, TextEdit
from aum_app.window.background.jobs import Jobs
from aum_core.domain.imports import ImportPlan
from aum_core.services.transfer import UNENCRYPTED, TransferService

Source = Callable[[], Iterable[str]]


class Transfer(QObject):
    """Runs the dialogs of an import or an export, for whichever page or menu asks."""

    def __init__(
        self, parent: QWidget, service: TransferService, jobs: Jobs, notice: Notice
    ) -> None:
        super().__init__(parent)
        self._widget = parent
        self._service = service
        self._jobs = jobs
        self._notice = notice

    def import_model(self) -> None:
        kinds = self.tr("Model files (*.json *.csv *.tsv *.txt);;All files (*)")
        pick_file(self._widget, self.tr("Import a model"), kinds, self._plan)

    def export_model(self) -> None:
        service = self._service
        self.export(
            self.tr("Export my model"),
            {
                ("aum-model.json", self.tr("JSON: fields, rules and samples")): lambda: [
                    service.as_json()
                ],
                (
                    "aum-model.csv",
                    self.tr("CSV: the fields, to fill in with a spreadsheet"),
                ): lambda: [service.as_csv()],
            },
        )

    def export(self, title: str, forms: Mapping[tuple[str, str], Source]) -> None:
        """`forms` maps each format's file name and description to a function giving its text."""
        dialog = Dialog(self._widget, title, self.tr("Choose where…"))
        form = Chooser(self.tr("Format"), [(key, key[1]) for key in forms])

        def pick() -> None:
            key = form.value()
            pick_new_file(self._widget, title, key[0], partial(self._save, forms[key]))

        dialog.accepted.connect(pick)
        dialog.present(form)
        dialog.notice.tell(UNENCRYPTED, "warning")

    def _save(self, source: Source, path: Path) -> None:
        self._jobs.start(
            self,
            lambda *_: self._service.save(path, source()),
            lambda _: self._notice.tell(self.tr("Saved {file}, unencrypted.").format(file=path)),
        )

    def _plan(self, path: Path) -> None:
        self._jobs.read(
            self,
            partial(self._service.plan_file, path),
            lambda plan: ImportDialog(self._widget, plan, self._service, self._jobs),
            self._refuse,
        )

    def _refuse(self, error: BaseException) -> None:
        dialog = Dialog(self._widget, self.tr("The file was not imported"), "", 560)
        dialog.present(_report(self.tr("Problems"), describe(error).splitlines()))


class ImportDialog(Dialog):
    """Lists what a file would change, and applies it only when the user confirms."""

    def __init__(
        self, parent: QWidget, plan: ImportPlan, service: TransferService, jobs: Jobs
    ) -> None:
        action = "" if plan.empty else self.tr("Make these changes")
        super().__init__(parent, self.tr("Import a model"), action, 600)
        self._plan, self._service, self._jobs = plan, service, jobs
        looser = phrases.rule_changes(plan, loosening=True)
        lines = [*plan.notes, *phrases.changes(plan), *subject_phrases.kept_home_by(plan)]
        lines += [self.tr("Only if you tick the box: {rule}").format(rule=rule) for rule in looser]
        words = self.tr("Also loosen {rules}").format(rules=counted(len(looser), "sharing rule"))
        self.loosen = CheckBox(words)
        lead = self.tr("{fields} and {samples} to add or change. The rest stays as it is.").format(
            fields=counted(len(plan.fields), "field"), samples=counted(len(plan.samples), "sample")
        )
        self.changes = _report(self.tr("Changes"), lines or [self.tr("The file changes nothing.")])
        self.present(Label(lead, "muted"), self.changes, self.loosen)
        self.loosen.setVisible(bool(looser))

    def submit(self) -> None:
        apply = partial(self._service.apply, self._plan, loosen=self.loosen.isChecked())
        self.save(self._jobs.write, apply)


def _report(name: str, lines: list[str]) -> TextEdit:
    report = TextEdit(name, lines=(3, 16))
    report.setReadOnly(True)
    report.set_value("\n\n".join(lines))
    return report
