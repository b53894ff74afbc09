"""One program on the Connections page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame

from aum_app import connection_phrases
from aum_app.connections import setup
from aum_app.connections.programs import Family, Program
from aum_app.connections.setup import State, Status
from aum_app.widgets.controls import Button
from aum_app.widgets.layout import STRETCH, column, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Badge, Label, set_role

_Change = Callable[[Program], object]


class ProgramCard(QFrame):
    """Its state, what is left to do, and the buttons that connect and disconnect it."""

    def __init__(self, program: Program, run: Callable[[_Change, Program], None]) -> None:
        super().__init__()
        self.program = program
        self.state = Badge()
        self.about = Label("", "small")
        self.notice = Notice(closable=True)
        self._connect = Button("", partial(run, setup.connect, program))
        self._remove = Button(self.tr("Disconnect"), partial(run, setup.remove, program))
        self._remove.setAccessibleName(self.tr("Disconnect {name}").format(name=program.label))
        self._copy = Button(self.tr("Copy the path"), self._copy_path, "link")
        name = Label(program.label, "strong", wrap=False)
        top = row(name, self.state, STRETCH, self._copy, self._connect, self._remove)
        self.setProperty("role", "card")
        self.setLayout(column(top, self.about, self.notice, gap=4, margin=(14, 8, 14, 8)))
        self.hide()

    def show_status(self, status: Status) -> None:
        state, about = status.state, connection_phrases.about(status)
        self.state.setText(connection_phrases.STATES[state])
        needs_user = state in (State.WAITING, State.OUTDATED)
        set_role(
            self.state, "warn-badge" if needs_user else "badge" if state.is_set_up else "small"
        )
        self.about.say(about)
        self._connect.setText(self.tr("Connect again") if state.is_set_up else self.tr("Connect"))
        self._connect.setAccessibleName(self.tr("Connect {name}").format(name=self.program.label))
        self._connect.setVisible(state not in (State.WAITING, State.WORKING))
        self._remove.setVisible(state.is_set_up)
        self._copy.setVisible(str(self.program.own_folder) in about)

    def _copy_path(self) -> None:
        name = "extension" if self.program.family is Family.CHROMIUM else "aum.xpi"
        QGuiApplication.clipboard().setText(str(self.program.own_folder / name))
