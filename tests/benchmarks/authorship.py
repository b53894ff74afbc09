"""How often the style measure picks the true author of an unseen text out of four.

    python -m tests.benchmarks.authorship FILE.jsonl

Each line of the file holds an "author" and a "text". A split draws four authors, and for each
of them 20 texts to learn from and five others to attribute. Every method sees the same splits
and the same masking. The interval comes from resampling authors, since more splits of the same
people say nothing about other people.
"""

import argparse
import json
import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean, quantiles

from aum_core.style import stylometry

CANDIDATES = 4
LEARNED = 20
UNSEEN = 5
RESAMPLES = 2_000

Texts = Sequence[str]
Method = Callable[[Sequence[Texts], Texts], list[int]]


def by_attribution(learned: Sequence[Texts], unseen: Texts) -> list[int]:
    signatures = [stylometry.signature(texts) for texts in learned]
    return [stylometry.attribute(signatures, text) for text in unseen]


def by_similarity(learned: Sequence[Texts], unseen: Texts) -> list[int]:
    signatures = [stylometry.signature(texts) for texts in learned]
    return [_best([stylometry.similarity(each, text) for each in signatures]) for text in unseen]


def by_character_ngrams(learned: Sequence[Texts], unseen: Texts) -> list[int]:
    """The nearest centroid of tf-idf vectors of character 2- to 4-grams."""
    holders = Counter(gram for texts in learned for text in texts for gram in _grams(text))
    idf = {gram: 1 + math.log(CANDIDATES * LEARNED / n) for gram, n in holders.items()}

    def vector(text: str) -> dict[str, float]:
        return _unit({gram: tf * idf[gram] for gram, tf in _grams(text).items() if gram in idf})

    centroids = []
    for texts in learned:
        total: defaultdict[str, float] = defaultdict(float)
        for text in texts:
            for gram, weight in vector(text).items():
                total[gram] += weight
        centroids.append(_unit(total))
    return [
        _best([sum(w * centroid.get(gram, 0) for gram, w in row.items()) for centroid in centroids])
        for row in map(vector, unseen)
    ]


@cache
def _grams(text: str) -> dict[str, float]:
    text = f"<{stylometry.masked(text)}>"
    counts = Counter(text[i : i + n] for n in (2, 3, 4) for i in range(len(text) - n + 1))
    return {gram: 1 + math.log(count) for gram, count in counts.items()}


def _unit(vector: Mapping[str, float]) -> dict[str, float]:
    norm = math.hypot(*vector.values()) or 1
    return {key: value / norm for key, value in vector.items()}


def _best(scores: Sequence[float]) -> int:
    return scores.index(max(scores))


METHODS: Mapping[str, Method] = {
    "attribute": by_attribution,
    "similarity": by_similarity,
    "character n-grams": by_character_ngrams,
}


def accuracies(authors: Mapping[str, Texts], splits: int, seed: int) -> dict[str, list[float]]:
    """For each method, the share of each author's unseen texts that it gave to them."""
    rng = random.Random(seed)
    hits: dict[str, defaultdict[str, list[bool]]] = {name: defaultdict(list) for name in METHODS}
    for _ in range(splits):
        chosen = rng.sample(sorted(authors), CANDIDATES)
        drawn = [rng.sample(authors[author], LEARNED + UNSEEN) for author in chosen]
        unseen = [text for texts in drawn for text in texts[LEARNED:]]
        for name, method in METHODS.items():
            for place, guess in enumerate(method([texts[:LEARNED] for texts in drawn], unseen)):
                hits[name][chosen[place // UNSEEN]].append(guess == place // UNSEEN)
    return {name: [fmean(row) for _, row in sorted(rows.items())] for name, rows in hits.items()}


def with_interval(values: Sequence[float], seed: int) -> str:
    rng = random.Random(seed)
    cuts = quantiles((fmean(rng.choices(values, k=len(values))) for _ in range(RESAMPLES)), n=40)
    return f"{fmean(values):6.1%}  (95% interval {cuts[0]:.1%} to {cuts[-1]:.1%})"


def read_authors(path: Path) -> dict[str, list[str]]:
    """Repeats go, so that no unseen text is also a learned one."""
    texts: defaultdict[str, dict[str, None]] = defaultdict(dict)
    with path.open(encoding="utf-8") as lines:
        for record in map(json.loads, filter(str.strip, lines)):
            texts[record["author"]][record["text"]] = None
    return {name: list(own) for name, own in sorted(texts.items()) if len(own) >= LEARNED + UNSEEN}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure authorship attribution by style alone.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--splits", type=int, default=200, help="for each group of authors")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    authors = read_authors(options.file)
    if len(authors) < CANDIDATES:
        parser.error(f"needs {CANDIDATES} authors with {LEARNED + UNSEEN} texts each")
    names = list(authors)
    groups = {
        "All authors": names,
        "Design half (1st, 3rd, ...)": names[::2],
        "Held-out half (2nd, 4th, ...)": names[1::2],
    }
    for title, group in groups.items():
        if len(group) < CANDIDATES:
            continue
        found = accuracies({name: authors[name] for name in group}, options.splits, options.seed)
        pairs = zip(found["attribute"], found["character n-grams"], strict=True)
        found["attribute's lead"] = [ours - baseline for ours, baseline in pairs]
        print(f"{title}: {len(group)} authors, {options.splits} splits, chance 25%")
        for name, values in found.items():
            print(f"  {name:18} {with_interval(values, options.seed)}", flush=True)


if __name__ == "__main__":
    main()
