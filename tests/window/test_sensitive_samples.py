import json

from aum_app.window.learn.proposals import OfferCard
from aum_core.domain.learning import SampleOffer
from aum_core.domain.profile import Sharing
from aum_core.domain.tasks import TaskType
from tests.support.people import REQUEST

PROBATION = "can't. seeing my probation officer."
TOLD = "seems to mention legal trouble, so it stays on this device"


def rule_of(session, text):
    return next(s.sharing for s in session.profile.load().samples if s.text == text)


def test_the_sample_dialog_says_so_while_it_is_true(ui, session):
    ui.model()
    ui.click("Add a sample")
    for text, told in ((PROBATION, True), ("can't. busy.", False), (PROBATION, True)):
        ui.type("Your own words", text)
        assert (TOLD in ui.words()) is told
    ui.click("Add")
    assert rule_of(session, PROBATION) is Sharing.LOCAL
    assert TOLD in ui.words()


def test_first_run_says_so(session, driver):
    driver.unlock()
    driver.click("Next")
    driver.type("Your message", PROBATION)
    assert TOLD in driver.words()
    driver.click("Next")
    assert rule_of(session, PROBATION) is Sharing.LOCAL


def test_keeping_a_draft_says_so(ui, session):
    page = ui.send()
    ui.type(page.draft.text.accessibleName(), PROBATION)
    ui.menu(page.draft.more, "Keep my edited version as a sample…")
    assert TOLD in ui.words()
    ui.click("Keep")
    assert rule_of(session, PROBATION) is Sharing.LOCAL


def test_rewording_a_sample_for_good_says_so(ui, session):
    ui.write(REQUEST)
    ui.click("Edit Sample 1")
    ui.type("Sample 1", PROBATION)
    assert TOLD not in ui.words()
    ui.click("Also change it in my model")
    assert TOLD in ui.words()
    ui.click("Use this wording")
    assert rule_of(session, PROBATION) is Sharing.LOCAL


def test_an_edited_offer_says_so(ui, session):
    offer = SampleOffer(TaskType.COMMUNICATION, "say no", "can't. busy.", ())
    card = OfferCard(offer, session.learning, ui.window.workspace.jobs)
    card.setParent(ui.window)
    card.show()
    ui.type("The sample", PROBATION, card)
    assert TOLD in ui.words(card)
    ui.click("Accept", card)
    assert rule_of(session, PROBATION) is Sharing.LOCAL


def test_an_import_says_so_beforehand(ui, session, tmp_path):
    sample = {"task": "communication", "request": "say no", "text": PROBATION}
    (tmp_path / "model.json").write_text(json.dumps({"samples": [sample]}))
    ui.model()
    ui.click("Import…")
    ui.pick(tmp_path / "model.json")
    assert TOLD in ui.top.changes.value()
    ui.click("Make these changes")
    assert rule_of(session, PROBATION) is Sharing.LOCAL


def test_an_older_sample_is_marked_and_keeps_its_rule_until_the_user_acts(ui, session):
    number = session.profile.add_sample(TaskType.CREATIVE, "say no", PROBATION, Sharing.ANYWHERE)
    card = ui.model(f"sample:{number}").cards[f"sample:{number}"]
    assert "This sample seems to mention legal trouble." in ui.words(card)
    assert rule_of(session, PROBATION) is Sharing.ANYWHERE
    ui.click("Keep it on this device", card)
    assert rule_of(session, PROBATION) is Sharing.LOCAL


def test_a_rule_changed_by_a_sentence_that_has_gone_again_is_still_explained(ui, session):
    card = ui.model("sample:1").cards["sample:1"]
    ui.type("Sample 1", PROBATION, card)
    assert TOLD in ui.words(card)
    ui.type("Sample 1", "can't. busy.", card)
    assert "when it seemed to mention legal trouble" in ui.words(card)
    ui.click("Let it go anywhere", card)
    assert rule_of(session, "can't. busy.") is Sharing.ANYWHERE
    assert "legal trouble" not in ui.words(card)
