import random
from contextlib import closing
from dataclasses import replace

import pytest

from aum_core.domain.details import Finding, FindingKind
from aum_core.domain.disclosures import LogFilter
from aum_core.domain.saved_work import SavedWork
from aum_core.domain.tasks import Form
from aum_core.vault.log import indexes, search
from tests.support.people import PASSPHRASE, approve, prepare, send
from tests.vault.on_disk import as_sqlite, plain_vault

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


def found(session, term):
    return [entry.id for entry in session.disclosures.entries(LogFilter(term))]


def edit(session, entry, text):
    session.saved_work.keep(SavedWork(draft=text, entry=entry.id))


def check_indexes(session):
    for index in indexes.NAMES:
        session._database.query(
            f"INSERT INTO {index} ({index}, rank) VALUES ('integrity-check', 1)"
        )


@pytest.fixture
def conversation(session, server):
    """A reply, a follow-up after an edit, a later edit of the first draft, and another request."""
    session.destinations.add(server.destination())
    session.profile.set_field("interests", "Mostly échecs.")
    first = send(session, "say yes", form=Form.REPLY, material="Meet me at the hospital, 乙丙?")
    send(session, "shorter", follows=first.id, draft="yes, with kumquats 丁戊")
    edit(session, first, "yes, with quinces 己庚")
    outbound = prepare(session, "tell Sam hello", pinned=("interests",), mask=False).outbound
    hidden = (Finding(FindingKind.NAME, "Zbigniew", "[NAME_1]"),)
    session.drafting.send(approve(session, replace(outbound, masks=hidden)))


@pytest.mark.parametrize("read_directly", [0, 2_000])
def test_search_covers_all_that_was_sent_and_the_edits(
    session, conversation, monkeypatch, read_directly
):
    monkeypatch.setattr(search, "_READ_DIRECTLY", read_directly)
    for terms, entries in (
        (("HOSPITAL", "乙丙"), [1, 2]),
        (("kumquats", "丁戊"), [2]),
        (("quinces", "己庚"), [1]),
        (("zbigniew", "zb"), [3]),
    ):
        assert [found(session, term) for term in terms] == [entries] * 2
    assert 3 in found(session, "ÉCHECS")
    assert found(session, "NAME_1") == []
    check_indexes(session)


@pytest.mark.parametrize("one_by_one", [0, 100])
def test_deleted_text_leaves_the_indexes(access, session, conversation, monkeypatch, one_by_one):
    monkeypatch.setattr(indexes, "_MOST_ONE_BY_ONE", one_by_one)
    for entry in (1, 3):
        session.disclosures.erase(entry)
    pages = plain_vault(access.home, PASSPHRASE)
    for word in ("hospital", "kumquats", "quinces", "Zbigniew", "乙丙", "丁戊", "己庚"):
        assert found(session, word) == []
        assert word.encode() not in pages
    for index in indexes.NAMES:
        assert indexes.first_term_from(session._database, index, "") == ""
    check_indexes(session)


def test_deleted_text_does_not_stay_where_the_index_divides_its_pages(access, session, server):
    rng = random.Random(0)
    secret, other = ("".join(map(chr, rng.choices(range(0x4E00, 0x9000), k=990))) for _ in "ab")
    session.destinations.add(server.destination())
    for request in (secret, other):
        send(session, request, mask=False)
    # As happens by itself once the log has grown.
    session._database.query("INSERT INTO disclosure_search (disclosure_search) VALUES ('optimize')")
    session.disclosures.erase(1)
    with closing(as_sqlite(plain_vault(access.home, PASSPHRASE))) as plain:
        dividers = b"".join(t for (t,) in plain.execute("SELECT term FROM disclosure_search_idx"))
    assert [char for char in set(secret) - set(other) if char.encode() in dividers] == []
    assert found(session, other[500:505]) == [2]
