"""Importing, browsing, sorting, and the cards that come of it."""

import os
import signal
import subprocess
import sys

import pytest

from aum_core.domain import limits
from aum_core.domain.audiences import Audience
from aum_core.domain.errors import Cancelled, NotFound
from aum_core.domain.work import Cancellation
from aum_core.services import library
from tests.support import voices
from tests.support.people import PASSPHRASE, keys_of, prepare, send
from tests.support.voices import CLIENTS, COLLEAGUES, FRIENDS, ME, mail, message_to

ALL = 56


def mailbox(tmp_path, *mails):
    path = tmp_path / "more.mbox"
    path.write_bytes(b"".join(mail(number, *each) for number, each in enumerate(mails, 900)))
    return [path]


def assert_untouched(session):
    assert (session.library.count(), session.people.all(), session.cards.all()) == (0, [], [])
    assert {audience.name for audience in session.audiences.all()} == {
        "Friend",
        "Manager",
        "Public",
    }


def test_a_message_keeps_its_reader_date_and_medium_but_not_its_signature(voiced):
    newest = voiced.library.page(person="Harriet")[0]
    assert (newest.to, newest.medium, newest.sent_at.year) == ((CLIENTS[1],), "mail", 2025)
    assert newest.text.endswith("Kind regards,\nInes")
    assert newest.signature == voices.SIGNATURE


def test_importing_again_adds_only_what_is_new_and_leaves_the_cards(voiced, tmp_path):
    cards = voiced.cards.all()
    again = voices.write_voices(tmp_path / "again.mbox")
    new = mailbox(tmp_path, ("Nils Ekdahl", message_to("Nils Ekdahl", voices.FORMAL[0], CLIENTS)))
    kept = voiced.library.add([again, *new], [ME]).kept
    assert (kept.added, kept.known, voiced.library.count()) == (1, ALL, ALL + 1)
    assert voiced.people.get("Nils").audience == "Formal"
    assert voiced.cards.all() == cards


def test_pages_follow_on_and_search_reads_text_and_names(voiced):
    first = voiced.library.page(size=30)
    every = first + voiced.library.page(after=first[-1])
    assert len({message.id for message in every}) == ALL
    assert every == sorted(every, key=lambda message: message.sent_at, reverse=True)
    assert [m.to for m in voiced.library.page("PETRIK biopsy")] == [(FRIENDS[0],)]
    assert voiced.library.page("%") == voiced.library.page("'; --") == []
    assert len(voiced.library.page(audience="everyday")) == 18


def test_a_draft_that_was_sent_unedited_never_enters(voiced, server, tmp_path):
    server.chunks = ["Hi Remy,\n\nThe glaze has come, and I'll mix it first thing.\n\nCheers,"]
    draft = send(voiced, "tell Remy that the glaze has come").draft
    edited = draft.replace("first thing", "after lunch")
    sent = mailbox(tmp_path, (COLLEAGUES[0], draft), (COLLEAGUES[0], edited))
    assert voiced.library.add(sent, [ME]).kept.added == 1
    assert [message.text for message in voiced.library.page("mix")] == [edited]


def test_a_card_goes_nowhere_until_it_is_accepted_and_an_import_can_be_undone(
    session, server, tmp_path
):
    session.destinations.add(server.destination())
    kept = session.library.add([voices.write_voices(tmp_path / "sent.mbox", 2)], [ME]).kept
    preview = prepare(session, "tell Harriet that I am late")
    assert (keys_of(preview), "waiting for you" in preview.notes[0]) == ([], True)
    session.library.undo(kept.mark)
    assert_untouched(session)


@pytest.mark.parametrize("stage", ["Finding your voices", "Making your cards"])
def test_a_cancelled_import_leaves_the_library_as_it_was(session, tmp_path, stage):
    cancellation = Cancellation()

    def on_progress(now):
        if now.stage == stage:
            cancellation.cancel()

    path = voices.write_voices(tmp_path / "sent.mbox", 2)
    with pytest.raises(Cancelled):
        session.library.add([path], [ME], on_progress, cancellation)
    assert_untouched(session)


@pytest.mark.parametrize("stage", ["Finding your voices", "Making your cards"])
def test_a_killed_import_loses_nothing_and_can_be_run_again(voiced, access, aum, tmp_path, stage):
    cards = voiced.cards.all()
    curt = [("Ugo Brandt", f"YO UGO!!! {n} CRATES... LOL :-)\n\nSincerely") for n in range(9)]
    path = voices.write_large(tmp_path / "large.mbox", 60, people=30)
    arguments = ["learn", path, *mailbox(tmp_path, *curt), "--me", ME, "--accept", "--keep"]
    voiced.audiences.remove("Everyday")
    environment = os.environ | {"AUM_PASSPHRASE_FILE": str(tmp_path / "passphrase")}
    command = [sys.executable, "-m", "aum_app", *map(str, arguments)]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        assert any(line.startswith(stage) for line in process.stderr)
        process.send_signal(signal.SIGKILL)
    assert access.check(PASSPHRASE).condition == "sound"
    assert {card for card in cards if card.audience != "Everyday"} <= set(voiced.cards.all())
    assert voiced.library.count() > ALL
    voiced.library.sort()
    assert not voiced.library.needs_sorting()
    assert all(person.audience for person in voiced.people.all())
    assert voiced.library.add(arguments[1:3], [ME]).kept.added == 0


def test_past_the_limit_the_newest_stay_and_it_says_so(session, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LIBRARY_MESSAGES", 30)
    monkeypatch.setattr(limits, "CARD_MESSAGES", 2)
    monkeypatch.setattr(library, "_BATCH", 7)
    kept = session.library.add([voices.write_voices(tmp_path / "sent.mbox")], [ME]).kept
    assert (kept.added, kept.too_old, session.library.count()) == (ALL, ALL - 30, 30)
    assert session.library.page("probation")


def test_a_struck_message_stays_off_the_card_and_a_swap_brings_another(voiced, monkeypatch):
    monkeypatch.setattr(limits, "CARD_MESSAGES", 6)
    first, second, *rest = voiced.cards.refresh("Formal").messages
    other = voiced.cards.swap("Formal", second.id)
    voiced.cards.strike("Formal", first.id)
    assert voiced.cards.get("Formal").messages == (other, *rest)
    assert other.id not in {message.id for message in (first, second, *rest)}
    assert {first.id, second.id}.isdisjoint(m.id for m in voiced.cards.refresh("Formal").messages)
    assert voiced.library.count() == ALL
    with pytest.raises(NotFound):
        voiced.cards.strike("Formal", first.id)


def test_an_audience_with_few_messages_borrows_from_the_nearest_and_says_so(voiced, tmp_path):
    voiced.library.add(
        mailbox(tmp_path, ("Nils Ekdahl", message_to("Nils Ekdahl", voices.FORMAL[3], CLIENTS))),
        [ME],
    )
    voiced.audiences.save(Audience("Bank"))
    voiced.people.move("Nils", "Bank")
    voiced.cards.accept("Bank")
    assert len(voiced.cards.get("Bank").messages) == 5
    notes = prepare(voiced, "tell Nils that I am late").notes
    assert notes == ("“Bank” has few messages, so its card borrows from “Formal”.",)


def test_renaming_and_merging_keep_people_and_the_stricter_rule(voiced):
    voiced.audiences.rename("Formal", "Clients")
    assert voiced.people.get("Harriet").audience == "Clients"
    voiced.profile.set_sharing(voiced.cards.get("Everyday").key, "local")
    voiced.audiences.merge("Everyday", "Clients")
    assert voiced.people.get("Remy").audience == "Clients"
    assert voiced.library.count() == ALL
    assert voiced.cards.get("Clients").sharing == "local"


def test_a_backup_holds_the_library_and_a_restore_keeps_the_total(voiced, access, tmp_path):
    voiced.backups.save(tmp_path / "before.aum")
    before = (voiced.library.page(), voiced.people.all(), voiced.cards.all())
    send(voiced, "tell Harriet that I am late")
    words = voiced.disclosures.exposure("Server").words
    voiced.close()
    access.restore(tmp_path / "before.aum", PASSPHRASE, set_aside=True)
    with access.unlock(PASSPHRASE) as session:
        assert (session.library.page(), session.people.all(), session.cards.all()) == before
        assert session.disclosures.exposure("Server").words == words > 0
        send(session, "tell Harriet that I am late")
        assert session.disclosures.exposure("Server").words == words
