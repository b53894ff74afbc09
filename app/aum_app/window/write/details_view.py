"""The private side of a preview: what is hidden, what is not, and what was left out."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aum_app import detail_phrases, material_phrases, phrases, subject_phrases
from aum_app.widgets.layout import column
from aum_app.widgets.marked_text import Look, MarkedText, Stretch
from aum_app.widgets.notice import Notice
from aum_app.window.write.highlights import stretches_of
from aum_core.domain.destinations import Kind
from aum_core.domain.outbound import Preview
from aum_core.domain.passages import Fate, Mention, Part
from aum_core.domain.text import reveal_invisible

_DETAILS_NAMED = 3


class DetailsView(QWidget):
    """Shows the user's texts with each detail highlighted. It takes no room if there is none."""

    toggled = Signal(object)
    """The `Mention` that the user wants to let go, or to hide again."""
    always_let_go = Signal(object)
    let_go = Signal(object)
    """A list of details to let go this once."""
    hiding_wanted = Signal()
    whole_material_chosen = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self._latest = ""
        self.text = MarkedText(self.tr("Private details"), most_lines=6)
        self.summary = Notice()
        self.choice = Notice()
        self.subjects = Notice()
        self.left_out = Notice()
        self.text.chosen.connect(self.choose)
        parts = (self.text, self.summary, self.choice, self.subjects, self.left_out)
        self.setLayout(column(*parts, gap=3))
        self.hide()

    def choose(self, mention: Mention) -> None:
        self._latest = mention.detail
        self.toggled.emit(mention)

    def show_preview(self, preview: Preview) -> None:
        stretches = list(self._stretches(preview))
        self.text.setVisible(bool(stretches))
        self.text.show_stretches(stretches)
        self._show_summary(preview)
        self._offer_always(preview)
        self.subjects.tell(self._about_subjects(preview), "warning")
        whole = not preview.left_out
        self.left_out.tell(
            material_phrases.about(preview),
            "plain",
            button=self.tr("Leave out") if whole else self.tr("Include"),
            action=lambda: self.whole_material_chosen.emit(not whole),
        )
        notices = (self.summary, self.choice, self.subjects, self.left_out)
        self.setVisible(bool(stretches) or any(notice.text() for notice in notices))

    def _stretches(self, preview: Preview) -> Iterator[Stretch]:
        """The newest turn comes first, since that is what the user is typing."""
        captions = {
            Part.REQUEST: self.tr("You ask: "),
            Part.MATERIAL: self.tr("Message: ") if preview.outbound.caller else self.tr("Pasted: "),
            Part.DRAFT: self.tr("Earlier draft: "),
            Part.READER: self.tr("To: "),
            Part.GREETING: self.tr("Your greeting: "),
            Part.SIGN_OFF: self.tr("Your sign-off: "),
        }
        passages = [passage for passage in preview.passages if not passage.key]
        if preview.outbound.earlier:
            passages.reverse()
        shown = [passage for passage in passages if passage.mentions or passage.sensitive]
        for passage in shown:
            gap = "" if passage is shown[0] else "\n"
            yield Stretch(gap + captions[passage.part], Look.CAPTION)
            yield from stretches_of(passage)

    def _show_summary(self, preview: Preview) -> None:
        outbound = preview.outbound
        if outbound.hiding:
            self._show_hidden(preview)
        elif not preview.findings:
            self.summary.clear()
        else:
            names = [detail_phrases.finding(found) for found in preview.findings[:_DETAILS_NAMED]]
            if more := len(preview.findings) - len(names):
                names.append(self.tr("{n} more").format(n=more))
            self.summary.tell(
                reveal_invisible(self.tr("This also holds {list}.").format(list=", ".join(names))),
                "warning",
                self.tr("Hide them"),
                self.hiding_wanted.emit,
            )

    def _show_hidden(self, preview: Preview) -> None:
        mentions = preview.mentions
        hidden = [mention.detail for mention in mentions if mention.fate is Fate.HIDDEN]
        if hidden:
            count = len(preview.findings) - len(preview.outbound.in_clear)
            words = self.tr(
                "{details} hidden here and put back in the draft. Click one to let it go."
            )
            text = words.format(details=phrases.counted(count, "detail"))
            self.summary.tell(
                text, "plain", self.tr("Let all go"), lambda: self.let_go.emit(hidden)
            )
        elif preview.outbound.destination.kind is Kind.ASSISTANT:
            self.summary.clear()
        elif any(mention.fate is Fate.SUBJECT for mention in mentions):
            self.summary.tell(
                self.tr("What you ask about goes as it is. Click to hide it."), "plain"
            )
        else:
            self.summary.clear()

    def _about_subjects(self, preview: Preview) -> str:
        if not preview.subjects:
            return ""
        words = self.tr("The underlined text seems to mention {subjects}.")
        return words.format(subjects=subject_phrases.listed(preview.subjects))

    def _offer_always(self, preview: Preview) -> None:
        once = [mention for mention in preview.mentions if mention.fate is Fate.LET_GO_ONCE]
        if not once:
            self.choice.clear()
            return
        mention = next((mention for mention in once if mention.detail == self._latest), once[-1])
        words = self.tr("“{detail}” goes to {provider} this once.").format(
            detail=reveal_invisible(phrases.one_line(mention.detail, 40)),
            provider=preview.outbound.destination.name,
        )
        always = self.tr("Always let it go") if not mention.kind.is_secret else ""
        self.choice.tell(words, "warning", always, lambda: self.always_let_go.emit(mention))
