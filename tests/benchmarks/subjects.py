"""How many sensitive sentences the detector finds, how often it cries wolf, and what it costs.

    python -m tests.benchmarks.subjects [--show] [FILE...]

The first figures are for `subjects_held_out.txt`, which nothing is trained or tuned on. Each FILE
is unlabelled writing: JSON or JSON Lines with a "text" in each record, or a mailbox whose owner is
`--me`. For those it gives the share that is flagged, and `--show` prints the sentences to judge.
"""

import argparse
import json
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from aum_core import sources
from aum_core.details.subjects import SubjectDetector, sentence_spans
from aum_core.domain.work import Cancellation, ignore
from aum_core.domain.writing import Tally
from aum_core.inference.embedder import Embedder
from aum_core.inference.subject_scorer import SubjectScorer
from aum_core.services.models import Models
from aum_models.sentences.subjects import ORDINARY


def held_out() -> dict[str, list[str]]:
    """Sentences by label."""
    groups, label = defaultdict(list), ""
    for line in Path(__file__).with_name("subjects_held_out.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif not line.startswith("#"):
            groups[label].append(line)
    return groups


def flagged(detector: SubjectDetector, texts: Sequence[str]) -> int:
    return sum(bool(detector.find(text)) for text in texts)


def accuracy(title: str, detector: SubjectDetector) -> None:
    groups = held_out()
    ordinary = groups.pop(ORDINARY)
    every = [text for texts in groups.values() for text in texts]
    print(title)
    for label, texts in {**groups, "all sensitive": every, "false alarms": ordinary}.items():
        count = flagged(detector, texts)
        print(f"  {label:16}{count:4} of {len(texts):3}  {count / len(texts):6.1%}")
    for label, texts in (("sensitive", every), ("ordinary", ordinary)):
        count = sum(map(detector.may_be_sensitive, texts))
        print(f"  {label + ', kept off cards':26}{count:4} of {len(texts):3}")
    named = sum(
        any(found.subject == label for found in detector.find(text))
        for label, texts in groups.items()
        for text in texts
    )
    print(f"  {'right subject':16}{named:4} of {flagged(detector, every):3}")


def read_texts(path: Path, me: str) -> list[str]:
    if path.suffix == ".json":
        return [record["text"] for record in json.loads(path.read_text("utf-8"))]
    if path.suffix == ".jsonl":
        with path.open(encoding="utf-8") as lines:
            return [json.loads(line)["text"] for line in lines if line.strip()]
    return [own.text for own in sources.own_texts([path], [me], Tally(), ignore, Cancellation())]


def survey(detector: SubjectDetector, name: str, texts: Sequence[str], show: bool) -> None:
    found = [(text, each) for text in texts for each in detector.find(text)]
    sentences = sum(1 for text in texts for _ in sentence_spans(text))
    print(
        f"{name}: {flagged(detector, texts)} of {len(texts)} texts, "
        f"{len(found)} of {sentences} sentences"
    )
    for text, each in found if show else ():
        print(f"  {each.subject:14}{' '.join(text[each.start : each.end].split())[:200]!r}")


def _seconds(work: Callable[[str], object], text: str) -> float:
    start = time.process_time()
    work(text)
    return time.process_time() - start


def speed(embedder: Embedder) -> None:
    """Each run has a new detector and no repeated sentence, so that nothing is remembered."""
    scorer, rng = SubjectScorer(embedder), random.Random(0)
    words = " ".join(held_out()[ORDINARY]).replace(".", "").replace("?", "").split()

    def text(count: int, each: int, end: str) -> str:
        return end.join(" ".join(rng.choices(words, k=each)) for _ in range(count // each))

    def cost(message: str) -> float:
        return _seconds(SubjectDetector(scorer).find, message)

    for name, each, end in (("mail", 15, ". "), ("chat", 5, "\n"), ("one sentence", 300, "")):
        messages = [text(300, each, end) for _ in range(7)]
        ratio = median(cost(message) / _seconds(embedder.encode, message) for message in messages)
        print(f"300 words of {name}: {ratio:.1f} times one embedder call")
    long = text(30_000, 15, ". ")
    short, full = cost(long[:10_000]), cost(long[:100_000])
    print(f"100,000 characters: {full:.1f} s of CPU, {full / short:.1f} times 10,000")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the detector of sensitive subjects.")
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path)
    parser.add_argument("--me", default="me@example.org")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    embedder = Models()._reader().embedder
    detector = SubjectDetector(SubjectScorer(embedder))
    accuracy("With the embedder", detector)
    accuracy("Cues alone", SubjectDetector())
    speed(embedder)
    for path in options.files:
        texts = list(dict.fromkeys(read_texts(path, options.me)))
        survey(detector, path.name, texts, options.show)


if __name__ == "__main__":
    main()
