"""What a request gets from the box that it is for, and what an assistant is given."""

import re

import pytest

from aum_core.domain.errors import ApprovalVoid, InvalidInput
from aum_core.domain.origins import Caller
from aum_core.domain.people import Ending
from tests.support.people import approve, fill_example, prepare, send

HARRIET = "Harriet Quillfeather <harriet.quillfeather@example.net>"


def from_box(session, request, to_line="", to="Server", **more):
    return prepare(session, request, to, caller=Caller("Chromium", to_line, **more))


@pytest.mark.parametrize(
    ("to_line", "person", "audience"),
    [
        (HARRIET, "Harriet Quillfeather", "Formal"),
        ("HARRIET.QUILLFEATHER@example.net, ", "Harriet Quillfeather", "Formal"),
        (
            '"Quillfeather, Harriet" <harriet.quillfeather@example.net>',
            "Harriet Quillfeather",
            "Formal",
        ),
        ("Harriet", "Harriet Quillfeather", "Formal"),
        ("Nadia Okoro <nadia@example.com>", None, "Formal"),
        ("my landlord", None, "Formal"),
    ],
)
def test_the_to_line_outranks_a_name_in_the_note(voiced, to_line, person, audience):
    to = from_box(voiced, "tell Zuzana's news: say yes", to_line).outbound.addressee
    assert (to.person and to.person.name, to.audience) == (person, audience)


def test_a_friend_among_several_readers_does_not_set_the_voice(voiced):
    friend = voiced.people.get("Zuzana")
    assert from_box(voiced, "say yes", friend.addresses[0]).outbound.addressee.audience != "Formal"
    both = from_box(voiced, "say yes", f"{friend.addresses[0]}, {HARRIET}").outbound
    assert (both.addressee.person, both.addressee.audience) == (None, "Formal")
    assert "Begin with" not in both.body
    for line in (
        "Zuzana; Harriet",
        f"{friend.name}, Harriet Quillfeather",
        f"{friend.name}, {HARRIET}",
    ):
        to = from_box(voiced, "say yes", line).outbound.addressee
        assert (to.person, to.audience) == (None, "Formal")


def test_namesakes_are_offered_and_not_refused(voiced):
    assert len(from_box(voiced, "say yes", "Tom").outbound.addressee.namesakes) > 1


def test_a_new_reader_is_named_to_the_writer_by_placeholder(voiced, server):
    server.chunks = ["Dear [NAME_1], yes."]
    outbound = from_box(voiced, "say yes", "Nadia Okoro <nadia@example.com>").outbound
    assert "It goes to [NAME_1] [SURNAME_1]." in outbound.body
    assert not re.search("nadia|okoro", outbound.body, re.IGNORECASE)
    assert voiced.drafting.send(approve(voiced, outbound)).draft.startswith("Dear Nadia, yes.")


@pytest.mark.parametrize("to_line", ["", "nadia@example.com"])
def test_a_question_in_a_box_is_a_message_and_keeps_no_name(voiced, to_line):
    outbound = from_box(voiced, "who is Gordon Pellew?", to_line).outbound
    assert (outbound.task, "Pellew" in outbound.body) == ("communication", False)


def test_a_box_that_has_the_signature_gets_no_second_one(voiced):
    endings = [
        from_box(voiced, "say yes", HARRIET, has_signature=has).outbound.ending
        for has in (False, True)
    ]
    assert "Fernhollow" in endings[0].signature
    assert endings[1] == Ending(endings[0].sign_off, endings[0].name, "", endings[0].gap)


def ask(session, request="say that the plates are ready", person="", name="Example Chat", **more):
    to = session.assistants.called(name).name
    return prepare(
        session, request, to, caller=Caller(name, person), origin="assistant", **more
    ).outbound


def test_an_assistant_gets_no_placeholder_no_private_detail_and_not_its_own_words(session):
    fill_example(session)
    session.profile.edit_sample(
        1, "communication", "ask Femi to ring", "femi. ring me on 07700 900123"
    )
    session.profile.set_field("greetings", "I open with hi, as we all do at Brackenholm Ltd.")
    outbound = ask(session, "tell Gordon Pellew about the kiln", pinned=("sample:1", "greetings"))
    assert not re.search(r"\[[A-Z]+_\d|femi|900123|Brackenholm|Pellew|kiln", outbound.body, re.I)
    assert "ring me on (left out)" in outbound.body
    assert (outbound.masks, outbound.in_clear) == ((), ())
    let_go = ask(session, pinned=("sample:1",), let_go=frozenset({"07700 900123"}))
    assert [detail.text for detail in let_go.in_clear] == ["07700 900123"]


def test_a_greeting_tells_an_assistant_no_name_that_it_did_not_give(voiced):
    assert re.search(r"real name: Dear Ms (?!Quillfeather)\w+,", ask(voiced, person="Harriet").body)
    assert "real name: Dear Ms Quillfeather," in ask(voiced, person=HARRIET).body


def test_assistants_share_a_total_and_limits_until_one_is_set_apart(session):
    fill_example(session)

    def give(outbound):
        return session.drafting.send(approve(session, outbound), clipboard=lambda _: None)

    shared = session.assistants.shared().name
    session.destinations.set_cap(shared, 2)
    first, other = ask(session), ask(session, "plan my week", name="Another")
    give(first)
    with pytest.raises(ApprovalVoid, match="past its limit"):
        give(other)
    assert session.assistants.names_given() == ["Example Chat"]
    apart = session.assistants.set_apart("Example Chat")
    assert (apart.cap, session.disclosures.exposure(apart.name).fields) == (2, [])
    assert give(ask(session, name="EXAMPLE CHAT")).recipient == "assistant example chat"
    assert give(ask(session, name="Another")).recipient == "assistants"
    assert len(session.disclosures.exposure(shared).fields) == 2


def test_an_assistant_that_did_not_ask_cannot_be_sent_to(session, server):
    session.destinations.add(server.destination(name="Assistants"))
    assert session.assistants.shared().name == "Assistants 2"
    with pytest.raises(InvalidInput, match="only when it asks"):
        send(session, to="Assistants 2")
    assert session.disclosures.page() == []
