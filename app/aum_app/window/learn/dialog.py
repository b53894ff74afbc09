"""From a mailbox, files or pasted text to voices: choose, say who you are, wait, then review."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout, QWidget

from aum_app import phrases
from aum_app.phrases import counted
from aum_app.widgets.controls import Action, Button, CheckBox
from aum_app.widgets.dialogs import Dialog, pick_files, pick_folder
from aum_app.widgets.layout import STRETCH, Part, card, column, panel, refill, row, scrolling
from aum_app.widgets.rows import described
from aum_app.widgets.text import Label, LineEdit, TextEdit
from aum_app.window.background.jobs import Jobs, Report
from aum_app.window.learn.mail_sources import MailSources
from aum_app.window.learn.mailbox_dialog import MailboxDialog, SignedIn
from aum_app.window.learn.proposals import MemoryCard, OfferCard
from aum_app.window.learn.review import Notes, VoiceList, kept_in_words, proposals_from
from aum_app.window.voices.work_bar import WorkBar
from aum_core.domain.coaching import WritingReport
from aum_core.domain.learning import MemoryLine
from aum_core.domain.library import Kept
from aum_core.domain.mailboxes import Mailbox
from aum_core.domain.profile import Profile
from aum_core.domain.work import Cancellation
from aum_core.domain.writing import Author
from aum_core.services import learning
from aum_core.services.learning import Writing
from aum_core.services.session import Session

_AUTHORS_OFFERED = 10
_MEMORY_LINES_AT_ONCE = 20


class LearnDialog(Dialog):
    """Reads the user's writing into the library, and shows what there is to accept.

    Closing it during an import takes that import back. Closing it afterwards keeps the messages,
    and leaves their cards to be reviewed on the Voices page.
    """

    def __init__(self, parent: QWidget, session: Session, jobs: Jobs) -> None:
        super().__init__(parent, self.tr("Learn from my writing"), "", 720)
        self._session, self._jobs = session, jobs
        self._pasted = ""
        self._onward: Action = self.accept
        self._step = column()
        self._scroll = scrolling(self._step)
        self._back = Button(self.tr("Start again"), self._show_sources, "link")
        self._discard = Button(self.tr("Discard this import"), self._take_back, "link")
        self._mark = ""
        self._bar = WorkBar(jobs, self.notice, self.cancel)
        self.finished.connect(self._bar.stop)
        body = panel(column(self._bar, self._scroll, self.notice, grow=self._scroll))
        body.setFixedHeight(540)
        self.present(body, beside=(self._back, self._discard))
        self._show_sources()

    def choose_files(self) -> None:
        pick_files(self, self.tr("Choose your sent mail, or other writing"), self.read)

    def read(self, writing: Writing) -> None:
        self._work(
            partial(learning.authors, writing),
            partial(self._ask_who, partial(self._import, writing)),
        )

    def connect_mailbox(self, known: Mailbox | None = None) -> None:
        MailboxDialog(self, self._session.mailboxes, self._jobs, self._signed_in, known)

    def submit(self) -> None:
        self._onward()

    def _show(self, *parts: Part, first: bool = False) -> None:
        self._back.setVisible(not first)
        self._discard.hide()
        self.confirm.hide()
        self.cancel.setText(self.tr("Close"))
        refill(self._step, [panel(column(*parts, STRETCH, margin=(0, 0, 6, 0)))])
        self._scroll.verticalScrollBar().setValue(0)

    def _offer(self, text: str, onward: Action) -> None:
        self._onward = onward
        self.confirm.setText(text)
        self.confirm.setEnabled(True)
        self.confirm.show()
        self.confirm.setFocus()

    def _in_turn(self, parts: Iterator[QWidget]) -> QLayout:
        """Add the cards gradually, since building many at once would freeze the window."""
        layout = column()
        pause = QTimer(layout, singleShot=True)

        def add_next() -> None:
            if part := next(parts, None):
                layout.addWidget(part)
                pause.start()

        pause.timeout.connect(add_next)
        pause.start()
        return layout

    def _show_sources(self) -> None:
        paste = TextEdit(self.tr("Pasted text"), self.tr("Paste here"), (3, 7))
        paste.set_value(self._pasted)
        paste.edited.connect(lambda: setattr(self, "_pasted", paste.value()))
        title = self.tr("Choose your writing")
        files = Button(self.tr("Choose files…"), self.choose_files, "primary")
        mail = MailSources(self._session.mailboxes, self._jobs)
        mail.connect_wanted.connect(self.connect_mailbox)
        mail.fetch_wanted.connect(self._fetch_again)
        mail.chosen.connect(self.read)
        self._show(
            Label(
                self.tr(
                    "AUM reads it on this computer, and keeps only your own words, encrypted. "
                    "None of them goes to a writer until you accept it."
                ),
                "muted",
            ),
            mail,
            card(
                described(
                    self.tr("Files"),
                    self.tr("Mail (mbox, .eml, .pst), a chat export, a Word document, or text."),
                    Button(
                        self.tr("Choose a folder…"),
                        lambda: pick_folder(self, title, self._read_folder),
                    ),
                    files,
                )
            ),
            card(
                described(
                    self.tr("Or paste"),
                    self.tr(
                        "Messages that you wrote, with a line of --- between them. Or the memory "
                        "list or custom instructions from another assistant."
                    ),
                ),
                paste,
                row(
                    STRETCH,
                    Button(self.tr("This is an assistant's memory"), self._match_memory),
                    Button(self.tr("This is my writing"), lambda: self.read(self._pasted)),
                ),
            ),
            first=True,
        )
        files.setFocus()

    def _read_folder(self, folder: Path) -> None:
        self.read([folder])

    def _work(
        self,
        work: Callable[[Report, Cancellation], Any],
        done: Callable[[Any], None],
        about: str = "",
    ) -> None:
        about = about or self.tr(
            "This all happens on this computer, and can take a few minutes. If you stop it, or "
            "close this window, nothing is kept."
        )
        self._show(Label(about, "muted"), first=True)
        self._bar.run(self.tr("Reading"), work, done, self._show_sources)

    def _signed_in(self, account: SignedIn) -> None:
        def fetch(me: list[str]) -> None:
            only = tuple(sender.name for sender in account.senders)
            mailbox = replace(account.mailbox, me=tuple(me) or account.mailbox.me or only)
            kept = account.password if account.keep_password else ""
            save = partial(self._session.mailboxes.save, mailbox, kept)
            self._jobs.write(self, save, partial(self._fetch, account.password), self.notice.fail)

        self._ask_who(fetch, [] if account.mailbox.me else account.senders)

    def _fetch_again(self, mailbox: Mailbox) -> None:
        if mailbox.has_password:
            self._fetch("", mailbox)
        else:
            self.connect_mailbox(mailbox)

    def _fetch(self, password: str, mailbox: Mailbox) -> None:
        session = self._session

        def work(report: Report, cancellation: Cancellation) -> tuple[WritingReport, Profile]:
            learned = session.mailboxes.fetch(mailbox.address, password, report, cancellation)
            return learned, session.profile.load()

        def done(result: tuple[WritingReport, Profile]) -> None:
            if (tally := result[0].tally).used or tally.skipped:
                self._review(*result)
            else:
                self._show_sources()
                self.notice.tell(self.tr("There is no new sent mail."))

        about = self.tr(
            "The newest messages come first. If you stop, those that have come are kept, and the "
            "next fetch goes on from there."
        )
        self._work(work, done, about)

    def _ask_who(self, then: Callable[[list[str]], None], authors: list[Author]) -> None:
        if len(authors) < 2:
            then([])
            return
        boxes = {
            author.name: CheckBox(
                f"{phrases.one_line(author.name, 60)} ({counted(author.count, 'message')})"
            )
            for author in authors[:_AUTHORS_OFFERED]
        }
        other = LineEdit(
            self.tr("Another address or name"), self.tr("Another address or name of yours")
        )

        def onward() -> None:
            me = [name for name, box in boxes.items() if box.isChecked()]
            if me := me + [name.strip() for name in other.text().split(",") if name.strip()]:
                then(me)
            else:
                self.notice.tell(self.tr("Tick at least one."), "warning")

        boxes[authors[0].name].setChecked(True)
        guess = self.tr("AUM has ticked its best guess. It keeps nothing that the others wrote.")
        self._show(described(self.tr("Which of these are you?"), guess), *boxes.values(), other)
        self._offer(self.tr("Continue"), onward)

    def _import(self, writing: Writing, me: list[str]) -> None:
        session = self._session

        def work(report: Report, cancellation: Cancellation) -> tuple[WritingReport, Profile]:
            learned = session.library.add(writing, me, report, cancellation)
            if cancellation.requested and learned.kept:
                # The user stopped it just as it ended.
                session.library.undo(learned.kept.mark)
            cancellation.check()
            return learned, session.profile.load()

        self._work(work, lambda result: self._review(*result))

    def _review(self, learned: WritingReport, profile: Profile) -> None:
        session, jobs = self._session, self._jobs
        study, kept = learned.study, learned.kept or Kept()
        used, *skipped = phrases.tally(learned.tally)[:8]
        tally = Label("\n".join([" ".join([used, *kept_in_words(kept)]), *skipped]), "muted")
        if not study.habits.texts:
            self._show(tally)
            return
        proposed = (study, profile.answers, session.learning, jobs)
        offers: list[Part] = []
        if study.offers and not any(card.messages for card in profile.cards):
            cards = (OfferCard(offer, session.learning, jobs) for offer in study.offers)
            lead = Label(self.tr("Texts that could be samples"), "heading")
            offers = [lead, self._in_turn(cards)]
        if not (kept.added or kept.known):
            # What was typed to a chatbot is not kept, and makes no voice.
            heading = Label(self.tr("How you write"), "heading")
            self._show(tally, heading, self._in_turn(proposals_from(*proposed)), *offers)
            return
        notes = Notes(*proposed)
        self._show(tally, VoiceList(session, jobs), notes, *offers)
        self._offer(self.tr("Accept all"), partial(self._accept_all, notes))
        if kept.added:
            self._mark = kept.mark
            self._back.hide()
            self._discard.show()
            self.cancel.setText(self.tr("Decide later"))

    def _accept_all(self, notes: Notes) -> None:
        steps = [*notes.savers(), self._session.cards.accept_all]
        self.save(self._jobs.write, lambda: [step() for step in steps])

    def _take_back(self) -> None:
        def gone(_: None) -> None:
            self._show_sources()
            self.notice.tell(self.tr("Discarded. Those messages are out of your library again."))

        undo = partial(self._session.library.undo, self._mark)
        self._show(first=True)
        stage = self.tr("Discarding")
        self._bar.run(stage, lambda *_: undo(), gone, self._show_sources, stoppable=False)

    def _match_memory(self) -> None:
        match = partial(self._session.learning.match_memory, self._pasted)
        self._work(lambda *_: match(), self._show_memory)

    def _show_memory(self, lines: list[MemoryLine]) -> None:
        now, later = lines[:_MEMORY_LINES_AT_ONCE], lines[_MEMORY_LINES_AT_ONCE:]
        lead = self.tr(
            "Check where each line belongs. It is added to what that field already says."
        )
        parts: list[Part] = [
            Label(lead if now else self.tr("There is nothing new in it."), "muted")
        ]
        parts += [MemoryCard(line, self._session.learning, self._jobs) for line in now]
        if later:
            more = self.tr("Go on to the other {lines}").format(lines=counted(len(later), "line"))
            parts.append(Button(more, partial(self._show_memory, later)))
        self._show(*parts)
