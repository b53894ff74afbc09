"""What may stand on a card, and how it reads there."""

import pytest

from tests.support.people import prepare
from tests.support.voices import EVERYDAY, ME, mail

PLAIN = [f"Hi Wilf,\n\n{text}\n\nThanks,\nInes" for text in EVERYDAY[:4]]


@pytest.fixture
def card_from(session, server, tmp_path):
    def make(*mails):
        path = tmp_path / "sent.mbox"
        path.write_bytes(b"".join(mail(number, *each) for number, each in enumerate(mails)))
        session.library.add([path], [ME])
        session.cards.accept_all()
        return "\n\n".join(card.text for card in session.cards.all())

    session.destinations.add(server.destination())
    session.destinations.add(server.destination(name="Here", local=True))
    return make


def test_a_name_in_a_script_without_spaces_goes_nowhere(card_from, session):
    card = card_from(
        *(("Wilf Tranter", text) for text in PLAIN),
        ("李明", "Hi 李明,\n\nThe samples arrived in good condition.\n\nThanks,\nInes"),
        ("Wilf Tranter", "Hi Wilf,\n\nI have sent the drawings to 李明 today.\n\nThanks,\nInes"),
    )
    assert "The samples arrived" in card
    assert "李" not in prepare(session, "tell Wilf that 李明 is late").outbound.body


def test_an_unlabelled_password_goes_to_no_writer(card_from, session):
    secrets = ["The films are on ines77 / Badger!22 as before.", "Our wifi is tulip-garage-nine."]
    texts = [*PLAIN, *(f"Hi Wilf,\n\n{text}\n\nThanks,\nInes" for text in secrets)]
    card_from(*(("Wilf Tranter", text) for text in texts))
    for writer in ("Server", "Here"):
        body = prepare(session, "ask Wilf about films and the network", writer).outbound.body
        assert "rota" in body
        assert not [words for words in ("films are on", "tulip") if words in body]


def test_a_sign_off_of_the_users_own_gets_no_stand_in(card_from):
    texts = [f"Hello Mum!\n\n{text}\n\nSquidges and hugs,\nInes" for text in EVERYDAY]
    card = card_from(*(("Mum", text) for text in texts))
    assert card.count("Squidges and hugs,") == card.count("Hello") > 5


def test_another_greeting_alone_makes_no_other_voice(card_from, session):
    greetings = {
        "Bill Hargreave": "Dear Bill,",
        "Wilf Tranter": "Hey Wilf,",
        "Remy Lee": "Hey Remy,",
    }
    card_from(
        *(
            (name, f"{greeting}\n\n{text}\n\nThanks,\nInes")
            for name, greeting in greetings.items()
            for text in EVERYDAY[:8]
        )
    )
    assert len({person.audience for person in session.people.all()}) == 1
