"""Nothing enters the model until the user accepts it, and nothing is learned from a writer."""

import json

import pytest

from aum_app.window.learn.proposals import HabitsCard, MemoryCard, OfferCard, SuggestionCard
from aum_core.domain.errors import InvalidInput
from tests.support.mailbox import ME, write_mailbox
from tests.support.people import REQUEST, TERSE, send
from tests.support.tour import write_prompts

STIFF = (
    "Dear Priya,\n\nI hope this finds you well. Could I have 12 more days?\n\nKind regards,\nNoor"
)


@pytest.fixture
def ui(new_ui):
    return new_ui


def read_mailbox(ui, path):
    ui.model()
    ui.click("Learn from my writing…")
    ui.click("Choose files…")
    ui.pick(path)
    assert ui.find(f"{ME} (40 messages)").isChecked()
    ui.click("Continue")


def test_from_a_mailbox_to_fields_a_card_and_a_checked_draft(ui, session, server, tmp_path):
    read_mailbox(ui, write_mailbox(tmp_path / "mail"))
    assert "Used 40 emails" in ui.words()
    ui.click("Show them")
    assert "40 of 40 emails" in ui.words()
    assert (session.profile.load().entries, session.learning.habits()) == ({}, None)
    rejected, edited, *others = ui.top.findChildren(SuggestionCard)
    ui.click("No", rejected)
    edited.text.set_value("In my own words.")
    assert ui.top.findChildren(OfferCard) == []
    ui.click("Accept all")
    assert session.learning.habits().texts == 40
    profile = session.profile.load()
    assert (len(profile.filled), len(profile.samples)) == (len(others) + 1, 0)
    assert "In my own words." in [field.value for field in profile.filled]
    assert "'ta" in profile.entries["sign_offs"].value
    assert {(field.origin, "emails" in field.evidence) for field in profile.filled} == {
        ("writing", True)
    }

    server.chunks = [STIFF]
    page = ui.send()
    remarks = " ".join(remark.text for remark in page.draft.remarks.remarks)
    assert "12" in remarks
    assert "hope this finds you well" in remarks
    while "hope this" not in page.draft.remarks.text():
        ui.click("Next remark")
    page.draft.remarks.button.click()
    assert "hope this" not in page.draft.text.value()

    read_mailbox(ui, tmp_path / "mail")
    assert len(ui.top.findChildren(SuggestionCard)) == 2
    assert "Left out 40 messages as repeated or already known" in ui.words()
    assert "That replaces 1 answer already there" in ui.words()


def test_writing_that_makes_no_card_offers_samples(ui, session, tmp_path):
    def offers():
        ui.click("Learn from my writing…")
        ui.click("Choose files…")
        ui.pick(write_prompts(tmp_path / "conversations.json"))
        return ui.top.findChildren(OfferCard)

    ui.model()
    accepted = offers()[:2]
    texts = {offer.text.value() for offer in accepted}
    for card in (*accepted, ui.top.findChild(HabitsCard)):
        ui.click("Accept", card)
    ui.click("Close")
    assert len(texts) == 2
    assert {sample.text for sample in session.profile.load().samples} == texts
    assert session.library.count() == 0
    assert not texts & {offer.text.value() for offer in offers()}


def test_a_file_that_cannot_be_read_says_why(ui, tmp_path):
    (tmp_path / "letter").write_bytes(b"%PDF-1.7\n\x00\x01")
    ui.model()
    ui.click("Learn from my writing…")
    ui.click("Choose files…")
    ui.pick(tmp_path / "letter")
    assert "PDF" in ui.words()


def test_another_assistants_memory_is_matched_and_confirmed(ui, session):
    ui.model()
    ui.click("Learn from my writing…")
    ui.type("Pasted text", "- User speaks French and Urdu fluently.\n- User is afraid of flying.")
    ui.click("This is an assistant's memory")
    first, _ = ui.top.findChildren(MemoryCard)
    ui.click("Accept", first)
    (field,) = session.profile.load().filled
    assert (field.key, field.value, field.origin) == (
        "languages",
        "I speak French and Urdu fluently.",
        "memory",
    )


def test_one_question_after_a_draft_and_not_the_same_one_again(ui, session):
    page = ui.send()
    assert "A sample of this kind" in page.draft.question.text()
    assert not page.request.nudge.isVisible()
    ui.click("Dismiss", page.draft.question)
    ui.send(None)
    assert page.draft.question.text() == "How long are your messages, as a rule?"
    ui.click("Answer")
    ui.type("How long are your messages, as a rule?", "I keep it brief.")
    ui.click("Save")
    assert not page.draft.question.isVisible()
    assert session.profile.load().entries["message_length"].value == "I keep it brief."


@pytest.mark.parametrize(
    ("button", "changed"),
    [("Change my answer", "greetings"), ("Keep it, and note the difference", "contradiction_log")],
)
def test_edits_that_keep_contradicting_a_field(ui, session, server, button, changed):
    session.profile.set_field("greetings", "I always open with Dear and their name.")
    before = session.profile.load().entries
    body = "Could I have three more days for the survey? The parts came late and I am behind."
    server.chunks = [f"Dear Priya,\n\n{body}"]
    for _ in range(3):
        page = ui.send()
        ui.type("Draft", body)
        ui.click("Copy")
    ui.send(None)
    assert "greeting in each of your last 3" in page.draft.question.text()
    assert session.profile.load().entries == before
    ui.click("Look")
    ui.click(button)
    after = session.profile.load().entries
    assert [key for key in after if after[key] != before.get(key)] == [changed]
    ui.send(None)
    assert "last 3" not in page.draft.question.text()


def test_only_an_edited_draft_can_become_a_sample(ui, session):
    page = ui.send()
    ui.menu(page.draft.more, "Keep my edited version as a sample…")
    ui.click("Keep")
    assert "still the writer's text" in ui.words()
    ui.type("The sample", TERSE[0])
    ui.click("Keep")
    assert [(s.request, s.text) for s in session.profile.load().samples] == [(REQUEST, TERSE[0])]


def test_a_draft_that_came_back_in_the_users_mail_is_not_learned_from(session, server):
    session.destinations.add(server.destination())
    server.chunks = [STIFF]
    entry = send(session)
    learned = session.learning.study(f"{STIFF}\n---\n{TERSE[0]}", (), keep_texts=True)
    assert [own.text for own in learned.texts] == [TERSE[0]]
    with pytest.raises(InvalidInput):
        session.coaching.keep_as_sample(entry, REQUEST, f" {STIFF} ")


def test_the_learn_command_stores_nothing_without_accept(aum, session, tmp_path):
    mail = write_mailbox(tmp_path / "mail")
    assert ME in aum("learn", mail, code=1).stderr
    assert "Nothing there was written by" in aum("learn", mail, "--me", "x@y.z", code=1).stderr
    found = json.loads(aum("learn", mail, "--me", ME, "--json").stdout)
    assert (len(found["texts"]), found["skipped"]) == (40, 40)
    assert (
        found["texts"][0]
        == "hey sam,\n\ncan you send the rota by friday? no rush though.\n\nta,\nnoor"
    )
    assert session.profile.load().filled == ()
    aum("learn", mail, "--me", ME, "--accept")
    stored = session.profile.load()
    assert {f.key: f.value for f in stored.filled} == {
        s["field"]: s["value"] for s in found["suggestions"]
    }
    assert "Stored 0 fields" in aum("learn", mail, "--me", ME, "--accept").stderr
    assert session.profile.load() == stored
