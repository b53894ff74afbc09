"""Adding or changing a writer, with model listing and a connection test."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from aum_app.phrases import counted
from aum_app.widgets.controls import Button, CheckBox, Chooser, ProgressBar
from aum_app.widgets.dialogs import Dialog, form, pick_file
from aum_app.widgets.layout import panel, row
from aum_app.widgets.text import Label, LineEdit
from aum_app.window.background.jobs import Jobs
from aum_core.domain.destinations import Destination, Kind, ListedModel, is_loopback
from aum_core.domain.work import Cancellation
from aum_core.services import reference
from aum_core.services.destinations import DestinationService

_T = TypeVar("_T")
_Provider = tuple[Kind, str]
"""A kind and the name of a preset, or ""."""


class DestinationDialog(Dialog):
    """The form for one writer's address, key and model. Its limits have their own dialog."""

    def __init__(
        self,
        parent: QWidget,
        destinations: DestinationService,
        jobs: Jobs,
        existing: Destination | None = None,
    ) -> None:
        title = self.tr("Change a writer") if existing else self.tr("Connect a writer")
        super().__init__(parent, title, self.tr("Save"), 540)
        self._destinations = destinations
        self._jobs = jobs
        self._existing = existing
        self._asking = Cancellation()
        self.provider = Chooser(self.tr("Provider"), self._providers(), self._choose_provider)
        self.name = LineEdit(self.tr("Name"))
        self.url = LineEdit(self.tr("Address"), "https://example.com/v1")
        self.key = LineEdit(self.tr("API key"), secret=True)
        self.model = Chooser[str](self.tr("Model")).shrinkable()
        self.model.setEditable(True)
        self.file = LineEdit(self.tr("GGUF file"))
        self.proxy = LineEdit(self.tr("Proxy"), self.tr("None"))
        self.local = CheckBox(self.tr("It runs on this device, and passes nothing on"))
        self.http = CheckBox(self.tr("Allow plain http, which others on the network can read"))
        self.test = Button(self.tr("Test"), self._test)
        self._about = Label("", "small")
        self._busy = ProgressBar(self.tr("Asking the writer"))
        self._model_row = panel(
            row(self.model, Button(self.tr("List"), self._list), grow=self.model)
        )
        self._file_row = panel(row(self.file, Button(self.tr("Choose…"), self._pick_file)))
        self._form = form(
            (self.tr("Provider"), self.provider),
            (self.tr("Name"), self.name),
            (self.tr("Address"), self.url),
            (self.tr("API key"), self.key),
            (self.tr("Model"), self._model_row),
            (self.tr("File"), self._file_row),
            (self.tr("Proxy"), self.proxy),
        )
        self.url.textEdited.connect(self._address_edited)
        self.proxy.textEdited.connect(self._address_edited)
        self.finished.connect(lambda: self._asking.cancel())
        self.present(
            self._form, self.local, self.http, self._about, self._busy, beside=(self.test,)
        )
        if existing:
            self._show_existing(existing)
        else:
            self._choose_provider(self.provider.value())

    def submit(self) -> None:
        wanted, key = self._wanted(), self.key.text()
        if self._existing:
            self.save(self._jobs.write, partial(self._update, self._existing.name, wanted, key))
        else:
            self.save(self._jobs.write, partial(self._destinations.add, wanted, key))

    def _update(self, name: str, wanted: Destination, key: str) -> None:
        """Runs off the window's thread. The limits may have changed since the dialog opened."""
        saved = self._destinations.get(name)
        wanted = replace(wanted, cap=saved.cap, allowed=saved.allowed, denied=saved.denied)
        self._destinations.update(name, wanted, key or None, local=wanted.local)

    def _providers(self) -> list[tuple[_Provider, str]]:
        presets = [((p.kind, name), p.label) for name, p in reference.presets().items()]
        return [
            *presets,
            ((Kind.OPENAI, ""), self.tr("Another OpenAI-compatible server")),
            ((Kind.GGUF, ""), self.tr("A GGUF file on this device")),
            ((Kind.CLIPBOARD, ""), self.tr("The clipboard")),
        ]

    def _wanted(self) -> Destination:
        kind, preset = self.provider.value()
        wanted = Destination(
            self.name.text(), kind, model=self.file.text() if kind is Kind.GGUF else ""
        )
        if kind.is_server:
            wanted = replace(
                wanted,
                # An empty address would mean the provider's own, which is not what the form shows.
                url=self.url.text().strip() or "?",
                model=self.model.currentText(),
                preset=preset,
                proxy=self.proxy.text(),
                local=self.local.isChecked(),
                allow_http=self.http.isChecked(),
            )
        return wanted

    def _choose_provider(self, provider: _Provider) -> None:
        preset = reference.presets().get(provider[1])
        if not self._existing and not self.name.isModified():
            self.name.setText(preset.label if preset else "")
        self.url.setText(preset.url if preset else "")
        # A key that was typed for one provider must not go to another.
        self.key.clear()
        self.model.set_options([])
        self.model.clearEditText()
        self.notice.clear()
        self._address_edited()

    def _show_existing(self, to: Destination) -> None:
        self.provider.choose((to.kind, to.kind.value))
        self.provider.choose((to.kind, to.preset))
        self.name.setText(to.name)
        self.url.setText(to.url)
        self.proxy.setText(to.proxy)
        self.model.setEditText(to.model)
        self.file.setText(to.model if to.kind is Kind.GGUF else "")
        self._address_edited()
        self.local.setChecked(to.local)
        self.http.setChecked(to.allow_http)
        self._jobs.read(self, partial(self._destinations.has_key, to.name), self._show_key_kept)

    def _show_key_kept(self, kept: bool) -> None:
        if kept:
            self.key.setPlaceholderText(self.tr("Saved. It is kept unless the address changes."))

    def _address_edited(self) -> None:
        kind, name = self.provider.value()
        preset = reference.presets().get(name)
        for field in (self.url, self.key, self._model_row, self.proxy):
            self._form.setRowVisible(field, kind.is_server)
        self._form.setRowVisible(self._file_row, kind is Kind.GGUF)
        url, here = self.url.text().strip(), False
        with suppress(ValueError):
            here = is_loopback(url) and not self.proxy.text().strip()
        self.local.setChecked(False)
        self.http.setChecked(False)
        self.local.setVisible(kind.is_server and here)
        self.http.setVisible(kind.is_server and url.lower().startswith("http:") and not here)
        self.test.setVisible(kind is not Kind.CLIPBOARD)
        self._about.say(preset.about if preset else "")
        needed = preset is not None and preset.needs_key
        self.key.setPlaceholderText(
            self.tr("Kept in your vault") if needed else self.tr("If it needs one")
        )

    def _ask(
        self,
        question: Callable[[Destination, str | None, Cancellation], _T],
        answered: Callable[[_T], object],
    ) -> None:
        wanted, key = self._wanted(), self.key.text() or None
        if self._existing:
            wanted = replace(wanted, name=self._existing.name)

        def end(show: Callable[[Any], object], result: object) -> None:
            if self._asking is asking:
                self._busy.hide()
                show(result)

        self._asking.cancel()
        self.notice.clear()
        self._busy.show_share(0, 0)
        asking = self._asking = self._jobs.start(
            self,
            lambda _, cancellation: question(wanted, key, cancellation),
            partial(end, answered),
            partial(end, self.notice.fail),
        )

    def _test(self) -> None:
        self._ask(self._destinations.test, self.notice.tell)

    def _list(self) -> None:
        self._ask(self._destinations.list_models, self._listed)

    def _listed(self, models: list[ListedModel]) -> None:
        typed = self.model.currentText()
        models = [model for model in models if model.chats]
        self.model.set_options((name, name) for name in sorted(model.name for model in models))
        # A name does not always show what a model does, so AUM picks none out of several.
        if typed or len(models) != 1:
            self.model.setCurrentIndex(-1)
            self.model.setEditText(typed)
        text = self.tr("It offers {models}.").format(models=counted(len(models), "model"))
        if models and not self.model.currentText():
            text += self.tr(" Choose one that can chat.")
        if cloud := [model.name for model in models if model.remote]:
            text += self.tr(" These run in the cloud: {names}.").format(names=", ".join(cloud))
        self.notice.tell(text)

    def _pick_file(self) -> None:
        kinds = self.tr("GGUF models (*.gguf);;All files (*)")
        pick_file(self, self.tr("Choose a model"), kinds, lambda path: self.file.setText(str(path)))
