"""What one provider has had after a year of varied requests, from a user with a library."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from aum_core.services.access import Access
from aum_core.services.session import Session
from tests.benchmarks.exposure import read_requests
from tests.benchmarks.figures import Figure
from tests.benchmarks.own_requests import Request, complex_requests
from tests.support.people import send
from tests.support.servers import ChatServer

MOST_FIELDS = 12
MOST_WORDS = 5_000
REQUESTS = 1_000


@dataclass(frozen=True)
class Year:
    fields: int
    words: int
    messages_without_fields: float
    """The share of the messages that carried no field."""


def year_of(session: Session, requests: Sequence[Request]) -> Year:
    """Two in three of the messages go to someone in the library, drawn at random."""
    chance, people, bare = random.Random(0), session.people.all(), []
    with ChatServer() as server:
        session.destinations.add(server.destination())
        for request in requests:
            is_message = request.task == "communication"
            person = chance.choice(people).key if is_message and chance.random() < 2 / 3 else ""
            entry = send(session, request.text, person=person)
            assert entry.outcome.succeeded, entry.note
            bare += [not entry.fields] * is_message
    total = session.disclosures.exposure("Server")
    return Year(len(total.fields), total.words, sum(bare) / len(bare))


def measure(mailboxes: list[Path], me: str, outside: Path | None) -> list[Figure]:
    """The example person's 60 fields and samples stand beside each mailbox."""
    requests = read_requests(outside) if outside else []
    requests += complex_requests(REQUESTS - len(requests))
    random.Random(0).shuffle(requests)
    figures = []
    for path in mailboxes:
        with Access().open_example() as session:
            session.library.add([path], [me])
            session.cards.accept_all()
            year = year_of(session, requests)
        figures.append(
            Figure(
                f"{path.stem}: {len(requests):,} requests",
                f"{year.fields} fields and {year.words:,} words; "
                f"{year.messages_without_fields:.0%} of messages carried no field",
                f"at most {MOST_FIELDS} fields and {MOST_WORDS:,} words",
                year.fields <= MOST_FIELDS and year.words <= MOST_WORDS,
            )
        )
    return figures
