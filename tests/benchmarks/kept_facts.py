"""How often a local writer keeps every name, date and number of a request, and adds none.

The judge here shares no code with the voice check, which ranks the drafts. It prints every draft,
because it cannot see a wrong meaning.
"""

import re
import tempfile
import time
import tomllib
from pathlib import Path
from statistics import median

from aum_core.services.access import Access
from tests.benchmarks.figures import Figure
from tests.support.people import send
from tests.support.voices import SIGNATURE, fill_voices

LEAST_SHARE = 0.85
_FACT = re.compile(r"\{([^|}]+)([^}]*)\}")
_DATES_AND_NUMBERS = re.compile(
    r"\d[\d,:]*\d|\d|\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|tonight|tomorrow|yesterday"
    r"|weekend|(?:next|last|this) (?:week|month|year)|january|february|march|april|june|july|august"
    r"|september|october|november|december|two|three|four|five|six|seven|eight|nine|ten|eleven"
    r"|twelve|twenty|thirty|forty|fifty|sixty|hundred)\b|\[[^]]+\]",
    re.IGNORECASE,
)
_CAPITAL_IN_SENTENCE = re.compile(r"(?:(?<=[a-z,] )|(?<=[Hh]i )|(?<=Mr\. ))[A-Z][a-z]+")
_NO_NAMES = "Mr Mrs Ms Sir Madam Regards Wishes Thanks Thank Team Please Can Could"


def faults(marked: str, draft: str, reader: str) -> list[str]:
    """What the draft lacks, with a minus, and what it adds, with a plus."""
    lacking = [
        f"-{fact}"
        for fact, others in _FACT.findall(marked)
        if not re.search(rf"(?<![\w])(?:{re.escape(fact)}{others})(?!\d)", draft, re.IGNORECASE)
    ]
    known = f"{marked} {reader} {SIGNATURE} {_NO_NAMES}"
    said = _DATES_AND_NUMBERS.findall(draft) + _CAPITAL_IN_SENTENCE.findall(draft)
    added = [w for w in said if not re.search(rf"(?<!\d){re.escape(w)}(?!\d)", known, re.I)]
    return lacking + [f"+{word}" for word in dict.fromkeys(added)]


def measure(model: str = "medium", which: str = "held_out") -> list[Figure]:
    requests = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))[which]
    first = ranked = 0
    seconds, tries = [], []
    with tempfile.TemporaryDirectory() as name:
        access = Access(Path(name) / "vault")
        access.models.install(model)
        with access.create("benchmark")[0] as session:
            fill_voices(session, Path(name))
            session.destinations.add_writer(model)
            people = {person.id: person.name for person in session.people.all()}
            for marked in requests:
                start = time.perf_counter()
                entry = send(session, _FACT.sub(r"\1", marked), model)
                seconds.append(time.perf_counter() - start)
                drafts = [reply.draft for reply in entry.replies] or [entry.draft]
                tries.append(len(drafts))
                found = {d: faults(marked, d, people.get(entry.person, "")) for d in drafts}
                first += not found[drafts[0]]
                ranked += not found[entry.draft]
                print(entry.request, flush=True)
                for draft in drafts:
                    shown = "*" if draft == entry.draft else " "
                    print(f"  {shown} {draft.replace(SIGNATURE, '…')!r} {' '.join(found[draft])}")
    count = len(requests)
    cost = f"{sum(tries) / count:.1f} drafts and {median(seconds):.0f} s a request"
    return [
        Figure(
            "drafts that keep every fact and add none",
            f"{ranked} of {count} ranked, {first} unranked ({cost})",
            f"at least {LEAST_SHARE:.0%}",
            ranked >= LEAST_SHARE * count,
        )
    ]
