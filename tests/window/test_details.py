"""Private details in the preview, worked with the mouse and the keyboard."""

from PySide6.QtCore import Qt

from aum_core.domain.destinations import Destination, Kind
from tests.support.driver import body_in

REQUEST = "tell Nerys to write to pat@example.org"


def body(page):
    return body_in(page.preview)


def test_details_are_hidden_unasked_and_come_back(ui, server):
    server.chunks = ["write to [EMAIL_1]"]
    page = ui.send(REQUEST)
    assert REQUEST in page.preview.private.text.toPlainText()
    assert b"pat@" not in server.bodies[0]
    assert page.draft.text.value() == "write to pat@example.org"


def test_one_click_lets_a_detail_go_once(ui, server):
    page = ui.write(REQUEST)
    ui.click_detail("Nerys")
    assert "tell Nerys to write to [EMAIL_1]" in body(page)
    ui.send(None)
    assert b"Nerys" in server.bodies[0]
    assert "Nerys" not in body(page)


def test_a_detail_that_always_goes_does_so_from_the_quick_window_too(ui, session):
    page = ui.write(REQUEST)
    ui.click_detail("Nerys")
    ui.click("Always let it go")
    assert session.destinations.get("Server").let_go == {"nerys"}
    ui.window.quick_draft()
    ui.type("What do you need?", REQUEST)
    assert "Nerys" in body(ui.top)
    ui.click_detail("Nerys")
    assert session.destinations.get("Server").let_go == set()
    assert "Nerys" not in body(ui.top) + body(page)


def test_a_detail_is_let_go_from_the_keyboard(ui):
    page = ui.write(REQUEST)
    text = page.preview.private.text
    text.setFocus()
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Return):
        ui.qtbot.keyClick(text, key)
    ui.settle()
    assert "to write to pat@example.org" in body(page)
    assert "Nerys" not in body(page)


def test_letting_all_go_is_for_one_request_and_hiding_is_for_the_provider(ui, session):
    page = ui.write(REQUEST)
    ui.click("Let all go")
    assert REQUEST in body(page)
    ui.send(None)
    assert "Nerys" not in body(page)
    session.destinations.set_hiding("Server", False)
    ui.until(lambda: "Nerys (a name)" in page.preview.private.summary.text())
    ui.click("Hide them")
    assert "Nerys" not in body(page)
    assert session.destinations.get("Server").hide_details


def test_a_sensitive_subject_and_what_was_left_out_are_named(ui):
    page = ui.write()
    ui.click("Reply")
    pasted = "I start chemo on Monday.\n\nOn 2 Mar 2026, Sam <s@example.org> wrote:\n> The gazebo."
    ui.type("Pasted text", pasted)
    ui.write("wish her well")
    assert "health" in page.preview.private.subjects.text()
    assert "Left out of the pasted message: quoted history." in ui.words()
    assert "gazebo" not in body(page)
    ui.click("Include")
    assert "gazebo" in body(page)
    ui.type("Pasted text", pasted + " And more.")
    assert "gazebo" not in body(page)


def test_deleting_an_entrys_text_takes_the_untrimmed_paste_too(ui, session):
    page = ui.write()
    ui.click("Reply")
    ui.type("Pasted text", "Sunday?\n\nOn 2 Mar 2026, Sam <s@example.org> wrote:\n> The gazebo.")
    ui.send("say yes")
    session.disclosures.erase(1)
    assert session.saved_work.load().material == ""
    ui.until(lambda: page.request.material.value() == "")


def test_a_placeholder_made_up_on_a_website_is_pointed_out(ui, session):
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    ui.model()
    page = ui.write(REQUEST)
    ui.choose("Writer", "Clipboard")
    ui.send(None)
    ui.type("Draft", "ring [PHONE_4]\n")
    assert "meant by [PHONE_4]" in page.draft.strays.text()
    ui.type("Draft", "ring me")
    assert not page.draft.strays.isVisible()


def test_markup_beside_a_detail_stays_text(ui):
    page = ui.write("tell Nerys <b>x</b><!-- y --> <a href='#0'>z</a> a\u200bb")
    shown = page.preview.private.text.toPlainText()
    assert "<b>x</b><!-- y --> <a href='#0'>z</a> a⟨U+200B⟩b" in shown


def test_the_quick_window_waits_for_a_websites_answer(ui, session):
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    ui.window.quick_draft()
    ui.type("What do you need?", REQUEST)
    ui.choose("Writer", "Clipboard")
    ui.click(ui.top.preview.send.accessibleName())
    ui.top.close()
    ui.window.quick_draft()
    ui.type("Draft", "[NAME_1], hello\n")
    assert ui.top.draft.text.value() == "Nerys, hello\n"
    assert [entry.id for entry in session.disclosures.recent_drafts()] == [1]
