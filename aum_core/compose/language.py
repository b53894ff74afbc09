"""The language of a draft, and what the writer and the user are told of it."""

from dataclasses import dataclass

from aum_core.compose.conversation import Conversation
from aum_core.domain.cards import Card
from aum_core.domain.languages import ENGLISH, checked_language, language_name
from aum_core.domain.people import Person
from aum_core.language.detection import language_of
from aum_core.language.lexicon import joined

_WEAKER = (
    "AUM's search for private details is made for English. In {names} it misses more names, "
    "places and sensitive subjects, so read what goes."
)


@dataclass(frozen=True)
class Languages:
    """Those of one request. Each is "" if it cannot be told."""

    draft: str = ""
    request: str = ""
    material: str = ""
    chosen: bool = False
    """Whether the user chose the draft's."""

    def to_tell(self, card: Card | None) -> str:
        """The draft's by name, or "" if all is English, which needs no saying."""
        needed = self.chosen or self._not_english(card, self.draft)
        return language_name(self.draft) if needed and self.draft else ""

    def notes_on_privacy(self, card: Card | None) -> tuple[str, ...]:
        names = [language_name(code) for code in self._not_english(card)]
        return (_WEAKER.format(names=joined(names)),) if names else ()

    def _not_english(self, card: Card | None, *more: str) -> list[str]:
        found = dict.fromkeys([self.request, self.material, card.language if card else "", *more])
        return [code for code in found if code not in ("", ENGLISH)]


def languages_of(conversation: Conversation, request: str, person: Person | None) -> Languages:
    """`request` is the language of the opening request.

    The draft's is the user's choice, else that of the draft so far, of the pasted text, of the
    user's messages to this person, or of the request.
    """
    typed, turns = conversation.brief.language, conversation.turns
    material = language_of(turns[0].material)
    so_far = language_of(turns[-2].draft) if len(turns) > 1 else ""
    chosen = typed and checked_language(typed)
    draft = chosen or so_far or material or (person.language if person else "") or request
    return Languages(draft, request, material, bool(chosen))
