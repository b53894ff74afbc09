"""What is kept between previews never outlives the state of the vault that it came from."""

from contextlib import suppress
from dataclasses import replace

import pytest

from aum_core.domain.outbound import Novelty
from aum_core.domain.profile import Sharing
from tests.support.people import PASSPHRASE, fill_example, keys_of, prepare, send


@pytest.fixture(autouse=True)
def _previewed_once(session, server):
    fill_example(session)
    session.destinations.add(server.destination())
    assert "sentence_style" in keys_of(prepare(session))


def test_it_follows_another_connection(session, access):
    with access.unlock(PASSPHRASE) as other:
        send(other)
        assert {item.novelty for item in prepare(session).outbound.items} == {Novelty.KNOWN}
        other.profile.set_sharing("sentence_style", Sharing.NEVER)
        assert "sentence_style" not in keys_of(prepare(session))
        to = prepare(other).outbound.destination
        other.destinations.update(to.name, replace(to, denied=frozenset({"message_length"})))
        assert "message_length" not in keys_of(prepare(session))


def test_it_follows_a_rollback(session):
    before = prepare(session)
    with suppress(RuntimeError), session._database.transaction():
        session.profile.set_field("sentence_style", "I write in riddles.")
        assert "riddles" in prepare(session).outbound.body
        raise RuntimeError
    assert prepare(session) == before
