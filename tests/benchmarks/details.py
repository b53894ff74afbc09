"""How many private details the finder hides, how many other words it loses, and how fast it is.

A detail counts as hidden when no telling word of it is left. Titles, single letters and words
such as "the" and "and" tell nothing.
"""

import argparse
import json
import random
import re
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from aum_core.details.finder import RULES_ONLY, Finder
from aum_core.services.models import EMBEDDER, FINDER, Models
from tests.benchmarks.figures import Figure, in_turn

OWN = Path(__file__).with_name("private_texts")
_MARK = re.compile(r"\{(\w+) ([^}]+)\}")
_WORD = re.compile(r"[^\W_]+")
_UNTELLING = {"mr", "mrs", "ms", "miss", "dr", "frau", "herr", "uncle", "grandpa"}
_UNTELLING |= {"the", "and", "of", "an", "to", "my", "in", "per"}
# Labelled in Presidio's set, but not private by AUM's rules. They count neither way.
_NOT_SOUGHT = {"DATE_TIME", "TITLE", "AGE", "NRP"}


@dataclass(frozen=True)
class Labelled:
    """A text, with the kind, start and end of each private detail in it."""

    text: str
    details: tuple[tuple[str, int, int], ...]


@dataclass
class Score:
    """Counts of details by kind, and of the words outside any detail."""

    details: Counter = field(default_factory=Counter)
    hidden: Counter = field(default_factory=Counter)
    others: int = 0
    lost: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)

    @property
    def share_hidden(self) -> float:
        return self.hidden.total() / self.details.total()

    @property
    def share_lost(self) -> float:
        return len(self.lost) / self.others


def read(path: Path) -> list[Labelled]:
    """Our marked lines, Presidio's JSON, or a JSON list of `text` and `private` spans."""
    content = path.read_text("utf-8")
    if path.suffix == ".json":
        return [_from_json(entry) for entry in json.loads(content)]
    return [_from_line(line) for line in content.splitlines() if not line.startswith("#")]


def _from_line(line: str) -> Labelled:
    first, *rest = _MARK.split(line.replace("\\n", "\n"))
    text, details = first, []
    for kind, detail, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        details.append((kind, len(text), len(text) + len(detail)))
        text += detail + after
    return Labelled(text, tuple(details))


def _from_json(entry: dict) -> Labelled:
    if "full_text" in entry:
        spans = ((s["entity_type"], s["start_position"], s["end_position"]) for s in entry["spans"])
        return Labelled(entry["full_text"], tuple(spans))
    text = entry["text"]
    places = ((p, re.search(rf"(?<!\w){re.escape(p['span'])}", text)) for p in entry["private"])
    return Labelled(text, tuple((p["kind"], *found.span()) for p, found in places))


def score(finder: Finder, texts: list[Labelled], *, lower: bool = False) -> Score:
    result = Score()
    for labelled in texts:
        # Letter by letter, since "İ" grows when it is lowered and would move the labels.
        text = "".join(c.lower()[0] for c in labelled.text) if lower else labelled.text
        covered = {place for s in finder.find(text) for place in range(s.start, s.end)}
        private = {place for _, start, end in labelled.details for place in range(start, end)}
        for kind, start, end in labelled.details:
            if kind not in _NOT_SOUGHT:
                words = (word for word in _WORD.finditer(text, start, end) if _tells(word[0]))
                gone = all(covered.issuperset(range(*word.span())) for word in words)
                result.details[kind] += 1
                result.hidden[kind] += gone
                result.missed += [] if gone else [text[start:end]]
        others = [word for word in _WORD.finditer(text) if word.start() not in private]
        result.others += len(others)
        result.lost += [word[0] for word in others if not covered.isdisjoint(range(*word.span()))]
    return result


def _tells(word: str) -> bool:
    return word.lower() not in _UNTELLING and (len(word) > 1 or word.isdigit())


def accuracy(finder: Finder, name: str, texts: list[Labelled], *, faults: bool) -> list[Figure]:
    figures = []
    for case, lower, least in (("as written", False, 0.9), ("in lower case", True, 0.8)):
        found = score(finder, texts, lower=lower)
        kinds = (f"{k.lower()} {found.hidden[k]}/{n}" for k, n in found.details.most_common())
        result = (
            f"hides {found.share_hidden:.1%} of {found.details.total()} details, "
            f"loses {found.share_lost:.1%} of {found.others} other words"
        )
        met = found.share_hidden >= least and found.share_lost <= 0.08
        figures.append(Figure(f"{name}, {case}", result, f"{least:.0%} and 8%", met))
        figures.append(Figure("  by kind", ", ".join(kinds)))
        if faults:
            figures += [Figure("  missed", str(found.missed)), Figure("  lost", str(found.lost))]
    return figures


def _cpu_seconds(work, text: str) -> float:
    start = time.process_time()
    work(text)
    return time.process_time() - start


def speed(models: Models) -> list[Figure]:
    finder, embedder = models._finder(), models._reader().embedder
    words = " ".join(labelled.text for labelled in read(OWN / "development.txt")).split()
    message = " ".join(words[:300])
    times = in_turn(
        {
            "finder": lambda _: _cpu_seconds(finder.find, message),
            "embedder": lambda _: _cpu_seconds(embedder.encode, message),
        },
        rounds=7,
    )
    ratio = times["finder"] / times["embedder"]
    result = f"{times['finder']:.2f} CPU s, {ratio:.1f} times one embedder call"
    figures = [Figure("300 words", result, "19 times, of the preview's 25", ratio <= 19)]
    chance = random.Random(0)
    syllables = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]
    makers = {
        "phone numbers": lambda: f"07700 9{chance.randrange(10**5):05},",
        "names": lambda: "".join(chance.choices(syllables, k=3)).title() + ",",
        "prose": lambda: chance.choice(words),
    }
    for what, make in makers.items():
        text = " ".join(make() for _ in range(30_000))
        short, long = (_cpu_seconds(finder.find, text[:size]) for size in (10_000, 100_000))
        result = f"{long:.1f} CPU s, {long / short:.1f} times as long as 10,000"
        figures.append(Figure(f"100,000 characters of {what}", result, "15", long <= 15 * short))
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.details", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="with none: our own texts, and speed")
    parser.add_argument("--sample", type=int, metavar="N", help="only N texts of each, seeded")
    parser.add_argument("--faults", action="store_true", help="list what was missed and lost")
    parser.add_argument("--reduced", action="store_true", help="without the model")
    options = parser.parse_args()
    models = Models()
    for name in (EMBEDDER, FINDER):
        models.install(name)
    finder = RULES_ONLY if options.reduced else models._finder()
    figures = []
    for path in options.files or sorted(OWN.iterdir()):
        texts = read(path)
        if options.sample and options.sample < len(texts):
            texts = random.Random(0).sample(texts, options.sample)
        figures += accuracy(finder, path.name, texts, faults=options.faults)
    figures += [] if options.files else speed(models)
    print(*figures, sep="\n")
    return int(not all(figure.met for figure in figures))


if __name__ == "__main__":
    sys.exit(main())
