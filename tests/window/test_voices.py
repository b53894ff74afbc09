"""The Voices page: voices, people, cards and the library."""

import pytest
from PySide6.QtCore import Qt

from aum_core.domain.cards import Correction, Rule
from aum_core.domain.people import Ending
from tests.support import voices
from tests.support.people import prepare, send

TO_A_CLIENT = "tell Harriet that the plates are ready"


@pytest.fixture
def filled(session, tmp_path):
    voices.fill_voices(session, tmp_path)


def voice_of(session, who):
    return session.people.get(who).audience


def titles(rows):
    return [row.title for row in rows.rows]


def test_a_voice_is_added_set_up_renamed_and_removed(ui, session):
    tab = ui.voices("Manager")
    assert "This voice is empty" in ui.words()
    ui.click("Add a voice…")
    ui.type("Name", "Choir")
    ui.choose("Writer", "Server")
    for key in ("sample:2", "interests"):
        ui.top.boxes[key].click()
    ui.click("Save")
    assert "1 sample · 1 pinned field · usually written by Server" in ui.words()
    assert "This voice is empty" not in ui.words()
    ui.menu(tab.pane.more, "Rename…")
    ui.type("Name", "manager")
    ui.click("Rename")
    assert "There is already" in ui.words()
    ui.type("Name", "<b>Altos</b>")
    ui.click("Rename")
    assert "Your <b>Altos</b> voice" in ui.words()
    saved = session.audiences.get("<b>Altos</b>")
    assert (saved.items, saved.destination) == (("sample:2", "interests"), "Server")
    ui.menu(tab.pane.more, "Remove…")
    ui.click("Remove")
    assert sorted(titles(tab.list)) == ["Friend", "Manager", "Public"]


def test_a_person_is_found_edited_moved_and_forgotten(filled, ui, session):
    tab = ui.voices(voice_of(session, "Harriet"))
    assert sorted(titles(tab.pane.people)) == sorted(voices.CLIENTS)
    ui.type("Find a person", "TOM")
    assert sorted(titles(tab.pane.people)) == ["Tom Oyelaran", "Tom Vogelsang"]
    ui.go_to("People", "Tom Vogelsang")
    ui.qtbot.keyClick(tab.pane.people, Qt.Key.Key_Return)
    assert ui.find("Signature").value() == voices.SIGNATURE
    for box, text in (("Greeting", "Hello Tom,"), ("Sign-off", "Best,"), ("Signature", "")):
        ui.type(box, text)
    ui.click("Save")
    tom = session.people.get("Tom Vogelsang")
    assert (tom.greeting, tom.ending) == ("Hello Tom,", Ending("Best,", "Ines"))

    ui.click("Move…")
    ui.top.to.choose("Public")
    ui.click("Move")
    assert voice_of(session, "Tom Vogelsang") == "Public"
    ui.click("Forget…")
    assert "your 6 messages to them" in ui.words()
    ui.click("Forget for good")
    assert "AUM cannot reach backups" in ui.words()
    ui.click("Close")
    assert titles(tab.pane.people) == ["Tom Oyelaran"]
    assert session.library.count() == 50


def test_people_left_without_a_voice_can_be_sorted_and_a_small_voice_borrows(
    filled, ui, session, tmp_path
):
    tab = ui.voices(voice_of(session, "Remy"))
    ui.menu(tab.pane.more, "Remove…")
    ui.click("Remove")
    ui.voices("No voice yet")
    assert sorted(titles(tab.pane.people)) == sorted(voices.COLLEAGUES)
    ui.click("Sort them")
    assert "No voice yet" not in titles(tab.list)
    assert "You have 1 card to review" in ui.words()

    letter = voices.message_to("Ada Lindqvist", voices.FORMAL[0], voices.CLIENTS)
    (tmp_path / "one").write_bytes(voices.mail(500, "Ada Lindqvist", letter))
    session.library.add([tmp_path / "one"], [voices.ME])
    session.people.move("Ada", "Public")
    ui.write()
    ui.voices("Public")
    assert f"borrows some from your {voice_of(session, 'Harriet')} voice" in ui.words()


def test_a_card_is_read_changed_and_ruled(filled, ui, session):
    name = voice_of(session, "Harriet")
    card, rule = session.cards.get(name), Rule(Correction("shorter"), "Keep it short.")
    session._gate._stores.cards.set_rules(card.id, [rule])
    first, second, *_ = card.messages
    ui.window.workspace._links.voices.emit(name)
    ui.settle()
    dialog = ui.top
    shown = dialog.messages.text
    surname = session.cards.originals(name)[first.id].to[0].split()[-1]
    assert first.text in shown.toPlainText()
    assert surname not in shown.toPlainText()
    ui.click("Show the original")
    assert surname in shown.toPlainText()

    ui.click("Strike out")
    assert dialog.messages.list.value() == second.id
    ui.click("Swap for another")
    now = [message.id for message in session.cards.get(name).messages]
    assert [row.value for row in dialog.messages.list.rows] == now
    assert dialog.messages.list.value() == now[0]
    ui.click("Refresh")
    assert "The card stays accepted" in ui.words()
    ui.click("Refresh")
    assert not {first.id, second.id} & {each.id for each in session.cards.get(name).messages}

    dialog.tabs.setCurrentIndex(1)
    assert all(habit.text in ui.words() for habit in session.cards.get(name).habits)
    ui.click("Remove the rule “Keep it short.”")
    assert session.cards.get(name).rules == ()
    assert card.key in [item.key for item in prepare(session, TO_A_CLIENT).outbound.items]
    ui.choose("Sharing rule", "Stays on this device")
    assert card.key not in [item.key for item in prepare(session, TO_A_CLIENT).outbound.items]


def test_one_card_is_accepted_by_itself(ui, session, tmp_path):
    session.library.add([voices.write_voices(tmp_path / "sent", each=2)], [voices.ME])
    name = voice_of(session, "Harriet")
    ui.voices(name)
    ui.click("Open card…")
    assert "It goes to no writer until you accept it" in ui.words()
    ui.click("Accept this card")
    assert [card.audience for card in session.cards.all() if card.reviewed_at] == [name]


def test_a_card_can_be_kept_from_a_provider_and_forgotten(filled, ui, session):
    name = voice_of(session, "Harriet")
    card, entry = session.cards.get(name), send(session, TO_A_CLIENT)
    page = ui.disclosures()
    ui.tab(page, page.exposure)
    ui.click("Limits…")
    ui.top.subject.choose(card.key)
    ui.click("Keep from it")
    assert name in ui.top.exceptions.rows[0].title
    assert session.destinations.get("Server").denied == {card.key}
    ui.click("Close")
    ui.menu(ui.voices(name).pane.more, "Forget its card everywhere…")
    assert f"Forget the card of your {name} voice" in ui.words()
    ui.click("Forget for good")
    assert "cannot be recalled" in ui.words()
    sentence = max(card.messages[0].text.splitlines(), key=len)
    assert sentence in entry.body
    assert sentence not in session.disclosures.get(entry.id).body


def test_the_library_is_paged_searched_and_deleted_from(filled, ui, session):
    tab = ui.library()
    assert len(tab.list.rows) == 50
    ui.click("Older")
    assert "51 to 56" in ui.words()
    ui.type("Search your messages", "nothing like this")
    assert "None of your 56 messages matches" in ui.words()
    ui.type("Search your messages", "BIOPSY zuzana")
    assert voices.SENSITIVE[0] in tab.text.toPlainText()
    ui.type("Search your messages", "")
    ui.choose("Voice", voice_of(session, "Remy"))
    assert set(titles(tab.list)) == {f"To {name}" for name in voices.COLLEAGUES}

    ui.voices()
    ui.type("Find a person", "bill")
    ui.click("Messages")
    assert titles(tab.list) == ["To Bill Hargreave"] * 7
    ui.qtbot.keyClick(tab.list, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    ui.click("Delete…")
    assert "Delete 2 messages" in ui.words()
    ui.click("Forget for good")
    ui.click("Close")
    assert (len(tab.list.rows), session.library.page("probation")) == (5, [])
    assert "probation" not in tab.text.toPlainText()


def test_tab_reaches_every_control(ui, session, tmp_path):
    def reached():
        names = set()
        for _ in range(40):
            ui.window.focusNextPrevChild(True)
            names.add(ui.window.focusWidget().accessibleName())
        return names

    session.library.add([voices.write_voices(tmp_path / "sent", each=2)], [voices.ME])
    ui.voices()
    everywhere = {"Lock", "Learn from my writing…", "Voices and library"}
    for_voices = {"Accept all", "Find a person", "Your voices", "Open card…", "People", "Forget…"}
    assert reached() >= everywhere | for_voices
    ui.library()
    assert reached() >= everywhere | {"Search your messages", "Voice", "Your messages", "Delete…"}
