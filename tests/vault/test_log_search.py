import pytest

from aum_core.domain.disclosures import LogFilter
from aum_core.vault.log import search
from tests.support.people import send

REQUESTS = [
    "Qzar starts it",
    "it ends in qz",
    "a quiz of 100% café",
    "请给王老师写信",
    'say "x" now',
]


@pytest.mark.parametrize(
    "term", ["qz", "QZ", "it", "0%", "fé", "老师", '"x', " o", "zz", "z", "ta"]
)
def test_a_short_search_finds_the_same_through_the_index(session, server, monkeypatch, term):
    session.destinations.add(server.destination())
    for request in REQUESTS:
        send(session, request)
    directly = session.disclosures.page(LogFilter(term))
    assert bool(directly) == (term != "zz")
    monkeypatch.setattr(search, "_READ_DIRECTLY", 0)
    assert session.disclosures.page(LogFilter(term)) == directly
