"""The request being edited: what the user asks for, and what they changed in its preview."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from aum_core.domain.destinations import Destination
from aum_core.domain.origins import Caller, PreviewOrigin
from aum_core.domain.outbound import Alternative, Block, Brief
from aum_core.domain.tasks import Form, TaskType

_NO_CHOICES = Brief("", "")


@dataclass(frozen=True)
class _Asked:
    text: str = ""
    form: Form = Form.WRITE
    material: str = ""
    task: TaskType | None = None
    audience: str = ""
    person: str = ""
    writer: Destination | None = None
    caller: Caller | None = None
    language: str = ""


class Request:
    """What the user has typed and chosen so far. Every change withdraws the pending preview.

    Allowing an item once holds for the request as it then stands. It ends when the request, its
    audience or its writer changes, and when the request is approved. Letting details go outlasts
    typing, and ends with a change of provider or with the approval. The choice of a person, an
    audience or a language ends when the user, having approved one request, goes on to another.
    """

    def __init__(self, on_change: Callable[[], None], origin: PreviewOrigin) -> None:
        self._origin = origin
        self._on_change = on_change
        self._asked = _Asked()
        self._choices = _NO_CHOICES
        self._follow_up = ""
        self._last_approved: _Asked | None = None

    @property
    def text(self) -> str:
        return self._asked.text

    @property
    def form(self) -> Form:
        return self._asked.form

    @property
    def material(self) -> str:
        """The pasted message to answer, or text to rewrite."""
        return self._asked.material

    @property
    def person(self) -> str:
        """Whom the user chose. With "", AUM goes by the request and the pasted text."""
        return self._asked.person

    @property
    def audience(self) -> str:
        return self._asked.audience

    @property
    def language(self) -> str:
        """The draft's, if the user chose one."""
        return self._asked.language

    @property
    def follow_up(self) -> str:
        """What should change in the draft. While there is one, it is what would be sent."""
        return self._follow_up

    @property
    def has_choices(self) -> bool:
        """Whether there is anything for `undo_choices` to undo."""
        return replace(self._choices, mask=None, hide=frozenset()) != _NO_CHOICES

    def wording_of(self, key: str) -> str | None:
        """The item's wording for this request, if the user has given it one."""
        return self._choices.edits.get(key)

    def write(
        self,
        text: str,
        form: Form = Form.WRITE,
        material: str = "",
        task: TaskType | None = None,
    ) -> None:
        """Say what is needed. `task` overrules the classifier. A change drops any follow-up."""
        if material != self.material:
            self.send_whole_material(False)
        if self._ask(text=text, form=form, material=material, task=task):
            self.set_follow_up("")
        if self._last_approved and _is_another(self._last_approved, self._asked):
            self.choose_nobody()
            self.set_language("")

    def set_writer(self, writer: Destination | None) -> None:
        before = self._asked.writer
        self._ask(writer=writer)
        if (before and before.recipient) != (writer and writer.recipient):
            self._end_letting_go()

    def set_caller(self, caller: Caller | None) -> None:
        """Say which other program the request comes from."""
        self._ask(caller=caller)

    def set_audience(self, name: str) -> None:
        """Write in this audience's voice, to whoever the request names."""
        self._last_approved = None
        self._ask(audience=name, person="")

    def set_person(self, who: str) -> None:
        """`who` is a name, an address or a `Person.key`."""
        self._last_approved = None
        self._ask(audience="", person=who)

    def set_language(self, language: str) -> None:
        self._last_approved = None
        self._ask(language=language)

    def choose_nobody(self) -> None:
        self.set_person("")

    def set_follow_up(self, text: str) -> None:
        if text != self._follow_up:
            self._follow_up = text
            self._on_change()

    def pin(self, key: str) -> None:
        self._include(key, pinned=(*self._choices.pinned, key))

    def allow_once(self, key: str) -> None:
        """Let a device-only item go with this request. It counts as pinned."""
        self._include(key, allowed_once=(*self._choices.allowed_once, key))

    def add(self, alternative: Alternative) -> None:
        """Bring in an item that the preview offered, allowing it once if it is device-only."""
        include = self.allow_once if alternative.block is Block.DEVICE_ONLY else self.pin
        include(alternative.source.key)

    def unpin(self, key: str) -> None:
        self._choose(
            pinned=tuple(other for other in self._choices.pinned if other != key),
            allowed_once=tuple(other for other in self._choices.allowed_once if other != key),
        )

    def drop(self, key: str) -> None:
        """Leave an item out. No other takes its place."""
        self.unpin(key)
        self._choose(dropped=self._choices.dropped | {key})

    def reword(self, key: str, text: str | None) -> None:
        """Word an item differently for this request only. `None` goes back to the stored text."""
        others = {other: old for other, old in self._choices.edits.items() if other != key}
        self._choose(edits=others if text is None else others | {key: text})

    def let_go(self, *details: str) -> None:
        """Send these private details unhidden, this once."""
        self._choose(
            let_go=self._choices.let_go.union(details), hide=_without(self._choices.hide, details)
        )

    def hide(self, *details: str) -> None:
        """Hide details that were let go, or that would go as the subject of a question."""
        self._choose(
            hide=self._choices.hide.union(details), let_go=_without(self._choices.let_go, details)
        )

    def hide_details(self, hide: bool) -> None:
        """Hide all private details or none, whatever the provider's setting is."""
        self._choose(mask=hide)

    def send_whole_material(self, whole: bool) -> None:
        """Include the quoted history, signature and disclaimer of this pasted message, or not."""
        self._choose(whole_material=whole)

    def undo_choices(self) -> None:
        """Forget pins, drops, rewordings and details let go. A choice to hide details stays."""
        self._choices = replace(_NO_CHOICES, mask=self._choices.mask or None)
        self._on_change()

    def _opening_brief(self) -> Brief | None:
        """`None` until there is enough: a rewrite needs only its text, and a reply needs both."""
        asked, pasted = bool(self.text.strip()), bool(self.material.strip())
        enough = {Form.WRITE: asked, Form.REPLY: asked and pasted, Form.REWRITE: pasted}[self.form]
        if not enough:
            return None
        return self._brief(request=self.text, form=self.form, material=self.material)

    def _follow_up_brief(self, entry: int, draft: str) -> Brief | None:
        return self._brief(request=self._follow_up.strip(), follows=entry, draft=draft)

    def _approved(self) -> None:
        self._last_approved = self._asked
        self._choose(allowed_once=())
        self._end_letting_go()

    def _end_letting_go(self) -> None:
        self._choose(let_go=frozenset(), mask=self._choices.mask or None)

    def _brief(self, **parts: Any) -> Brief | None:
        asked = self._asked
        if asked.writer is None:
            return None
        return replace(
            self._choices,
            destination=asked.writer.name,
            task=asked.task,
            audience=asked.audience,
            person=asked.person,
            origin=self._origin,
            caller=asked.caller,
            language=asked.language,
            **parts,
        )

    def _ask(self, **parts: Any) -> bool:
        """Return whether anything changed."""
        before, self._asked = self._asked, replace(self._asked, **parts)
        if self._asked != before:
            self._choose(allowed_once=())
        return self._asked != before

    def _include(self, key: str, **choices: Any) -> None:
        self._choose(dropped=self._choices.dropped - {key}, **choices)

    def _choose(self, **choices: Any) -> None:
        self._choices = replace(self._choices, **choices)
        self._on_change()


def _is_another(approved: _Asked, now: _Asked) -> bool:
    """A request that keeps most of its words, and its pasted text, is the same one, amended."""
    before, after = (set(asked.text.casefold().split()) for asked in (approved, now))
    return now.material != approved.material or 2 * len(before & after) < len(before)


def _without(chosen: frozenset[str], details: Iterable[str]) -> frozenset[str]:
    gone = set(map(str.casefold, details))
    return frozenset(detail for detail in chosen if detail.casefold() not in gone)
