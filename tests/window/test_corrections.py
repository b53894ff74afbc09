"""On the Write page: highlights in the draft, a proposed rule, and the offer to keep a message."""

import pytest
from PySide6.QtWidgets import QApplication

from aum_core.domain.destinations import Destination, Kind
from tests.support.voices import fill_voices
from tests.window.test_finish import walk

ASK = "tell Harriet Quillfeather that the tiles are ready on Friday"
LETTER = "Dear Ms Quillfeather,\n\nI am pleased to say that the tiles are ready on Friday."
OFFER = "Keep your version in your library"


@pytest.fixture
def voices(session, server, tmp_path):
    fill_voices(session, tmp_path)
    server.chunks = [LETTER]


@pytest.fixture
def clipboard(session):
    session.destinations.add(Destination("Website", Kind.CLIPBOARD))
    session.settings.change(destination="Website")


def copy(ui, page):
    page.draft.copy.click()
    ui.settle()


def edit_and_copy(ui, page, old="Kind regards,", new="Best,"):
    ui.type("Draft", page.draft.text.value().replace(old, new))
    copy(ui, page)


def paste_over(ui, page, text):
    QApplication.clipboard().setText(text)
    page.draft.text.selectAll()
    page.draft.text.paste()
    ui.settle()


def marked(page):
    marks = page.draft.text.extraSelections()
    return [
        (mark.cursor.selectedText(), mark.format.background().color().alpha() > 50)
        for mark in marks
    ]


def test_a_second_correction_proposes_a_rule_that_one_press_puts_on_the_card(
    voices, ui, session, server
):
    page = ui.send(ASK)
    edit_and_copy(ui, page)
    assert not page.draft.proposal.isVisible()
    ui.send(None)
    edit_and_copy(ui, page)
    assert "in 2 drafts for" in page.draft.proposal.text()
    assert "Sign off with “Best,”." in page.draft.proposal.text()
    assert not page.draft.remarks.isVisible(), ui.words(page.draft.remarks)
    walk(ui, ["rule-proposed"])
    ui.click("Add rule")
    assert page.draft.proposal.text().startswith("Added to your")
    assert not page.draft.remarks.isVisible()
    walk(ui, ["rule-added"])
    ui.send(None)
    assert "Sign off with “Best,”." in server.bodies[-1].decode()
    assert "Best,\nInes" in page.draft.text.value()
    assert not page.draft.proposal.isVisible()


def test_a_proposal_waits_until_it_is_answered_and_one_press_declines_it(voices, ui, session):
    for request in (ASK, None):
        page = ui.send(request)
        edit_and_copy(ui, page)
    ui.send(None)
    assert not page.draft.question.isVisible()
    ui.click("No thanks")
    for _ in range(2):
        edit_and_copy(ui, ui.send(None))
        assert not page.draft.proposal.isVisible()
    assert not any(card.rules for card in session.cards.all())


def test_only_an_edited_and_copied_message_is_offered_to_the_library(voices, ui, session):
    page, count = ui.send(ASK), session.library.count()
    ui.click("Copy")
    assert OFFER not in ui.words()
    edit_and_copy(ui, page, "I am pleased to say that the", "Good news: the")
    assert OFFER in ui.words()
    assert session.library.count() == count
    ui.click("Keep it")
    assert "Kept in your library." in ui.words()
    assert "Good news" in session.library.page(person="Harriet")[0].text


def test_a_websites_answer_is_offered_only_once_it_is_edited(voices, clipboard, ui, session):
    page = ui.send(ASK)
    for answer in (LETTER, "Dear Ms Quillfeather,\n\nYou may collect the tiles on Friday."):
        paste_over(ui, page, answer)
        copy(ui, page)
        assert OFFER not in ui.words()
    page.draft.text.find("may")
    ui.qtbot.keyClicks(page.draft.text, "can")
    copy(ui, page)
    walk(ui, ["keep-offered"])
    ui.click("Keep it")
    assert "You can collect" in session.library.page(person="Harriet")[0].text


def test_remarks_are_highlighted_where_they_stand(voices, ui, server):
    server.chunks = ["Hi Harriet,\n\n🎉 The tiles are ready on Monday."]
    page = ui.send(ASK)
    assert marked(page) == [("Monday", True), ("Hi Harriet,", False), ("🎉", False)]
    walk(ui, ["remarks"])
    ui.click("Next remark")
    assert "'Friday' is in your request, but not in the draft." in ui.words()
    ui.click("Next remark")
    assert ("Hi Harriet,", True) in marked(page)
    ui.click("Use that greeting")
    assert [text for text, _ in marked(page)] == ["Monday", "🎉"]
    ui.type("Draft", f"{LETTER}\n\nKind regards,")
    assert marked(page) == []
