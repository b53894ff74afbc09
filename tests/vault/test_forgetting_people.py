"""Forgetting a person, a message or a card leaves nothing of it in any page or backup."""

import pytest

from aum_core.domain.errors import InvalidInput, NotFound
from aum_core.domain.saved_work import SavedWork
from tests.support import voices
from tests.support.people import keys_of, prepare, send
from tests.support.voices import COLLEAGUES, FRIENDS, ME, mail, message_to
from tests.vault.test_forgetting import places

OWN = [
    "The xylograph needs oiling before the open day, so I'll bring the can from home.",
    "Quokka stamp's lost again.",
]


def traces(access, *words):
    pages = [page.lower() for page in places(access)]
    return [word for word in words if any(word.lower().encode() in page for page in pages)]


@pytest.fixture
def written(voiced, tmp_path):
    """Two messages that only Priyanka got, which have gone to both writers on her card."""
    mails = [(COLLEAGUES[1], message_to(COLLEAGUES[1], text)) for text in OWN]
    mails += [(FRIENDS[0], "hey zuzana, priyanka dhillon is coming to the quiz too!! xx")]
    path = tmp_path / "more.mbox"
    path.write_bytes(b"".join(mail(n, *each) for n, each in enumerate(mails, 900)))
    voiced.library.add([path], [ME])
    voiced.cards.refresh("Everyday")
    for writer in ("Server", "Here"):
        send(voiced, "tell Priyanka about the stamp and the oiling", writer)
    assert "needs oiling" in send(voiced, "tell Remy that Priyanka has the keys").body
    return path


def test_a_person_goes_with_their_messages_and_every_trace(voiced, written, access):
    voiced.saved_work.keep(SavedWork(request="ask Priyanka Dhillon for the keys", erasures=0))
    words = voiced.disclosures.exposure("Server").words
    gone = ("Priyanka", "Dhillon", "needs oiling", "xylograph", "lost again")
    voiced.backups.verify()

    result = voiced.forgetting.forget(f"person:{voices.address_of(COLLEAGUES[1])}")

    assert traces(access, *gone, "Castellan", "is coming to the quiz") == [
        "Castellan",
        "is coming to the quiz",
    ]
    assert result.entries == 3
    assert "Erased 8 messages from your library." in result.beyond_reach
    assert "localhost has had messages to them" in result.beyond_reach[1]
    entries = list(voiced.disclosures.entries())
    assert [entry.request for entry in entries] == [
        "",
        "",
        "tell Remy that [forgotten] has the keys",
    ]
    assert voiced.disclosures.exposure("Server").words == words
    assert len(voiced.people.all()) == 8
    assert keys_of(prepare(voiced, "tell Remy that I am late")) == [
        voiced.cards.get("Everyday").key
    ]
    assert voiced.library.add([written], [ME]).kept.added == 0


def test_a_namesake_keeps_their_name_and_a_shared_one_is_refused(voiced):
    send(voiced, "tell Tom Oyelaran that Tom Vogelsang has paid")
    with pytest.raises(InvalidInput, match="fits"):
        voiced.forgetting.forget("person:Tom")
    with pytest.raises(NotFound):
        voiced.forgetting.forget("person:Nobody")
    voiced.forgetting.forget("person:Tom Vogelsang")
    assert next(iter(voiced.disclosures.entries())).request == (
        "tell Tom Oyelaran that [forgotten] has paid"
    )
    assert voiced.library.page(person="Tom")[0].text.startswith("hey tom,")


def test_a_card_goes_with_the_last_of_its_people(voiced, access):
    for name in FRIENDS:
        voiced.forgetting.forget(f"person:{name}")
    assert [card.audience for card in voiced.cards.all()] == ["Everyday", "Formal"]
    assert traces(access, "biopsy", "brownies", "kiln") == ["kiln"]


def test_deleted_messages_leave_the_card_and_the_log_and_never_come_back(voiced, written, access):
    doomed = [voiced.library.page(word)[0].id for word in ("xylograph", "quokka")]
    voiced.forgetting.forget_messages(doomed)
    assert traces(access, "needs oiling", "xylograph", "lost again", "Priyanka") == ["Priyanka"]
    assert voiced.library.add([written], [ME]).kept.added == 0
    with pytest.raises(NotFound):
        voiced.forgetting.forget_messages(doomed)


def test_a_forgotten_card_leaves_the_log_and_its_messages_stay(voiced, written):
    count = voiced.library.count()
    voiced.forgetting.forget(voiced.cards.get("Everyday").key)
    for entry in voiced.disclosures.entries():
        assert "needs oiling" not in entry.body
        assert "I nearly always" not in entry.body
    assert (voiced.library.count(), len(voiced.cards.all())) == (count, 2)


def test_a_message_that_quotes_a_forgotten_field_goes_to_no_writer(voiced, written):
    voiced.profile.set_field("fear_map", "It needs oiling before the open day, so I'll bring it.")
    result = voiced.forgetting.forget("fear_map")
    assert "1 message in your library" in result.beyond_reach[0]
    voiced.cards.refresh("Everyday")
    for writer in ("Server", "Here"):
        assert (
            "needs oiling" not in prepare(voiced, "tell Priyanka to oil it", writer).outbound.body
        )
