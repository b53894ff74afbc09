"""Tell a writer's reasoning from its answer, while the reply streams in."""

import re
from collections.abc import Callable

from aum_core.language.frame import NAME_ONLY, frame_of

_CLOSING_TAG_OF = {
    **{f"<{name}>": f"</{name}>" for name in ("think", "thinking", "thought", "reasoning")},
    "<seed:think>": "</seed:think>",
    "[think]": "[/think]",
    "◁think▷": "◁/think▷",
    "<|channel>thought": "<channel|>",
    "<|channel|>analysis": "<|channel|>final<|message|>",
}
_TAGS = [*_CLOSING_TAG_OF, *_CLOSING_TAG_OF.values()]
_TAG = re.compile("|".join(map(re.escape, _TAGS)), re.IGNORECASE | re.ASCII)
_TAG_STARTS = {tag[:end] for tag in _TAGS for end in range(1, len(tag))}
_OPENING_CHARS = 80
_LONGEST_TAG = max(map(len, _TAGS))
_BEFORE_A_QUOTED_TAG = " \t\"'`“‘«„(:"


class ReasoningFilter:
    """Passes on the answer alone. A tag may be split, so its possible start is held back."""

    def __init__(
        self, on_text: Callable[[str], None], on_restart: Callable[[], None], given: str
    ) -> None:
        """A tag that is in `given`, the user's own texts, is one that the answer may quote."""
        self._on_text, self._on_restart = on_text, on_restart
        self._quotable = {tag.lower() for tag in _TAG.findall(given)}
        self._held = self._awaited = self._last = self._opening = ""
        self._undecided: list[str] = []
        self._saw_tag = self._in_code = False

    def feed(self, chunk: str) -> None:
        text, position = self._held + chunk, 0
        for match in _TAG.finditer(text):
            self._take_text(text[position : match.start()])
            self._take_tag(match[0])
            position = match.end()
        tail = range(max(position, len(text) - _LONGEST_TAG), len(text))
        cut = next((at for at in tail if text[at:].lower() in _TAG_STARTS), len(text))
        self._take_text(text[position:cut])
        self._held = text[cut:]

    def finish(self) -> None:
        self._take_text(self._held)
        self._held = ""
        if self._undecided:
            # It was never closed, so the answer began by quoting the user's tag.
            self._on_text("".join(self._undecided))
            self._undecided.clear()

    def _take_tag(self, tag: str) -> None:
        lowered = tag.lower()
        if lowered == self._awaited:
            self._awaited = ""
            self._undecided.clear()
        elif lowered in _CLOSING_TAG_OF and not (self._last or self._awaited):
            self._awaited = _CLOSING_TAG_OF[lowered]
            self._undecided = [tag] if lowered in self._quotable else []
        elif self._ends_unmarked_reasoning(lowered):
            self._last = ""
            self._on_restart()
        else:
            self._take_text(tag)
        self._saw_tag = True

    def _ends_unmarked_reasoning(self, tag: str) -> bool:
        """Some chat templates put the opening tag in the prompt."""
        if self._saw_tag or self._in_code or tag in _CLOSING_TAG_OF or tag in self._quotable:
            return False
        if frame_of(self._opening).greeting not in ("", NAME_ONLY):
            return False
        return not self._last or self._last not in _BEFORE_A_QUOTED_TAG

    def _take_text(self, text: str) -> None:
        if self._awaited:
            self._undecided += [text] * bool(self._undecided)
        elif text := text if self._last else text.lstrip():
            self._in_code ^= bool(text.count("`") % 2)
            self._last = text[-1]
            self._opening += text[: _OPENING_CHARS - len(self._opening)]
            self._on_text(text)


def without_reasoning(reply: str, given: str) -> str:
    """For a reply that has come whole."""
    parts: list[str] = []
    reasoning = ReasoningFilter(parts.append, parts.clear, given)
    reasoning.feed(reply)
    reasoning.finish()
    return "".join(parts)
