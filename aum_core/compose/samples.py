"""Rank the samples for one request."""

from collections.abc import Iterable

from aum_core.compose.context import Context
from aum_core.domain import limits
from aum_core.domain.profile import Sample
from aum_core.language.names import name_words

# Enough to settle a close contest for a sample that the provider already has, so that a year of
# drafts does not hand over every one.
_REUSE_BONUS = 0.1


def ranked_samples(samples: Iterable[Sample], context: Context) -> list[str]:
    """Those of the request's kind come first: to the same person, then the closest to it.

    Those of other kinds show only a tone, so the same ones serve again and again.
    """
    voice, known, samples = context.voice, context.candidates.known, list(samples)
    # How one writes to a friend would spoil a note to a manager, so the two are never mixed.
    chosen = set(voice.audience.samples)
    own = [sample for sample in samples if sample.key in chosen]
    samples = own if own or (voice.card and voice.card.messages) else samples
    samples.sort(key=lambda sample: (sample.key not in known, sample.id))
    alike = [sample for sample in samples if sample.task is context.task]
    if len(alike) > limits.SAMPLES_PER_PAYLOAD:
        alike = _by_person_and_request(alike, context)
    others = (sample for sample in samples if sample.task is not context.task)
    return [sample.key for sample in (*alike, *others)]


def _by_person_and_request(samples: list[Sample], context: Context) -> list[Sample]:
    vectors, known = context.embed(samples), context.candidates.known
    name = set(name_words(context.voice.addressee.name))

    def rank(sample: Sample) -> tuple[bool, float]:
        same_person = bool(name) and name <= set(name_words(f"{sample.request} {sample.text[:40]}"))
        closeness = float(vectors[sample.key] @ context.query)
        return not same_person, -closeness - _REUSE_BONUS * (sample.key in known)

    return sorted(samples, key=rank)
