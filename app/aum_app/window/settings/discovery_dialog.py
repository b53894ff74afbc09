"""Offering the models of the servers that run on this computer."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import CheckBox
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.lists import Row, RowList
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs
from aum_core.domain.destinations import Destination
from aum_core.services import reference
from aum_core.services.destinations import DestinationService


class DiscoveryDialog(Dialog):
    """Lists the models found on this computer's servers, and adds the chosen one as a writer."""

    def __init__(self, parent: QWidget, destinations: DestinationService, jobs: Jobs) -> None:
        super().__init__(parent, self.tr("Writers on this computer"), self.tr("Add"), 520)
        self._destinations, self._jobs = destinations, jobs
        self.list = RowList[Destination](self.windowTitle())
        self.list.setFixedHeight(220)
        self.list.moved.connect(self._moved)
        self.local = CheckBox(self.tr("It runs on this device, and passes nothing on"))
        self._about = Label(self.tr("Looking for Ollama, LM Studio and llama-server…"), "small")
        self.present(self.list, self.local, self._about)
        self._offer(False)
        looking = jobs.start(
            self, lambda _, stop: destinations.discover(stop), self._found, self.failed
        )
        self.finished.connect(looking.cancel)

    def submit(self) -> None:
        if chosen := self.list.value():
            wanted = replace(chosen, local=self.local.isChecked())
            self.save(self._jobs.write, partial(self._destinations.add, wanted))

    def _offer(self, any_found: bool) -> None:
        self.list.setVisible(any_found)
        self.local.setVisible(any_found)
        self.confirm.setEnabled(any_found)

    def _found(self, found: list[Destination]) -> None:
        self.list.set_rows([Row(to, to.name, to.url) for to in found])
        self._offer(bool(found))
        self._about.setText(
            self.tr("Found no new model. Start the server, load a model, and look again.")
        )
        self._moved()

    def _moved(self) -> None:
        self.local.setChecked(False)
        if chosen := self.list.value():
            self._about.setText(reference.presets()[chosen.preset].about)
