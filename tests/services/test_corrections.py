"""Edits become rules and library messages, and a draft is checked against its audience."""

from dataclasses import replace

import pytest

from aum_core.domain.audiences import Audience
from aum_core.domain.cards import Correction, Rule
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.errors import InvalidInput, NotFound
from aum_core.domain.learning import Register, RemarkKind
from aum_core.domain.profile import Sharing
from aum_core.domain.tasks import Form, TaskType
from tests.support.people import PASSPHRASE, prepare, send
from tests.support.voices import SIGNATURE, fill_voices

CLIENT, OTHER_CLIENT, FRIEND = "Tom Vogelsang", "Osric Pemberton", "Zuzana Petrik"
ASK = "say that the tiles are ready"
BODY = "I am pleased to confirm that the tiles are ready."
LETTER = f"Dear Mr Vogelsang,\n\n{BODY}\n\nKind regards,"
MESSAGE = TaskType.COMMUNICATION


@pytest.fixture
def draft(session, server):
    """Have the writer answer with a text, and return the log entry."""
    session.destinations.add(server.destination())

    def written(text=LETTER, request=ASK, **options):
        server.chunks = [text]
        who = {} if "audience" in options else {"person": CLIENT}
        return send(session, request, **({"task": MESSAGE} | who | options))

    return written


@pytest.fixture
def voices(session, tmp_path):
    fill_voices(session, tmp_path)


def correct(session, entry, old, new):
    assert old in entry.draft
    session.coaching.note_edit(entry, entry.draft.replace(old, new))
    return session.coaching.proposal(entry)


def twice(session, draft, old, new, **options):
    return [correct(session, draft(**options), old, new) for _ in range(2)][-1]


def body_for(session, **options):
    return prepare(session, ASK, task=MESSAGE, **options).outbound.body


def remarks(session, entry):
    return {remark.kind: remark for remark in session.coaching.check(entry, entry.draft)}


def test_the_second_correction_proposes_a_rule_for_that_audience_alone(session, voices, draft):
    first = draft()
    for _ in range(2):
        assert correct(session, first, "Kind regards,", "Best,") is None
    proposal = correct(session, draft(), "Kind regards,", "Best,")
    assert proposal.rule.text == "Sign off with “Best,”."
    assert proposal.evidence == (
        f"You changed the sign-off to “Best,” in 2 drafts for {first.audience}."
    )
    assert session.coaching.proposal(draft(person=FRIEND)) is None
    assert "Best," not in body_for(session, person=CLIENT)

    session.coaching.accept(proposal)
    assert proposal.rule.text in body_for(session, person=OTHER_CLIENT)
    assert "Best," not in body_for(session, person=FRIEND)
    assert draft(f"Dear Mr Vogelsang,\n\n{BODY}").draft.endswith(f"Best,\nInes\n\n{SIGNATURE}")
    assert twice(session, draft, "Kind regards,", "Best,") is None

    other = twice(session, draft, "Kind regards,", "Warm wishes,")
    assert other.replaces == (proposal.rule,)
    session.coaching.accept(other)
    assert session.cards.get(first.audience).rules == (other.rule,)
    session.coaching.remove_rule(first.audience.upper(), other.rule)
    assert "Warm wishes" not in body_for(session, person=CLIENT)
    assert session.coaching.proposal(first) is None
    with pytest.raises(NotFound):
        session.coaching.remove_rule(first.audience, other.rule)


def test_the_prompt_does_not_contradict_a_rule_on_the_greeting(session, voices, draft):
    assert "Begin with" in body_for(session, person=CLIENT)
    session.coaching.accept(twice(session, draft, "Mr Vogelsang", "Tom"))
    body = body_for(session, person=CLIENT)
    assert "Greet people by their first name alone." in body
    assert "Begin with" not in body


@pytest.fixture
def club(session):
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    session.audiences.save(Audience("Club"))
    return {"audience": "Club"}


@pytest.mark.parametrize("samples", [[], ["nets are up. ta"]])
def test_an_audience_without_messages_gets_a_card_for_its_rules(session, draft, samples):
    keys = tuple(f"sample:{session.profile.add_sample(MESSAGE, 'report', s)}" for s in samples)
    session.audiences.save(Audience("Club", keys))
    session.coaching.accept(twice(session, draft, "pleased", "glad", audience="Club"))
    body = body_for(session, audience="Club")
    assert all(text in body for text in ["Write “glad” instead of “pleased”.", *samples])


def test_four_corrections_are_counted_and_a_declined_rule_stays_away(session, draft, club):
    twice(session, draft, "pleased", "glad", **club)
    proposal = twice(session, draft, "pleased", "glad", **club)
    assert "in 4 drafts" in proposal.evidence
    session.coaching.decline(proposal)
    assert twice(session, draft, "pleased", "glad", **club) is None
    assert "glad" not in body_for(session, **club)


def test_an_edit_that_is_undone_or_deleted_no_longer_counts(session, draft, club):
    first, second = draft(**club), draft(**club)
    correct(session, first, "pleased", "glad")
    proposal = correct(session, second, "pleased", "glad")
    session.coaching.note_edit(second, second.draft)
    assert session.coaching.proposal(second) is None
    with pytest.raises(InvalidInput):
        session.coaching.accept(proposal)
    assert correct(session, second, "pleased", "glad") == proposal
    session.disclosures.erase(first.id)
    assert session.coaching.proposal(second) is None


def test_a_rule_holds_no_name_and_nothing_withheld(session, voices, draft):
    for added in ("Say hello to wilf.", "Ring 0113 496 0999.", "My chemo is going well."):
        assert twice(session, draft, "ready.", f"ready. {added}") is None
    proposal = twice(session, draft, "ready.", "ready. Keep on pottering.")
    assert proposal.rule.text == "Add “Keep on pottering” where it fits."
    session.profile.set_field("favourite_phrases", "I often say 'keep on pottering'.")
    session.profile.set_sharing("favourite_phrases", Sharing.LOCAL)
    forged = replace(proposal, rule=Rule(Correction("swap", "you", "Wilf"), "Write “Wilf”."))
    for unfit in (proposal, forged):
        with pytest.raises(InvalidInput):
            session.coaching.accept(unfit)
    assert session.cards.get(proposal.audience).rules == ()


def test_a_rule_stays_home_once_a_field_that_it_quotes_does(session, draft, club):
    motto = "Have a really lovely weekend"
    session.coaching.accept(twice(session, draft, "ready.", f"ready. {motto}.", **club))
    assert motto in body_for(session, **club)
    session.profile.set_field("favourite_phrases", motto)
    session.profile.set_sharing("favourite_phrases", Sharing.LOCAL)
    assert motto not in body_for(session, **club)


def test_an_edited_message_joins_the_library_under_its_person(session, voices, draft):
    entry, messages, count = draft(), session.edited_messages, session.library.count()
    for unedited in (entry.draft, f" {entry.draft}\n".replace("\n\n", "\n"), LETTER):
        assert not messages.can_keep(entry, unedited, pasted="")
        with pytest.raises(InvalidInput, match="writer's text"):
            messages.keep(entry, unedited, pasted="")
    edited, card = entry.draft.replace(BODY, "Your tiles are done."), session.cards.all()
    session.coaching.note_edit(entry, edited)
    assert messages.can_keep(entry, edited, pasted="")
    assert session.library.count() == count
    assert [messages.keep(entry, edited, pasted="") for _ in range(2)] == [True, False]
    kept = session.library.page(person=CLIENT, audience=entry.audience)[0]
    assert kept.text == "Dear Mr Vogelsang,\n\nYour tiles are done.\n\nKind regards,\nInes"
    assert (kept.signature, kept.medium, kept.to) == (SIGNATURE, Register.MAIL, (CLIENT,))
    assert (session.library.count(), session.cards.all()) == (count + 1, card)


def test_an_earlier_version_and_quoted_mail_are_not_the_users_words(session, draft, club):
    first = draft(**club)
    second = draft("The tiles are ready.", "shorter", follows=first.id, **club)
    assert not session.edited_messages.can_keep(second, first.draft, pasted="")
    quoting = "Tiles done.\n\nOn 3 May 2025, Jo Park <jo@example.org> wrote:\n> Any news?"
    session.edited_messages.keep(second, quoting, pasted="")
    assert [message.text for message in session.library.page(audience="Club")] == ["Tiles done."]


def test_a_pasted_answer_is_refused_even_after_a_lock(access, session, club):
    entry, own = send(session, ASK, "Clipboard", task=MESSAGE, **club), "tiles done, come by"
    assert not session.edited_messages.can_keep(entry, LETTER, pasted=LETTER)
    session.edited_messages.note_answer(entry, LETTER)
    with access.unlock(PASSPHRASE) as later:
        later.edited_messages.note_answer(entry, "")
        with pytest.raises(InvalidInput):
            later.edited_messages.keep(entry, LETTER, pasted="")
        with pytest.raises(InvalidInput):
            later.coaching.keep_as_sample(entry, ASK, LETTER)
        assert later.edited_messages.keep(entry, own, pasted="")
        later.coaching.keep_as_sample(entry, ASK, own)
        assert [sample.text for sample in later.profile.load().samples] == [own]


def test_corrections_to_a_websites_answers_teach_too(session, club):
    for _ in range(2):
        entry = send(session, ASK, "Clipboard", task=MESSAGE, **club)
        session.coaching.note_edit(entry, LETTER.replace("Dear", "Hello"), pasted=LETTER)
    assert session.coaching.proposal(entry).rule.text == "Open with “Hello”."


def test_a_draft_is_checked_against_its_own_audience_and_person(session, voices, draft):
    assert remarks(session, draft()) == {}
    chatty = "hey zuzana, tiles are ready lol! xx"
    assert remarks(session, draft(chatty, person=FRIEND)) == {}

    entry = draft("Hi Tom,\n\ntiles are ready!!\n\nCheers,")
    found = remarks(session, entry)
    marked = {kind: [entry.draft[a:b] for a, b in each.spans] for kind, each in found.items()}
    assert marked == {
        RemarkKind.GREETING: ["Hi Tom,"],
        RemarkKind.SIGN_OFF: ["Cheers,"],
        RemarkKind.CASING: ["tiles"],
        RemarkKind.PUNCTUATION: ["!", "!"],
    }
    assert f"“{entry.audience}” voice" in found[RemarkKind.CASING].text
    assert found[RemarkKind.SIGN_OFF].fixed == entry.draft.replace("Cheers,", "Kind regards,")
    assert all(remark.fixed.endswith(SIGNATURE) for remark in found.values())

    note = "Hi {},\n\nThe tiles are ready.\n\nCheers,"
    assert remarks(session, draft(note.format("Remy"), person="Remy")) == {}
    wilf = remarks(session, draft(note.format("Wilf"), person="Wilf"))
    assert [r.text for r in wilf.values()] == [
        "You usually sign off to Wilf Tranter with “Thanks,”"
    ]


def test_a_rule_outranks_the_habit_in_the_check(session, voices, draft):
    session.coaching.accept(twice(session, draft, "Kind regards,", "Best,"))
    broken = draft()
    (remark,) = session.coaching.check(broken, broken.draft)
    assert remark.text == "This breaks your rule: Sign off with “Best,”."
    assert session.coaching.check(broken, remark.fixed) == []


def test_missing_facts_of_a_request_and_of_a_rewrite_but_not_of_a_reply(session, draft, club):
    def missing(entry):
        return remarks(session, entry).get(RemarkKind.MISSING)

    assert "'Friday' is in your request" in missing(draft(BODY, f"{ASK} on Friday", **club)).text
    old = "The 40 tiles are ready."
    assert "'40'" in missing(draft(BODY, "tidy it", form=Form.REWRITE, material=old, **club)).text
    assert not missing(draft(BODY, "say yes", form=Form.REPLY, material=old, **club))
