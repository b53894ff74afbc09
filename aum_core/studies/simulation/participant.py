"""A persona as the generator plays it, and the notes that a blind summariser takes on it."""

import random
import re
from collections.abc import Mapping, Sequence

from aum_core.domain import limits
from aum_core.studies.simulation import materials
from aum_core.studies.simulation.calls import Caller, Prompt, filled
from aum_core.studies.simulation.materials import (
    CHATS,
    MOST_NOTES,
    Persona,
    Reference,
    Request,
    Task,
    UserModel,
)

_BULLET = re.compile(r"^\s*(?:[-*•–]|\d+[.)])\s+(\S.*)$", re.MULTILINE)


class Participant:
    """Has the generator play a persona. Each call is separate, so no text influences another."""

    def __init__(self, persona: Persona, generator: Caller) -> None:
        self._id = persona.id
        self._generator = generator
        self._prompts = materials.prompts("participant")
        self._system = self._prompts["system"].format(
            traits=", ".join(f"{trait} {z:+.1f}" for trait, z in persona.traits.items()),
            life=persona.life,
            background=persona.background,
            writing=persona.writing,
        )

    def user_model(self, seed: int) -> UserModel:
        """Ask for the fields, samples and chats. An empty or overlong answer is left out."""
        # One call for each field: small models cannot fill in a form of 32 at once.
        fields = {
            spec.name: " ".join(
                self._ask("field", spec.name, short=True, question=spec.question).split()
            )
            for spec in materials.questions()
        }
        samples = [
            (task, self._ask("own_text", task.id, task=task.text))
            for task in materials.tasks("sample")
        ]
        topics = random.Random(f"{seed} {self._id}").sample(materials.topics(), CHATS)
        chats = [self._ask("chat", topic, topic=topic) for topic in topics]
        return UserModel(
            {name: text for name, text in fields.items() if 0 < len(text) <= limits.FIELD_CHARS},
            tuple((task, text) for task, text in samples if 0 < len(text) <= limits.SAMPLE_CHARS),
            preference_notes(self._generator, f"notes/{self._id}", chats),
        )

    def request(self, task: Task, fields: Mapping[str, str], repeat: int = 0) -> Request:
        specs = [spec for spec in materials.instrument() if spec.name in fields]
        lines = "\n".join(f"- {spec.label}: {fields[spec.name]}" for spec in specs)
        system = f"{self._system}\n\n{filled(self._prompts['self_report'], fields=lines)}"
        kind = "question" if task.type.simple else "request"
        prompt = Prompt(system, (self._prompts[kind].format(task=task.text),))
        return Request(self._generator.ask(f"{kind}/{self._id}/{task.id}", prompt, repeat))

    def reference(self, task: Task, repeat: int) -> Reference:
        """The participant's own text. The judge reads it, so it is written without the fields."""
        return Reference(self._ask("own_text", task.id, repeat, task=task.text))

    def _ask(
        self, kind: str, subject: str, repeat: int = 0, *, short: bool = False, **texts: str
    ) -> str:
        prompt = Prompt(self._system, (self._prompts[kind].format(**texts),))
        return self._generator.ask(f"{kind}/{self._id}/{subject}", prompt, repeat, short=short)


def preference_notes(summariser: Caller, purpose: str, chats: Sequence[str]) -> tuple[str, ...]:
    """The baseline. It is given the chats, and neither the persona nor the fields."""
    prompts = materials.prompts("notes")
    ask = filled(prompts["ask"], chats="\n\n---\n\n".join(chats), most=MOST_NOTES)
    reply = summariser.ask(purpose, Prompt(prompts["system"], (ask,)))
    notes = _BULLET.findall(reply) or filter(str.strip, reply.splitlines())
    return tuple(note.strip() for note in notes)[:MOST_NOTES]
