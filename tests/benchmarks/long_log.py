"""Fill a vault's log quickly with entries like those that the gate writes."""

import json
import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import accumulate

from aum_core.domain.disclosures import Outcome
from aum_core.services.session import Session
from aum_core.vault.database import stamp
from aum_models import sentences
from tests.benchmarks.own_requests import complex_requests
from tests.support.people import prepare

A_DAY = 100
RARE_WORD = "zeppelins"
_PATTERNS = 60


def fill(session: Session, count: int) -> None:
    """Real payloads, each with a new request and a draft of 20 to 100 words, `A_DAY` a day.

    Words are drawn as often as they occur in the classifier's sentences. One draft in 10,000,
    starting with the oldest, holds `RARE_WORD`.
    """
    rng, database, log = random.Random(0), session._database, session.drafting._stores.log
    texts = [text for text, label in sentences.labelled() if label != sentences.UNREADABLE]
    frequency = Counter(word for text in texts for word in text.split())
    words, weights = list(frequency), list(accumulate(frequency.values()))
    names = [destination.name for destination in session.destinations.all()]
    outbounds = [
        prepare(session, request.text, rng.choice(names)).outbound
        for request in complex_requests(_PATTERNS)
    ]
    start = datetime.now(UTC) - timedelta(days=count / A_DAY)
    with database.transaction():
        patterns = [(log.begin(o, session.profile.load().size), o) for o in outbounds]
        database.query("UPDATE disclosures SET time = ?", (stamp(start),))
        entries, contents = [], []
        for entry in range(_PATTERNS + 1, count + 1):
            pattern, outbound = rng.choice(patterns)
            request = rng.choice(texts)
            draft = " ".join(rng.choices(words, cum_weights=weights, k=rng.randint(20, 100)))
            draft += f" {RARE_WORD}" * (entry % 10_000 == _PATTERNS + 1)
            body = outbound.body.replace(json.dumps(outbound.request), json.dumps(request))
            outcome = Outcome.FAILED if rng.random() < 0.02 else Outcome.COMPLETED
            time = stamp(start + timedelta(days=entry / A_DAY))
            entries.append((entry, time, outcome.value, pattern))
            contents.append((entry, request, draft, body))
        _insert(session, entries, contents)


def _insert(
    session: Session,
    entries: list[tuple[int, str, str, int]],
    texts: list[tuple[int, str, str, str]],
) -> None:
    """One statement for each table: the search index would write a segment for each statement."""
    query = session._database.query
    query(
        """INSERT INTO disclosures (id, time, outcome, destination, recipient, address, local,
            task, digest, size, model_size)
        SELECT value ->> 0, value ->> 1, value ->> 2, destination, recipient, address, local,
            task, digest, size, model_size
        FROM json_each(?) CROSS JOIN disclosures AS d ON d.id = value ->> 3""",
        (json.dumps(entries),),
    )
    query(
        """INSERT INTO disclosed_items
        SELECT value ->> 0, position, i.key, wording, allowed_once
        FROM json_each(?) CROSS JOIN disclosed_items AS i ON disclosure = value ->> 3""",
        (json.dumps(entries),),
    )
    query(
        """INSERT INTO disclosure_texts (id, request, draft, note, body, material)
        SELECT value ->> 0, value ->> 1, value ->> 2, '', value ->> 3, '' FROM json_each(?)""",
        (json.dumps(texts),),
    )
    query("UPDATE wordings SET times = (SELECT count(*) FROM disclosed_items WHERE wording = id)")
