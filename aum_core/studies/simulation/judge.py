"""The second model's verdicts. One that cannot be read is `None`, never a guess."""

import random
import re
from collections.abc import Mapping
from dataclasses import dataclass

from aum_core.compose.render import defused
from aum_core.studies.simulation import materials
from aum_core.studies.simulation.calls import Caller, Prompt, filled
from aum_core.studies.simulation.materials import LINE_UP, Condition, Portrait, Reference, Task

_LETTERS = "ABCD"
_LEAD = r"\W*(?i:(?:the |my )?(?:answer|rating|score|choice)(?: is)?\W*)?"
_RATING = re.compile(r"(?![-.]\d)" + _LEAD + r"([1-5])(?: ?(?:/|out of) ?5)?(?: \([^\d()]*\))?\W*")
_LETTER = re.compile(_LEAD + r"(?i:text )?([A-Da-d])\W*")


@dataclass(frozen=True)
class Pick:
    """The draft that the judge chose from a line-up, and its position there."""

    condition: Condition
    slot: int


def rating_in(reply: str) -> int | None:
    """The rating on the reply's first line. A digit further on may number a list or the scale."""
    found = _RATING.fullmatch(reply.strip().partition("\n")[0])
    return int(found[1]) if found else None


def slot_in(reply: str) -> int | None:
    first, _, rest = reply.strip().partition("\n")
    found = _LETTER.fullmatch(first)
    # "Text A:" with more below it is the line-up being copied out, not a choice.
    if not found or (rest and first.rstrip().endswith(":")):
        return None
    return _LETTERS.index(found[1].upper())


class Judge:
    """Rates drafts against a portrait and one reference. It never sees fields, samples or notes."""

    def __init__(
        self, caller: Caller, portrait: Portrait, task: Task, reference: Reference, repeat: int
    ) -> None:
        if type(portrait) is not Portrait or type(reference) is not Reference:
            raise TypeError("The judge may see a portrait and a reference, and nothing else.")
        self._caller = caller
        self._repeat = repeat
        self._prompts = materials.prompts("judge")
        self._evidence = filled(
            self._prompts["evidence"],
            life=portrait.life,
            writing=portrait.writing,
            task=task.text,
            reference=reference.text,
        )

    def fidelity(self, purpose: str, draft: str) -> int | None:
        return rating_in(self._ask(purpose, "fidelity", draft=defused(draft)))

    def identify(
        self, purpose: str, drafts: Mapping[Condition, str], rng: random.Random
    ) -> Pick | None:
        order = rng.sample(LINE_UP, len(LINE_UP))
        options = "\n\n".join(
            filled(self._prompts["option"], letter=letter, draft=drafts[condition])
            for letter, condition in zip(_LETTERS, order, strict=True)
        )
        slot = slot_in(self._ask(purpose, "identification", options=options))
        return None if slot is None else Pick(order[slot], slot)

    def _ask(self, purpose: str, kind: str, **texts: str) -> str:
        ask = self._prompts[kind].format(evidence=self._evidence, **texts)
        prompt = Prompt(self._prompts["system"], (ask,))
        return self._caller.ask(f"{kind}/{purpose}", prompt, self._repeat, short=True)
