"""How much goes with a request, and how it is chosen."""

from functools import partial

from aum_app import phrases
from aum_app.widgets.controls import Button, Chooser, NumberBox
from aum_app.widgets.layout import STRETCH, column, panel, row
from aum_app.widgets.rows import setting, tab
from aum_app.widgets.text import LineEdit
from aum_app.window.background.jobs import Jobs
from aum_app.window.page import Page
from aum_app.window.settings.trial_dialog import TrialDialog
from aum_core.domain import limits
from aum_core.domain.changes import Change
from aum_core.domain.settings import Selector, Settings
from aum_core.services.session import Session


class DraftingTab(Page):
    """Sets the user's name, the mode, the most items in a request, and the selector."""

    shows = Change.SETTINGS

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._settings = session.settings
        self.own_name = LineEdit(self.tr("Your name"))
        self.own_name.setFixedWidth(200)
        self.own_name.editingFinished.connect(self.flush)
        self.k = NumberBox(self.tr("Most items in a request"), limits.K_MIN, limits.K_MAX)
        self.k.valueChanged.connect(partial(self._save, "k"))
        modes = phrases.MODES
        self.mode = Chooser(self.tr("Mode"), modes.items(), partial(self._save, "mode"))
        selectors = {
            Selector.GREEDY: self.tr("Greedy"),
            Selector.AFSA: self.tr("Fish swarm (AFSA)"),
            Selector.DENSE: self.tr("Closest only"),
            Selector.RANDOM: self.tr("Random"),
        }
        self.selector = Chooser(
            self.tr("Selector"), selectors.items(), partial(self._save, "selector")
        )
        self.redundancy = NumberBox(self.tr("Variety"), 0, 100, "%")
        self.redundancy.setSingleStep(5)
        self.redundancy.valueChanged.connect(lambda value: self._save("redundancy", value / 100))
        advanced = panel(
            column(
                setting(
                    self.tr("Mode"),
                    self.tr(
                        "“My voice” sends the card for the person, or else up to three samples, "
                        "and reuses what a writer already has. “Closest fields” is the paper's "
                        "method, with which a writer soon has most of your model."
                    ),
                    self.mode,
                ),
                setting(
                    self.tr("Selector"),
                    self.tr(
                        "The swarm starts from greedy's answer. It is slower, and gains little."
                    ),
                    self.selector,
                ),
                setting(
                    self.tr("Variety (λ)"),
                    self.tr("How strongly to avoid fields that say the same. The paper uses 15%."),
                    self.redundancy,
                ),
                gap=8,
            )
        )
        toggle = Button(self.tr("Advanced"))
        toggle.setCheckable(True)
        toggle.toggled.connect(advanced.setVisible)
        about = self.tr("A voice card, a sample or a field is one item. Eight is usually plenty.")
        most = setting(self.k.accessibleName(), about, self.k)
        trial = setting(
            self.tr("Does it sound like me?"),
            self.tr("A blind test: pick among drafts made with and without your model."),
            Button(self.tr("Try it…"), partial(TrialDialog, self, session, jobs)),
        )
        signs = self.tr("How you sign, where your own messages do not show it.")
        name = setting(self.own_name.accessibleName(), signs, self.own_name)
        self.setLayout(tab(name, most, trial, row(toggle, STRETCH), advanced))
        advanced.hide()

    def refresh(self) -> None:
        self._jobs.read(self, self._settings.load, self._loaded)

    def flush(self) -> None:
        if self.own_name.isModified():
            self.own_name.setModified(False)
            self._save("own_name", self.own_name.text())

    def _loaded(self, settings: Settings) -> None:
        if not self.own_name.isModified():
            self.own_name.setText(settings.own_name)
        self.k.show_value(settings.k)
        self.mode.choose(settings.mode)
        self.selector.choose(settings.selector)
        self.redundancy.show_value(round(settings.redundancy * 100))

    def _save(self, name: str, value: object) -> None:
        self._jobs.write(self, partial(self._settings.change, **{name: value}))
