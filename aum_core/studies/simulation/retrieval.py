"""Each condition's prompt, made by the product from a participant's vault in memory.

These vaults never send. Their logs stay empty, so no prompt depends on the ones before it.
"""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from aum_core.domain.destinations import Destination
from aum_core.domain.outbound import Brief
from aum_core.domain.profile import Sharing
from aum_core.domain.settings import Mode, Selector, Settings
from aum_core.inference.instruction import instruction_of
from aum_core.selection.objective import Objective
from aum_core.selection.selectors import select
from aum_core.services.access import Access
from aum_core.services.models import Models
from aum_core.services.session import Session
from aum_core.studies.simulation import materials
from aum_core.studies.simulation.calls import Prompt, filled
from aum_core.studies.simulation.materials import Condition, Request, Task, UserModel

_K = 8
_RETRIEVAL = {
    Condition.K4: (4, Selector.AFSA),
    Condition.K8: (_K, Selector.AFSA),
    Condition.K16: (16, Selector.AFSA),
    Condition.RANDOM: (_K, Selector.RANDOM),
    Condition.DENSE: (_K, Selector.DENSE),
    Condition.GREEDY: (_K, Selector.GREEDY),
}


@dataclass(frozen=True)
class Conditioned:
    """A prompt as one condition makes it, and the keys of the items in it."""

    prompt: Prompt
    items: tuple[str, ...]
    context: str
    """What the prompt holds beyond the request and the instruction that all conditions share."""


class Retriever:
    """Builds every condition's prompt for one participant, with the product's own selection."""

    def __init__(self, paper: Session, voice: Session, notes: tuple[str, ...]) -> None:
        self._paper = paper
        self._voice = voice
        self._notes = notes
        self._to = paper.destinations.all()[0].name
        self._fields = paper.profile.load().filled

    def prompts(self, request: Request, task: Task) -> dict[Condition, Conditioned]:
        """The baselines are told the task's type. The others rely on the classifier."""
        if type(request) is not Request:
            raise TypeError("The retriever may see a participant's request, and nothing else.")
        # The people are fictional, and the paper hides nothing from the writer.
        brief = Brief(request.text, self._to, mode=Mode.PAPER, mask=False)
        keys = tuple(field.key for field in self._fields)
        briefs = {
            Condition.GENERIC: replace(brief, task=task.type, dropped=frozenset(keys)),
            Condition.FULL: replace(brief, task=task.type, k=max(1, len(keys)), pinned=keys),
            Condition.ALL_TIERS: replace(brief, k=_K, pinned=self._from_all_tiers(request)),
        } | {c: replace(brief, k=k, selector=selector) for c, (k, selector) in _RETRIEVAL.items()}
        made = {condition: _prepared(self._paper, one) for condition, one in briefs.items()}
        made[Condition.VOICE] = _prepared(self._voice, replace(brief, k=_K, mode=Mode.VOICE))
        shared = made[Condition.GENERIC][0]
        made[Condition.NOTES] = (self._with_notes(shared), ())
        return {c: Conditioned(*made[c], _added_context(made[c][0], shared)) for c in Condition}

    def _from_all_tiers(self, request: Request) -> tuple[str, ...]:
        """Choose among all fields. The product always narrows by tier, so these are then pinned."""
        if not self._fields:
            return ()
        query = self._paper.models.embed(instruction_of(request.text))
        rows = list(self._paper.drafting.field_vectors().values())
        objective = Objective([float(row @ query) for row in rows], rows, Settings().redundancy)
        return tuple(self._fields[i].key for i in select(Selector.AFSA, objective, _K, seed=0))

    def _with_notes(self, prompt: Prompt) -> Prompt:
        if not self._notes:
            return prompt
        notes = "\n".join(f"- {note}" for note in self._notes)
        block = filled(materials.prompts("notes")["block"], notes=notes)
        return replace(prompt, system=f"{prompt.system}\n\n{block}")


@contextmanager
def retriever_for(model: UserModel, to: Destination, models: Models) -> Iterator[Retriever]:
    access = Access(models=models)
    with access.open_blank() as paper, access.open_blank() as voice:
        _fill(paper, model, {spec.name for spec in materials.instrument()}, to)
        _fill(voice, model, model.fields, to)
        for task, text in model.samples:
            voice.profile.add_sample(task.type, f"Write {task.text}.", text, Sharing.ANYWHERE)
        yield Retriever(paper, voice, model.notes)


def _fill(vault: Session, model: UserModel, names: Collection[str], to: Destination) -> None:
    vault.destinations.add(to)
    for name, value in model.fields.items():
        if name in names:
            vault.profile.set_field(name, value)
            # The paper has no sharing rules, and these people do not exist.
            vault.profile.set_sharing(name, Sharing.ANYWHERE)


def _prepared(vault: Session, brief: Brief) -> tuple[Prompt, tuple[str, ...]]:
    outbound = vault.drafting.prepare(brief).outbound
    body = json.loads(outbound.body)
    texts = [message["content"] for message in body["messages"]]
    system = body["system"] if "system" in body else texts.pop(0)
    return Prompt(system, tuple(texts)), tuple(item.key for item in outbound.items)


def _added_context(prompt: Prompt, shared: Prompt) -> str:
    if not prompt.system.startswith(shared.system):
        # Routed as a simple request, which has an instruction of its own and no payload.
        return ""
    return "\n".join([prompt.system.removeprefix(shared.system), *prompt.turns[:-1]]).strip()
