"""On the Write page: who a draft is for, and in which voice."""

import pytest

from tests.support.voices import CLIENTS, FRIENDS, address_of, fill_voices


@pytest.fixture(autouse=True)
def voices(session, tmp_path):
    fill_voices(session, tmp_path)


def test_it_asks_which_of_two_and_forgets_the_answer_for_a_new_draft(ui, server):
    ui.write("tell Tom that I am late")
    assert "Which Tom do you mean?" in ui.words()
    ui.click(f"{FRIENDS[1]} ({address_of(FRIENDS[1])})")
    assert f"To {FRIENDS[1]}, in your Casual voice" in ui.words()
    ui.send(None)
    assert b"lol" in server.bodies[0]
    assert b"Kind regards" not in server.bodies[0]
    ui.click("New")
    ui.write("tell Tom that the order is ready")
    assert "Which Tom do you mean?" in ui.words()


def test_a_person_or_a_voice_can_be_chosen(ui):
    ui.write("say that I am late")
    assert "In your Formal voice" in ui.words()
    ui.choose("Who it is for", "For: Everyday")
    assert "In your Everyday voice" in ui.words()
    ui.choose("Who it is for", "Choose a person…")
    ui.type("Name or address", "osric")
    ui.click("Write to them")
    assert f"To {CLIENTS[2]}, in your Formal voice" in ui.words()


def test_the_language_is_shown_can_be_changed_and_is_forgotten_for_a_new_draft(ui, server):
    ui.write("Schreib dem Vermieter, dass die Heizung kaputt ist")
    assert ui.find("Language of the draft").currentText() == "In German"
    ui.choose("Language of the draft", "French")
    ui.send(None)
    assert b"Write all of it in French" in server.bodies[0]
    ui.click("New")
    ui.write("tell Osric that the order is ready")
    assert ui.find("Language of the draft").currentText() == "In English"
