"""The language of the draft: the one that AUM has worked out, and the others."""

from aum_app.widgets.controls import Chooser
from aum_core.domain.languages import OFFERED, language_name


class LanguageChooser(Chooser[str]):
    """Its value is a language's code, or "" to leave it to AUM."""

    def __init__(self) -> None:
        super().__init__("")
        self.setAccessibleName(self.tr("Language of the draft"))
        self.show_language("", "")

    def show_language(self, chosen: str, used: str) -> None:
        """`used` is that of the preview on show."""
        automatic = self.tr("Automatic") if chosen else self.tr("Language")
        if used and not chosen:
            automatic = self.tr("In {language}").format(language=language_name(used))
        self.set_options([("", automatic), *((code, language_name(code)) for code in OFFERED)])
        self.choose(chosen)
