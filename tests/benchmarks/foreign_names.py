"""How many of the names in requests in other languages are hidden, and how many other words."""

import json
import re
from collections import Counter
from pathlib import Path

from aum_core.services.models import Models
from tests.benchmarks.figures import Figure

REQUESTS = Path(__file__).with_name("foreign_requests.jsonl")
_WORD = re.compile(r"\w+")


def measure() -> list[Figure]:
    """A name counts by its last word, or in Japanese and Chinese by its first character."""
    finder, counted, hidden = Models()._finder(), Counter[str](), Counter[str]()
    for row in map(json.loads, REQUESTS.read_text("utf-8").splitlines()):
        if "names" not in row or row["task_type"] == "factual":
            continue
        text, unspaced = row["text"], row["language"] in ("ja", "zh")
        names = [re.search(re.escape(name), text).span() for name in row["names"]]
        kind = "names in Japanese and Chinese" if unspaced else "names in the other eight"
        places = [(kind, [*_WORD.finditer(text, *name)][-(not unspaced)].start()) for name in names]
        for word in () if unspaced else _WORD.finditer(text):
            if not any(start <= word.start() < end for start, end in names):
                places.append(("other words in those eight", word.start()))
        spans = finder.find(text)
        for what, place in places:
            counted[what] += 1
            hidden[what] += any(span.start <= place < span.end for span in spans)
    return [Figure(what, f"{hidden[what]} of {count} hidden") for what, count in counted.items()]
