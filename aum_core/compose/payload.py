"""Choose the items for one request.

The choice is made first and the user's pins and drops are applied to it afterwards, so that
changing one item never brings in another that the user has not seen.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from aum_core import bundled
from aum_core.compose.candidates import Candidates, Vector
from aum_core.compose.rules import withheld_quotations
from aum_core.domain import limits
from aum_core.domain.audiences import Audience
from aum_core.domain.outbound import Alternative, Block, Brief, Reason
from aum_core.domain.profile import CROSS_SHELL, Entry, Sample
from aum_core.domain.settings import Mode, Selector, Settings
from aum_core.domain.tasks import TaskType
from aum_core.domain.text import counted
from aum_core.selection.objective import Objective
from aum_core.selection.pool import pool_of
from aum_core.selection.selectors import select

# Smaller than the gap between a voice field's prior and any other, so reuse never displaces
# the user's voice, but large enough to settle most contests between topical fields.
_REUSE_BONUS = 0.15

_BLOCKED = {
    Block.DEVICE_ONLY: "it stays on this device",
    Block.NEVER: "it is never shared",
    Block.DENIED: "you keep it from this provider",
    Block.CAP: "this provider is at its limit",
}


@dataclass(frozen=True)
class Context:
    """What the vault and the embedder say at the moment of preparing."""

    candidates: Candidates
    settings: Settings
    task: TaskType
    query: Vector
    seed: str
    """The opening request, so that a follow-up gets the same draw."""
    audience: Audience
    with_topic: tuple[str, ...] = ()
    """The requests that keep their topic: none if the task may as well be a message."""


@dataclass(frozen=True)
class Payload:
    """The chosen items with the reason for each, the others, and what the user should be told."""

    chosen: tuple[tuple[Entry, Reason], ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    notes: tuple[str, ...] = ()


def choose(brief: Brief, context: Context) -> Payload:
    """Samples come first, oldest first, then fields in schema order."""
    if context.task.simple or context.settings.mode is Mode.NONE:
        return Payload()
    return _Chooser(brief, context).payload()


class _Chooser:
    def __init__(self, brief: Brief, context: Context) -> None:
        self._brief = brief
        self._context = context
        self._k = context.settings.k
        self._voice = context.settings.mode is Mode.VOICE
        self._candidates = candidates = context.candidates
        self._entries, self._fields, self._blocks = (
            candidates.entries,
            candidates.fields,
            candidates.blocks,
        )
        self._known, self._room = candidates.known, candidates.room
        self._own_pins = brief.pinned + brief.allowed_once
        self._notes: list[str] = []
        self._most_samples = min(limits.SAMPLES_PER_PAYLOAD, self._k)

        task = bundled.tasks()[context.task]
        self._prior = task.prior if self._voice else {}
        tiers = task.tiers | {CROSS_SHELL}
        self._admitted = {key for key, f in self._fields.items() if f.spec.tier.key in tiers}
        self._closeness = candidates.closeness(context.query)
        self._score = dict(self._closeness)
        for key in self._prior.keys() & self._fields:
            self._admitted.add(key)
            self._score[key] += self._prior[key]
        if self._voice:
            for key in self._known.keys() & self._fields:
                self._score[key] += _REUSE_BONUS

    def payload(self) -> Payload:
        samples = self._best_samples()
        ranked = samples + self._best_fields(self._k - len(samples))
        pins = self._fit(self._pins(), complain=True)
        kept = [key for key in ranked if key not in self._brief.dropped and key not in pins]
        chosen = set(self._fit(pins + kept))
        if any(key not in chosen and self._over_word_cap(key, chosen) for key in kept):
            self._note_word_cap()
        self._note_quotations(chosen)
        return Payload(
            tuple(
                (entry, self._reason(entry))
                for key, entry in self._entries.items()
                if key in chosen
            ),
            self._alternatives(chosen, ranked),
            tuple(dict.fromkeys(self._notes)),
        )

    def _may_go(self, entry: Entry) -> bool:
        return self._blocks[entry.key] is None

    def _best_samples(self) -> list[str]:
        taken: list[str] = []
        for key in self._ranked(filter(self._may_go, self._candidates.profile.samples)):
            if len(taken) == self._most_samples:
                break
            if self._candidates.within_word_cap([*taken, key], {}):
                taken.append(key)
            else:
                self._note_word_cap()
        return taken

    def _first_choice_of_samples(self) -> list[str]:
        """Those that would go if no rule or limit stood in the way."""
        return self._ranked(self._candidates.profile.samples)[: self._most_samples]

    def _over_word_cap(self, key: str, taken: Iterable[str]) -> bool:
        return not self._candidates.within_word_cap([*taken, key], self._brief.edits)

    def _note_word_cap(self) -> None:
        to = self._candidates.destination
        self._notes.append(
            f"{to.name} may have at most {counted(to.word_cap or 0, 'word')} of your writing, so "
            "AUM left out the samples that would take it past that."
        )

    def _note_quotations(self, chosen: set[str]) -> None:
        """Nothing on such a sample shows why it stays behind."""
        profile, to = self._candidates.profile, self._candidates.destination
        for key in (*self._first_choice_of_samples(), *self._own_pins):
            if key in chosen or key not in self._entries:
                continue
            if fields := withheld_quotations(self._entries[key], profile, to):
                self._notes.append(
                    f"“{bundled.label(key)}” is left out: it quotes "
                    f"“{bundled.label(fields[0].key)}”, which may not go to {to.name}."
                )

    def _ranked(self, samples: Iterable[Sample]) -> list[str]:
        """The request's wording plays no part, so the same samples serve again and again."""
        if not self._voice:
            return []
        task, samples = self._context.task, list(samples)
        # How one writes to a friend would spoil a note to a manager, so the two are never mixed.
        samples = [s for s in samples if s.key in self._context.audience.samples] or samples
        ranked = sorted(samples, key=lambda s: (s.task is not task, s.key not in self._known, s.id))
        return [sample.key for sample in ranked]

    def _best_fields(self, count: int) -> list[str]:
        eligible = {key: score for key, score in self._score.items() if not self._blocks[key]}
        chosen = self._select(eligible, count)
        new = [key for key in chosen if self._candidates.is_new_field(key)]
        if self._room is None or len(new) <= self._room:
            return chosen
        to = self._candidates.destination
        reach = "has reached" if self._room == 0 else "reaches with this request"
        self._notes.append(
            f"{to.name} {reach} its limit of {counted(to.cap or 0, 'field')}, so AUM chose among "
            "those that it already has."
        )
        affordable = {*self._known, *new[: self._room]}
        return self._select({key: eligible[key] for key in eligible if key in affordable}, count)

    def _select(self, scores: Mapping[str, float], count: int) -> list[str]:
        """Run the selector, and rank its answer best first."""
        pool = pool_of(scores, self._admitted, self._k)
        if not pool:
            return []
        settings = self._context.settings
        vectors = [self._candidates.vectors[key] for key in pool]
        objective = Objective([scores[key] for key in pool], vectors, settings.redundancy)
        seed = int.from_bytes(hashlib.sha256(self._context.seed.encode()).digest()[:8])
        chosen = [pool[index] for index in select(settings.selector, objective, count, seed)]
        return sorted(chosen, key=lambda key: -scores[key])

    def _pins(self) -> list[str]:
        pins = []
        for key in dict.fromkeys(self._own_pins + self._context.audience.fields):
            if key not in self._entries and key in self._own_pins:
                self._left_out(key, "it is empty")
            if key not in self._entries or key in self._brief.dropped:
                continue
            block = self._blocks[key]
            if block is None or (block is Block.DEVICE_ONLY and key in self._brief.allowed_once):
                pins.append(key)
            else:
                self._left_out(key, _BLOCKED[block])
        return pins

    def _fit(self, keys: list[str], complain: bool = False) -> list[str]:
        """Take keys in order for as long as k, the limits and the number of samples allow."""
        taken: list[str] = []
        for key in keys:
            if (obstacle := self._obstacle(key, taken)) is None:
                taken.append(key)
            elif complain:
                self._left_out(key, obstacle)
        return taken

    def _obstacle(self, key: str, taken: list[str]) -> str | None:
        if len(taken) >= self._k:
            return f"a request holds at most {counted(self._k, 'item')}"
        if key not in self._fields:
            if not self._voice:
                return "paper mode sends no samples"
            if sum(other not in self._fields for other in taken) >= limits.SAMPLES_PER_PAYLOAD:
                return f"a request holds at most {limits.SAMPLES_PER_PAYLOAD} samples"
            if self._over_word_cap(key, taken):
                return "it would take this provider past its limit on words"
        elif (
            self._candidates.is_new_field(key)
            and sum(map(self._candidates.is_new_field, taken)) == self._room
        ):
            return _BLOCKED[Block.CAP]
        return None

    def _left_out(self, key: str, why: str) -> None:
        self._notes.append(f"“{bundled.label(key)}” is pinned but left out: {why}.")

    def _reason(self, entry: Entry) -> Reason:
        if entry.key in self._own_pins:
            return Reason.PINNED if self._may_go(entry) else Reason.ALLOWED_ONCE
        if entry.key in self._context.audience.items:
            return Reason.AUDIENCE
        if isinstance(entry, Sample):
            same = entry.task is self._context.task
            return Reason.SAME_TASK_SAMPLE if same else Reason.OTHER_SAMPLE
        if self._context.settings.selector is Selector.RANDOM:
            return Reason.RANDOM
        if entry.key in self._prior:
            return Reason.VOICE if entry.spec.is_voice else Reason.TASK
        if self._voice and entry.key in self._known:
            return Reason.ALREADY_SENT
        return Reason.RELEVANT if entry.key in self._admitted else Reason.TOP_UP

    def _held_back(self, ranked: list[str]) -> set[str]:
        """Blocked items that suit the task, and the request better than some chosen item does."""
        fields = [key for key in ranked if key in self._fields]
        spare = len(ranked) < self._k
        least_close = min((self._closeness[key] for key in fields), default=np.inf)
        least_score = min((self._score[key] for key in fields), default=np.inf)
        closer = [
            key
            for key in self._admitted
            if spare or self._closeness[key] > least_close or self._score[key] > least_score
        ]
        samples = self._first_choice_of_samples()
        return {key for key in closer + samples if self._blocks[key]}

    def _alternatives(self, chosen: set[str], ranked: list[str]) -> tuple[Alternative, ...]:
        """Fields, best first, and then samples."""
        held_back = self._held_back(ranked)
        keys = sorted(self._score, key=self._score.__getitem__, reverse=True)
        if self._voice:
            keys += [sample.key for sample in self._candidates.profile.samples]
        offered = self._candidates.alternatives
        return tuple(offered[key, key in held_back] for key in keys if key not in chosen)
