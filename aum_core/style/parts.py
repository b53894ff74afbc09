"""A message taken apart as it was typed: its greeting, its body and its sign-off."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from aum_core.domain.cards import Rule
from aum_core.domain.learning import Habits
from aum_core.domain.people import Ending, Person
from aum_core.language.frame import NAME_ONLY, NO_FORMS, Frame, OwnForms, frame_of, without_kisses
from aum_core.language.lexicon import fold_phrase
from aum_core.style.counting import forms_in
from aum_core.style.endings import unsigned
from aum_core.style.wording import Place

_MARKS = " \t\r\n,.:;!-–—"
_POSTSCRIPT = re.compile(r"\n[ \t]{0,9}p\.? ?s\b", re.IGNORECASE)


@dataclass(frozen=True)
class Parts:
    """The pieces of `text`. Unlike a `Frame`'s, they keep their capitals and punctuation."""

    text: str
    frame: Frame
    greeting: str
    """Its words, without the name or the mark after it."""
    mark: str
    sign_off: str
    """With its punctuation, and without the name under it."""
    postscript: str

    @property
    def subject_line(self) -> str:
        return self.text[: self.frame.head].strip()

    @property
    def body(self) -> str:
        return self.text[self.frame.start : self.frame.end]

    @property
    def greeting_place(self) -> Place:
        head = self.frame.head
        return head, head + len(self.text[head : self.frame.start].rstrip())

    @property
    def sign_off_place(self) -> Place:
        start = self.text.index(self.sign_off, self.frame.end)
        return start, start + len(self.sign_off)

    @property
    def wording(self) -> str:
        """All but the names at either end, and the white space."""
        pieces = (self.subject_line, self.greeting, self.mark, self.body, self.sign_off)
        return "".join("".join([*pieces, self.postscript]).split())


def parts_of(text: str, own: OwnForms = NO_FORMS) -> Parts:
    later = _POSTSCRIPT.search(text)
    stop = later.start() if later and text[: later.start()].strip() else len(text)
    frame = frame_of(text[:stop], own)
    opening = text[frame.head : frame.start].rstrip()
    words = opening.rstrip(_MARKS)
    closing = "" if frame.sign_off == NAME_ONLY else text[frame.end : stop].strip()
    closing = closing.partition("\n")[0].rstrip()
    if frame.signed and frame.signed in closing[1:]:
        closing = closing[: closing.rindex(frame.signed)].rstrip()
    greeting = words.removesuffix(frame.addressee).rstrip(_MARKS)
    return Parts(text, frame, greeting, opening[len(words) :].strip(), closing, text[stop:])


def with_forms(
    own: OwnForms, greetings: Iterable[str] = (), sign_offs: Iterable[str] = ()
) -> OwnForms:
    """`own` and these too, which may have their punctuation."""

    def folded(forms: Iterable[str]) -> set[str]:
        return {fold_phrase(form).strip(_MARKS) for form in forms} - {""}

    return OwnForms(own.greetings | folded(greetings), own.sign_offs | folded(sign_offs))


def forms_for(habits: Habits | None, person: Person | None, rules: Sequence[Rule]) -> OwnForms:
    """The greetings and sign-offs that the user is known to use with this audience and person."""
    made = [rule.correction for rule in rules]
    greetings = [each.after for each in made if each.kind == "greeting"]
    sign_offs = [each.after for each in made if each.kind == "sign_off"]
    for own in map(forms_in, habits.registers.values() if habits else ()):
        greetings += own.greetings
        sign_offs += own.sign_offs
    if person and person.ending:
        greetings.append(person.greeting.rstrip(_MARKS).removesuffix(person.called))
        sign_offs.append(without_kisses(f" {person.ending.sign_off}"))
    return with_forms(NO_FORMS, greetings, sign_offs)


def split_signature(draft: str, ending: Ending | None) -> tuple[str, str]:
    """The draft up to the signature block, and all that follows."""
    head = without_signature(draft, ending)
    # Where a postscript follows the signature, the two texts part at the signature.
    pairs = enumerate(zip(draft, head, strict=False))
    same = next((index for index, (one, other) in pairs if one != other), len(head))
    if same < len(head) and not draft[same : same + 1].isspace():
        same = draft.rfind("\n", 0, same) + 1
    head = draft[:same].rstrip()
    return head, draft[len(head) :]


def without_signature(draft: str, ending: Ending | None) -> str:
    return unsigned(draft, ending and replace(ending, name=""))
