"""The ways to get a writer. Shown in the first run and in Settings."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from aum_app.widgets.controls import Button, IconButton, ProgressBar
from aum_app.widgets.dialogs import ask, pick_folder
from aum_app.widgets.layout import column
from aum_app.widgets.notice import Notice
from aum_app.widgets.rows import described, setting
from aum_app.widgets.text import Badge, Label
from aum_app.window.background.downloads import Downloads
from aum_app.window.background.jobs import Jobs
from aum_app.window.page import Page
from aum_app.window.settings.destination_dialog import DestinationDialog
from aum_app.window.settings.discovery_dialog import DiscoveryDialog
from aum_core.domain.catalogue import CatalogueModel, EngineState
from aum_core.domain.changes import Change
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.text import size_in_words
from aum_core.services.destinations import DestinationService

_ENGINE_POLL_MS = 1000


class ModelCard(QFrame):
    """One writer from the catalogue: its size, and its download, progress or removal."""

    def __init__(self, model: CatalogueModel, downloads: Downloads) -> None:
        super().__init__()
        self.model = model
        self._downloads = downloads
        self._in_use = False
        self._offered: Sequence[CatalogueModel] = ()
        self.get = Button("", partial(downloads.start, model.name))
        self.cancel = Button(self.tr("Cancel"), partial(downloads.cancel, model.name))
        self.ready = Badge(self.tr("Ready"))
        self.best = Badge(self.tr("Best for this computer"))
        self.more = IconButton("more", self.tr("More for {model}").format(model=model.label))
        self.more.offer(
            {
                self.tr("Use files that I already have…"): self._pick_folder,
                self.tr("Remove from this computer…"): self._ask_remove,
            }
        )
        self.notice = Notice()
        self._bar = ProgressBar(model.label)
        self._stage = Label("", "small")
        facts = [self.tr("{size} download").format(size=size_in_words(model.download_size))]
        if model.memory_gb:
            facts.append(self.tr("needs {n} GB of memory").format(n=model.memory_gb))
        about = f"{model.about}\n{' · '.join([*facts, model.licence])}"
        controls = (self.best, self.ready, self.get, self.cancel, self.more)
        header = described(model.label, about, *controls)
        self.setProperty("role", "card")
        self.setLayout(column(header, self._bar, self._stage, self.notice, gap=6, margin=14))
        downloads.moved.connect(self._update)

    def show_use(self, in_use: bool) -> None:
        self._in_use = in_use
        self._update()

    def show_offer(self, offered: Sequence[CatalogueModel]) -> None:
        """A model that is not offered stays while it has files, so that they can be removed."""
        self._offered = offered
        self._update()

    def _update(self) -> None:
        name, offered = self.model.name, self.model in self._offered
        now, present = self._downloads.progress.get(name), self._downloads.models.has(name)
        ready = present and self._in_use and not now
        self.ready.setVisible(ready)
        begun = bool(self._downloads.models.size_on_disk(name))
        fetch = self.tr("Resume") if begun else self.tr("Download")
        self.get.setText(self.tr("Use this") if present else fetch)
        self.get.setVisible(not now and not ready and (offered or present))
        self.best.setVisible(self.model in self._offered[:1] and not ready)
        self.setHidden(not (offered or begun or now))
        self.cancel.setVisible(bool(now))
        self._stage.say(f"{now.stage}… {100 * now.done // max(now.total, 1)}%" if now else "")
        self._bar.setVisible(bool(now))
        if now:
            self._bar.show_share(now.done, now.total)
        self.notice.tell(self._downloads.errors.get(name, ""), "error")

    def _ask_remove(self) -> None:
        size = size_in_words(self._downloads.models.size_on_disk(self.model.name))
        text = self.tr("This frees {size}. You can download it again at any time.").format(
            size=size
        )
        title = self.tr("Remove {model}?").format(model=self.model.label)
        ask(self, title, text, self.tr("Remove"), partial(self._downloads.remove, self.model.name))

    def _pick_folder(self) -> None:
        title = self.tr("Choose the folder with the files of {name}").format(
            name=self.model.repository
        )
        pick_folder(self, title, partial(self._downloads.start, self.model.name))


class WriterChoices(Page):
    """Offers to download a writer, connect to a server, or use the clipboard."""

    shows = Change.WRITERS

    def __init__(self, destinations: DestinationService, downloads: Downloads, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._destinations = destinations
        self._models = downloads.models
        self.cards = [ModelCard(m, downloads) for m in self._models.writers() if m.offered]
        self.engine = Notice()
        self._look = partial(DiscoveryDialog, self, destinations, jobs)
        self._engine_poll = QTimer(self, singleShot=True, interval=_ENGINE_POLL_MS)
        self._engine_poll.timeout.connect(self._show_offers)
        self._connected = Badge()
        self._copying = Badge(self.tr("Ready"))
        self._copy = Button(self.tr("Use this"), self._add_clipboard)
        connect = Button(self.tr("Connect…"), lambda: DestinationDialog(self, destinations, jobs))
        server = setting(
            self.tr("An online provider, your own server, or a GGUF file"),
            self.tr("OpenAI, Anthropic, OpenRouter, Gemini, Ollama, LM Studio, or any like them."),
            self._connected,
            Button(self.tr("Look on this computer"), self._look),
            connect,
        )
        website = setting(
            self.tr("A chat website that you already use"),
            self.tr("AUM puts the prompt on your clipboard and logs it. You paste it in."),
            self._copying,
            self._copy,
        )
        self.setLayout(column(*self.cards, self.engine, server, website, gap=8))

    def refresh(self) -> None:
        self._show_offers()
        self._jobs.read(self, self._destinations.writers, self._loaded)

    def _show_offers(self) -> None:
        """The best writer that can run here, and the next for anyone who wants a quicker one."""
        engine = self._models.engine()
        offered = self._models.writers_that_fit()[:2] if engine.will_run else []
        for card in self.cards:
            card.show_offer(offered)
        if engine.state is EngineState.READY:
            self.engine.clear()
            return
        button = "" if engine.will_run else self.tr("Look for Ollama")
        self.engine.tell(engine.message, "warning", button, self._look)
        self._engine_poll.start()

    def _loaded(self, destinations: list[Destination]) -> None:
        files = {to.model for to in destinations if to.kind is Kind.GGUF}
        ours = {str(self._models.path(card.model.name)): card for card in self.cards}
        for path, card in ours.items():
            card.show_use(path in files)
        others = [to for to in destinations if to.model and to.model not in ours]
        self._connected.say(self.tr("{n} added").format(n=len(others)) if others else "")
        copying = any(to.kind is Kind.CLIPBOARD for to in destinations)
        self._copying.setVisible(copying)
        self._copy.setVisible(not copying)

    def _add_clipboard(self) -> None:
        clipboard = Destination(self.tr("Clipboard"), Kind.CLIPBOARD)
        self._jobs.write(self, partial(self._destinations.add, clipboard))
