import csv
import io
import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.disclosures import LogFilter, Outcome
from aum_core.domain.tasks import TaskType
from tests.support.people import PASSPHRASE, send
from tests.support.servers import json_reply


@pytest.fixture
def session(session, server):
    session.profile.set_field("greetings", "I say howdy.")
    session.profile.set_field("interests", "I keep bees.")
    session.destinations.add(server.destination())
    return session


def test_exposure_records_each_wording_when_first_and_how_often(session):
    first = send(session, k=1)
    send(session, k=1)
    session.profile.set_field("greetings", "I say hi.")
    last = send(session)
    exposure = session.disclosures.exposure("Server")
    greetings = exposure.items[0]
    assert [(w.text, w.times) for w in greetings.wordings] == [
        ("I say howdy.", 2),
        ("I say hi.", 1),
    ]
    assert (greetings.first_sent, greetings.times) == (first.time, 3)
    assert exposure.curve == [(first.time, 1), (last.time, 2)]
    assert (first.size, last.size, last.model_size) == (12, 21, 21)


def test_a_host_keeps_its_total_whatever_it_is_called(session, server):
    send(session, k=1)
    service = session.destinations
    service.update("Server", replace(service.get("Server"), name="Renamed"))
    assert session.disclosures.exposure("Renamed").fields == ["greetings"]
    service.remove("Renamed")
    assert list(session.disclosures.exposures()) == ["localhost (removed)"]
    service.add(Destination("Again", Kind.ANTHROPIC, "http://localhost:1", "m"))
    service.add(Destination("Other", Kind.OPENAI, "https://writer.example", "m"))
    service.add(server.destination(Kind.OLLAMA, "Cloud", model="big:cloud"))
    totals = {name: e.fields for name, e in session.disclosures.exposures().items()}
    assert totals == {"Again": ["greetings"], "Other": [], "Cloud": []}


def test_search_and_filters(session, server):
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    send(session, "tell Zoë 100% that 東京 is off", k=1, task="communication")
    send(session, "what is the capital of Peru?")
    send(session, to="Clipboard")
    server.reply = json_reply(429, {})
    send(session, k=1)
    now = datetime.now(UTC)
    for where, expected in (
        (LogFilter(), [1, 2, 3, 4]),
        (LogFilter(search="ZOE 100%"), [1]),
        (LogFilter(search="東京"), [1]),
        (LogFilter(search="%"), [1]),
        (LogFilter(search='" OR "'), []),
        (LogFilter(search="more days? ta"), [1, 2]),
        (LogFilter(search="keep bees"), [3]),
        (LogFilter(destination="Clipboard"), [3]),
        (LogFilter(item="greetings", recipient="localhost"), [1, 4]),
        (LogFilter(task=TaskType.FACTUAL), [2]),
        (LogFilter(outcome=Outcome.FAILED), [4]),
        (LogFilter(since=now), []),
        (LogFilter(since=now - timedelta(days=1), until=session.disclosures.get(2).time), [1]),
    ):
        assert [entry.id for entry in session.disclosures.entries(where)] == expected, where
    assert [entry.id for entry in session.disclosures.page(size=2, before=4)] == [3, 2]
    assert session.disclosures.destination_names() == ["Clipboard", "Server"]


def test_exports_keep_formulas_as_text(session, server):
    server.chunks = ['@SUM(A1)\n"quoted"']
    entry = send(session, "=1+1 tell Sam", task="communication")
    (record,) = json.loads("".join(session.disclosures.as_json()))
    assert (record["body"], record["fields"], record["draft"]) == (
        entry.body,
        entry.fields,
        entry.draft,
    )
    (row,) = csv.DictReader(io.StringIO("".join(session.disclosures.as_csv()).lstrip("\ufeff")))
    assert (row["request"], row["draft"], row["body"]) == (
        "'=1+1 tell Sam",
        f"'{entry.draft}",
        entry.body,
    )


def test_deleting_text_keeps_the_count(session):
    first, second = send(session), send(session, k=1)
    session.disclosures.erase(first.id)
    erased = session.disclosures.get(first.id)
    assert (erased.erased, erased.request, erased.draft, erased.fields) == (
        True,
        "",
        "",
        first.fields,
    )
    assert {item.text for item in erased.items} == {""}
    assert session.disclosures.get(second.id) == second
    items = session.disclosures.exposure("Server").items
    assert [(i.key, i.times, i.wordings[0].text) for i in items] == [
        ("greetings", 2, "I say howdy."),
        ("interests", 1, ""),
    ]
    assert [entry.id for entry in session.disclosures.entries(LogFilter(search="Priya"))] == [
        second.id
    ]


def test_the_retention_period_is_applied_at_once_and_at_each_unlock(session, access):
    def age(entry, days):
        then = (datetime.now(UTC) - timedelta(days=days)).isoformat()
        session._database.query("UPDATE disclosures SET time = ? WHERE id = ?", (then, entry.id))

    first, second, _ = (send(session) for _ in range(3))
    age(first, 31)
    assert session.disclosures.keep_for(30) == 1
    age(second, 31)
    with access.unlock(PASSPHRASE) as later:
        assert [entry.erased for entry in later.disclosures.entries()] == [True, True, False]
        assert later.disclosures.exposure("Server").items[0].times == 3
