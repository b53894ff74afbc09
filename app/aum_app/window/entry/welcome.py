"""The first screen on a machine that has no vault."""

from aum_app.widgets.controls import Button
from aum_app.widgets.layout import STRETCH, row
from aum_app.window.background.jobs import Jobs
from aum_app.window.entry.new_passphrase import NewPassphrase
from aum_app.window.entry.screen import EntryScreen
from aum_core.services.access import Access


class WelcomeScreen(EntryScreen):
    """Offers to make a vault, to restore a backup, or to try the example person."""

    def __init__(self, access: Access, jobs: Jobs) -> None:
        super().__init__(access, jobs)
        self.passphrase = NewPassphrase(jobs)
        self.passphrase.entered.connect(self._create)
        self._present(
            self.tr("Drafts that sound like you"),
            self.tr(
                "AUM keeps a few notes on how you write, encrypted on this computer. You see "
                "exactly what would be sent, and to whom, before anything leaves."
            ),
            self.passphrase,
            self.notice,
            Button(self.tr("Create my vault"), self._create, "primary"),
            row(self._example_button(), STRETCH, self._restore_button()),
        )
        self.setFocusProxy(self.passphrase)

    def _create(self) -> None:
        passphrase = self.passphrase.value()
        if problem := self.passphrase.problem():
            self.notice.tell(problem, "error")
        else:
            self._open(lambda: self._access.create(passphrase))
