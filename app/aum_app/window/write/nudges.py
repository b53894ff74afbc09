"""The one offer, if any, that would do most for the next draft's voice."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from aum_app.widgets.notice import Notice
from aum_app.window.background.jobs import Jobs
from aum_app.window.model.sample_dialog import SampleDialog
from aum_app.window.page import Links
from aum_core.domain.outbound import Outbound
from aum_core.domain.profile import Profile
from aum_core.domain.settings import Mode, Settings
from aum_core.domain.tasks import TaskType
from aum_core.services import reference
from aum_core.services.profile import ProfileService


class Nudges(QObject):
    """Offers to learn from mail while the page is empty, and a sample for a new kind of text."""

    def __init__(
        self,
        page: QWidget,
        notice: Notice,
        profile: ProfileService,
        jobs: Jobs,
        links: Links | None,
    ) -> None:
        """Without `links` it offers nothing that would open another window."""
        super().__init__(page)
        self._page, self._notice, self._profile = page, notice, profile
        self._jobs, self._links = jobs, links
        self._model: Profile | None = None
        self._declined = False
        notice.closer.clicked.connect(self.withdraw)

    def consider(self, profile: Profile, settings: Settings) -> None:
        self._model = profile if settings.mode is Mode.VOICE else None

    def withdraw(self) -> None:
        """Make no more offers, so that the user never faces two questions."""
        self._declined = True
        self._notice.clear()

    def show_for(self, outbound: Outbound | None) -> None:
        model, links = None if self._declined else self._model, self._links
        waiting = next((c for c in model.cards if not c.reviewed_at), None) if model else None
        if links and waiting:
            text = self.tr("Your “{name}” voice is waiting for you to look at it.")
            self._notice.tell(
                text.format(name=waiting.audience),
                button=self.tr("Review"),
                action=lambda: links.voices.emit(waiting.audience),
            )
        elif links and model and not (outbound or model.cards):
            text = self.tr("AUM can learn how you write to each person.")
            button = self.tr("Learn from my mail…")
            self._notice.tell(text, button=button, action=links.learn_from_mail.emit)
        elif model and outbound and _lacks_sample(outbound, model):
            self._offer_sample(outbound.task)
        else:
            self._notice.clear()

    def _offer_sample(self, task: TaskType) -> None:
        text = self.tr("You have no sample of this kind ({kind}). One helps a lot.")
        self._notice.tell(
            text.format(kind=reference.tasks()[task].label.lower()),
            button=self.tr("Write one"),
            action=lambda: SampleDialog(self._page, self._profile, self._jobs, task),
        )


def _lacks_sample(outbound: Outbound, model: Profile) -> bool:
    task = outbound.task
    has_card = task is TaskType.COMMUNICATION and any(card.messages for card in model.cards)
    return not (task.simple or has_card or any(sample.task is task for sample in model.samples))
