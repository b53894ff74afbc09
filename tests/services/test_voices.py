"""Each person gets their own voice, and a provider gets no more than the card."""

import json
import re

import pytest

from aum_core.domain.audiences import Audience
from aum_core.domain.errors import ApprovalVoid, InvalidInput
from aum_core.domain.outbound import Novelty
from aum_core.domain.people import Ending
from aum_core.domain.profile import Sharing
from aum_core.domain.settings import Mode
from aum_core.domain.tasks import Form, TaskType
from tests.benchmarks import year
from tests.benchmarks.own_requests import complex_requests
from tests.support import voices
from tests.support.people import approve, fill_example, keys_of, prepare, send
from tests.support.voices import CLIENTS, COLLEAGUES, EVERYONE, FRIENDS, address_of

VOICES = {
    "Casual": (FRIENDS, voices.CASUAL),
    "Everyday": (COLLEAGUES, voices.EVERYDAY),
    "Formal": (CLIENTS, voices.FORMAL),
}
TO_HARRIET = "tell Harriet that the plates are ready"


def shows(body, messages):
    """How many of these messages the body holds, going by their first words."""
    return sum(" ".join(message.split()[:4]) in body for message in messages)


def test_three_voices_are_found_with_their_people(voiced):
    used = (voice for voice in voiced.audiences.voices() if not voice.is_empty)
    found = {voice.audience.name: {person.name for person in voice.people} for voice in used}
    assert found == {name: set(people) for name, (people, _) in VOICES.items()}


@pytest.mark.parametrize("audience", VOICES)
def test_a_preview_holds_one_voice_no_name_and_nothing_sensitive(voiced, audience):
    fill_example(voiced)
    for name in VOICES[audience][0]:
        preview = prepare(voiced, f"tell {name} that I will be late")
        body, card = preview.outbound.body, preview.outbound.items[0]
        assert (preview.outbound.addressee.person.name, card.source.audience) == (name, audience)
        assert len(preview.outbound.items) <= 1 + 3
        for other, (_, messages) in VOICES.items():
            assert shows(body, messages) >= 6 if other == audience else not shows(body, messages)
        private = [*" ".join(EVERYONE).split(), "Ines", "Varga", "Fernhollow", "0113"]
        private += ["biopsy", "probation", "mentioning"]
        assert not re.findall(rf"\b(?:{'|'.join(private)})\b", body, re.IGNORECASE)


def test_slang_that_looks_like_a_name_gets_no_stand_in(voiced):
    card = voiced.cards.get("Casual").text
    assert "that playlist is" not in card or "that playlist is brill" in card


def test_the_reader_has_one_number_in_the_request_and_the_greeting(voiced):
    body = prepare(voiced, "tell Harriet that Osric is late").outbound.body
    assert "tell [NAME_1] that [NAME_2] is late" in body
    assert "Dear Ms [SURNAME_1]," in body


def test_the_cards_are_each_a_share_of_the_model(voiced):
    previews = [prepare(voiced, f"tell {who} I am late") for who in ("Wilf", "Osric", "Zuzana")]
    assert 0.9 < sum(each.outbound.size / each.model_size for each in previews) <= 1


def test_after_a_draft_with_a_card_no_sample_is_asked_for(voiced):
    assert voiced.coaching.question(send(voiced, TO_HARRIET)) is None


def test_a_sentence_copied_from_the_card_is_pointed_out(voiced, server):
    copied = voiced.cards.get("Formal").messages[0].text.split("\n\n")[1]
    entry = send(voiced, TO_HARRIET)
    for draft, expected in ((f"The plates are ready. {copied}", 1), ("The plates are ready.", 0)):
        remarks = voiced.coaching.check(entry, draft)
        assert sum("your earlier messages" in r.text and bool(r.spans) for r in remarks) == expected


def test_a_second_message_discloses_no_new_writing(voiced):
    send(voiced, TO_HARRIET)
    words = voiced.disclosures.exposure("Server").words
    assert words == sum(len(m.text.split()) for m in voiced.cards.get("Formal").messages)
    again = prepare(voiced, "ask Osric Pemberton about the invoice for the vases")
    assert [item.novelty for item in again.outbound.items] == [Novelty.KNOWN]
    send(voiced, "ask Osric Pemberton about the invoice for the vases")
    assert voiced.disclosures.exposure("Server").words == words


def test_many_varied_requests_stay_within_the_limits(voiced):
    fill_example(voiced)
    voiced.destinations.remove("Server")
    result = year.year_of(voiced, complex_requests(60))
    assert 0 < result.fields <= year.MOST_FIELDS
    assert 0 < result.words <= year.MOST_WORDS


@pytest.mark.parametrize(
    ("asked", "material", "person", "audience"),
    [
        ("tell wilf the kiln is on", "", "Wilf Tranter", "Everyday"),
        ("tell Remy that Harriet is coming", "", "Remy Castellan", "Everyday"),
        ("email Mr Vogelsang about the delay", "", "Tom Vogelsang", "Formal"),
        (f"write to {address_of(FRIENDS[1])} that I am late", "", "Tom Oyelaran", "Casual"),
        ("say yes", f"From: T <{address_of(CLIENTS[0])}>\n\nIs it ready?", CLIENTS[0], "Formal"),
        ("say yes", "Fancy a pint on Friday?\n\nCheers,\nZuzana", FRIENDS[0], "Casual"),
        ("tell my sister that I am late", "", None, "Casual"),
        ("ask my landlord to fix the boiler", "", None, "Formal"),
        ("write an email telling my sister that I am late", "", None, "Casual"),
        ("a quick, kind message thanking wilf for the clay", "", "Wilf Tranter", "Everyday"),
        ("My sister lands tonight. Write her a welcome note", "", None, "Casual"),
        ("say sorry to zuzana for the noise", "", FRIENDS[0], "Casual"),
        ("say yes", f"From: {FRIENDS[1]} <t@tax.example>\n\nPlease call.", None, "Formal"),
        ("say yes", "Dear Ms Varga,\n\nMay we meet?\n\nRegards,\nZuzana", None, "Formal"),
        ("I need a lift so text wilf", "", "Wilf Tranter", "Everyday"),
        ("tell Harriet Stone that I am late", "", None, "Formal"),
        ("tell Bartholomew that I am late", "", None, "Formal"),
    ],
)
def test_who_a_request_is_for(voiced, asked, material, person, audience):
    form = Form.REPLY if material else Form.WRITE
    to = prepare(voiced, asked, form=form, material=material).outbound.addressee
    assert (to.person and to.person.name, to.audience) == (person, audience)


def test_what_follows_a_noun_is_no_name(voiced):
    assert prepare(voiced, "write an email declining the offer").outbound.addressee.name == ""


def test_it_asks_when_two_people_fit(voiced):
    preview = prepare(voiced, "tell Tom that I am late")
    assert preview.outbound.addressee.person is None
    assert {p.name for p in preview.outbound.addressee.namesakes} == {FRIENDS[1], CLIENTS[0]}
    assert "Say which" in preview.notes[0]
    with pytest.raises(InvalidInput, match="Tom Oyelaran"):
        prepare(voiced, "say that I am late", person="Tom")


def test_a_question_for_a_chosen_person_is_a_message(voiced):
    outbound = prepare(voiced, "what time on sunday?", person="Wilf").outbound
    assert (outbound.task, outbound.items[0].source.audience) == ("communication", "Everyday")


def test_it_says_when_it_falls_back_on_another_voice(voiced):
    assert "knows nobody called “priya”" in prepare(voiced, "say no", person="priya").notes[0]
    voiced.audiences.remove("Casual")
    assert "your “Formal” voice is used" in prepare(voiced, "tell Zuzana no").notes[0]


def test_a_chosen_person_is_not_carried_to_the_next_draft(voiced):
    writing = voiced.compose()
    writing.request.set_writer(voiced.destinations.get("Server"))
    writing.request.write("say that I am late for the quiz")
    writing.request.set_person("Zuzana")
    writing.send(writing.approve(writing.preview().id))
    writing.request.set_follow_up("shorter")
    assert writing.preview().preview.outbound.addressee.audience == "Casual"
    writing.request.write("ask for the signed contract by Monday")
    assert writing.preview().preview.outbound.addressee.person is None


def test_the_name_and_the_signature_are_added_on_the_device(voiced, server):
    server.chunks = ["Dear Ms [NAME_2],\n\n", "The plates are ready.\n\nKind regards,"]
    outbound = prepare(voiced, TO_HARRIET).outbound
    greeting = re.search(r"Begin with: (.*?)\\n", outbound.body)[1]
    server.chunks[0] = f"{greeting}\n\n"
    entry = voiced.drafting.send(approve(voiced, outbound))
    assert entry.draft == voices.message_to(CLIENTS[1], "The plates are ready.")
    assert server.bodies == [outbound.body.encode()] == [entry.body.encode()]


def test_each_person_keeps_their_own_sign_off_and_the_user_can_change_it(voiced):
    assert "End with: Thanks," in prepare(voiced, "tell Wilf that I am late").outbound.body
    assert "End with: Cheers," in prepare(voiced, "tell Remy that I am late").outbound.body
    voiced.people.edit("Remy", "Remy Castellan", "Morning Remy,", Ending("Best,", "I."))
    assert send(voiced, "tell Remy that I am late").draft.endswith("\nI.")
    assert "Begin with: Morning [NAME_1]," in prepare(voiced, "tell Remy I am late").outbound.body


def test_a_writer_on_this_device_gets_the_closest_real_messages_as_turns(voiced):
    body = prepare(voiced, "tell Zuzana that the film was good", "Here").outbound.body
    answers = [m["content"] for m in json.loads(body)["messages"] if m["role"] == "assistant"]
    assert len(answers) == 4
    assert answers[-1] == voices.message_to(FRIENDS[0], voices.CASUAL[1])
    asked = json.loads(body)["messages"][-3]["content"]
    assert asked.startswith(f"tell Zuzana that {voices.CASUAL[1]}")
    send(voiced, "tell Zuzana about the biopsy and the oncologist", "Here")
    assert "chemo" not in next(iter(voiced.disclosures.entries())).body


@pytest.mark.parametrize("mode", [Mode.PAPER, Mode.NONE])
def test_other_modes_send_what_they_would_without_a_library(voiced, mode, access, server):
    fill_example(voiced)
    with access.open_example() as plain:
        plain.destinations.add(server.destination())
        bodies = {prepare(s, TO_HARRIET, mode=mode).outbound.body for s in (voiced, plain)}
    assert len(bodies) == 1


def test_a_question_gets_no_card(voiced):
    assert keys_of(prepare(voiced, "what is the capital of Peru?")) == []


def test_rules_and_limits_hold_for_a_card(voiced):
    card = voiced.cards.get("Formal")
    voiced.destinations.set_word_cap("Server", 50)
    assert keys_of(capped := prepare(voiced, TO_HARRIET)) == []
    assert "at its limit" in capped.notes[0]
    voiced.destinations.set_word_cap("Server", None)
    voiced.profile.set_sharing(card.key, Sharing.LOCAL)
    assert keys_of(prepare(voiced, TO_HARRIET)) == []
    assert keys_of(prepare(voiced, TO_HARRIET, "Here")) == [card.key]
    voiced.profile.set_sharing(card.key, Sharing.NEVER)
    assert not shows(prepare(voiced, TO_HARRIET, "Here").outbound.body, voices.FORMAL)


def test_a_withheld_field_keeps_its_habit_and_its_quotations_home(voiced):
    voiced.profile.set_sharing("sign_offs", Sharing.LOCAL)
    assert "I nearly always end" in prepare(voiced, TO_HARRIET, "Here").outbound.body
    assert "I nearly always end" not in prepare(voiced, TO_HARRIET).outbound.body
    quoted = voiced.cards.get("Formal").messages[0].text.split("\n\n")[1]
    voiced.profile.set_field("fear_map", quoted)
    assert quoted[:40] not in prepare(voiced, TO_HARRIET).outbound.body


@pytest.mark.parametrize(
    "change",
    [
        lambda s, card: s.cards.strike("Formal", card.messages[0].id),
        lambda s, card: s.profile.set_sharing(card.key, Sharing.NEVER),
        lambda s, card: s.profile.set_sharing("greetings", Sharing.NEVER),
        lambda s, card: s.audiences.remove("Formal"),
    ],
)
def test_an_approval_is_void_once_its_card_has_changed(voiced, server, change):
    approval = approve(voiced, prepare(voiced, TO_HARRIET).outbound)
    change(voiced, voiced.cards.get("Formal"))
    with pytest.raises(ApprovalVoid):
        voiced.drafting.send(approval)
    assert server.bodies == []


def test_samples_are_chosen_by_person_and_request_not_by_age(session, server):
    session.destinations.add(server.destination())
    asked = [f"tell Sam about the {thing}" for thing in ("party", "football", "cinema", "pub")]
    asked += ["ask a client to sign the contract", "thank Priya for the flowers"]
    keys = [
        f"sample:{session.profile.add_sample(TaskType.COMMUNICATION, request, f'text {n}')}"
        for n, request in enumerate(asked)
    ]
    assert keys[4] in keys_of(prepare(session, "remind a client about the contract"))
    assert keys[5] in keys_of(prepare(session, "invite Priya to the football party"))


def test_an_empty_audience_says_so(voiced):
    voiced.audiences.save(Audience("Choir"))
    assert "“Choir” is empty" in prepare(voiced, "say that I am late", audience="Choir").notes[0]
