"""Choose the items for one request.

The choice is made first and the user's pins and drops are applied to it afterwards, so that
changing one item never brings in another that the user has not seen.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from aum_core import bundled
from aum_core.compose.context import Context
from aum_core.compose.rules import withheld_quotations
from aum_core.compose.samples import ranked_samples
from aum_core.domain import limits
from aum_core.domain.cards import Card, is_card_key
from aum_core.domain.outbound import Alternative, Block, Brief, Reason
from aum_core.domain.profile import CROSS_SHELL, Entry, Sample, is_sample_key
from aum_core.domain.settings import Mode, Selector
from aum_core.domain.text import counted
from aum_core.selection.objective import Objective
from aum_core.selection.pool import pool_of
from aum_core.selection.selectors import select

# Smaller than the gap between a voice field's prior and any other, so reuse never displaces
# the user's voice, but large enough to settle most contests between topical fields.
_REUSE_BONUS = 0.15

# Beside a card, a field must be this close to the request, or be what its kind of text is about.
_CLEARLY_CLOSE = 0.42
_CLEARLY_WANTED = 0.5

_BLOCKED = {
    Block.DEVICE_ONLY: "it stays on this device",
    Block.NEVER: "it is never shared",
    Block.DENIED: "you keep it from this provider",
    Block.CAP: "this provider is at its limit",
}


@dataclass(frozen=True)
class Payload:
    """The chosen items with the reason for each, the others, and what the user should be told."""

    chosen: tuple[tuple[Entry, Reason], ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    notes: tuple[str, ...] = ()


def choose(brief: Brief, context: Context) -> Payload:
    """A card comes first, then samples, oldest first, then fields in schema order."""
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
        self._all_cards = candidates.profile.cards
        self._audience = context.voice.audience
        self._card = self._usable(context.voice.card)
        self._most_samples = min(limits.SAMPLES_PER_PAYLOAD, self._k - bool(self._card))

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
        cards = [self._card.key] if self._card else []
        writing = cards + self._best_samples(cards)
        pins = self._fit(self._pins(), complain=True)
        ranked = writing + self._best_fields(self._k - len(writing), pins)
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

    def _usable(self, card: Card | None) -> Card | None:
        """A card goes whole or not at all, so that it is the same every time."""
        if card is None:
            return None
        block = self._blocks[card.key]
        if block is Block.DEVICE_ONLY and card.key in self._brief.allowed_once:
            block = None
        if block is None and not self._candidates.within_word_cap([card.key], {}):
            block = Block.CAP
        if block is None:
            return card
        profile, to = self._candidates.profile, self._candidates.destination
        why = _BLOCKED[block]
        if quoted := withheld_quotations(card, profile, to):
            why = f"a message on it quotes “{quoted[0].spec.label}”, which may not go to {to.name}"
        self._notes.append(f"{bundled.label_of(card)} is left out: {why}.")
        return None

    def _best_samples(self, cards: list[str]) -> list[str]:
        taken: list[str] = []
        for key in self._ranked(filter(self._may_go, self._candidates.profile.samples)):
            if len(taken) == self._most_samples:
                break
            if self._candidates.within_word_cap([*cards, *taken, key], {}):
                taken.append(key)
            else:
                self._note_word_cap()
        return taken

    def _first_choice_of_samples(self) -> list[str]:
        """Those that would go if no rule stood in the way, or none if no rule does."""
        samples = self._candidates.profile.samples
        if all(map(self._may_go, samples)):
            return []
        return self._ranked(samples)[: self._most_samples]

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
        return ranked_samples(samples, self._context) if self._voice else []

    def _best_fields(self, count: int, pins: list[str]) -> list[str]:
        eligible = {key: score for key, score in self._score.items() if not self._blocks[key]}
        if self._card and self._card.messages:
            eligible = {key: score for key, score in eligible.items() if self._clearly_bears(key)}
            pinned = sum(key in self._fields for key in pins)
            count = min(count, max(0, limits.FIELDS_BESIDE_CARD - pinned))
        chosen = self._select(eligible, count)
        if self._voice and any(card.reviewed_at and card.messages for card in self._all_cards):
            room = max(0, limits.FIELDS_BESIDE_ALL_CARDS - self._candidates.fields_had)
            unwanted = list(filter(self._candidates.is_new_field, chosen))[room:]
            chosen = [key for key in chosen if key not in unwanted]
            eligible = {key: score for key, score in eligible.items() if key not in unwanted}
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

    def _clearly_bears(self, key: str) -> bool:
        """The card shows the voice better than any field that describes it."""
        if self._fields[key].spec.is_voice:
            return False
        return self._closeness[key] >= _CLEARLY_CLOSE or self._prior.get(key, 0) >= _CLEARLY_WANTED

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
        for key in dict.fromkeys(self._own_pins + self._audience.fields):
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
            if is_card_key(key):
                if not self._card or key != self._card.key:
                    return "it is not this audience's card"
            elif sum(map(is_sample_key, taken)) >= limits.SAMPLES_PER_PAYLOAD:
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
        if entry.key in self._audience.items:
            return Reason.AUDIENCE
        if isinstance(entry, Card):
            return Reason.CARD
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
        if self._card and self._card.messages:
            return {key for key in self._fields if self._blocks[key] and self._clearly_bears(key)}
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
        """Fields, best first, then samples, then the audience's card."""
        held_back = self._held_back(ranked)
        keys = sorted(self._score, key=self._score.__getitem__, reverse=True)
        if self._voice:
            keys += [sample.key for sample in self._candidates.profile.samples]
            keys += [card.key for card in [self._context.voice.card] if card]
        offered = self._candidates.alternatives
        return tuple(offered[key, key in held_back] for key in keys if key not in chosen)
