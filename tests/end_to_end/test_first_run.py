"""From an empty machine to a logged draft: the real window, vault, embedder and a 135M GGUF."""

from aum_core.services import reference
from tests.support.driver import body_in
from tests.support.people import PASSPHRASE, REQUEST, TERSE


def test_from_first_run_to_a_logged_draft(driver, access, tiny_gguf):
    driver.type("Choose a passphrase", PASSPHRASE)
    driver.type("Type it again", PASSPHRASE)
    driver.click("Create my vault")
    code = driver.find("Recovery code").text()
    driver.click("I have put it somewhere safe")
    driver.click("Continue")
    driver.type("Your name", "Noor")
    driver.click("Next")
    for answer in TERSE:
        driver.type("Your message", answer)
        driver.click("Next")
    for spec in reference.fields().values():
        if spec.is_voice:
            driver.click(spec.picks[0].label)
    driver.click("Next")
    driver.click("Connect…")
    driver.choose("Provider", "A GGUF file on this device")
    driver.type("Name", "Tiny")
    driver.type("GGUF file", str(tiny_gguf))
    driver.click("Save")
    driver.click("Start writing")

    page = driver.write(REQUEST)
    assert [row.text.text() for row in page.preview.items.rows][:3] == TERSE
    previewed = body_in(page.preview)
    driver.click("Send to Tiny for a draft")
    draft = page.draft.text.value()
    assert draft

    log = driver.disclosures().log
    log.entry.body.as_raw.click()
    assert log.entry.body.raw.toPlainText() == previewed
    assert draft.splitlines()[0] in log.entry.story.toPlainText()
    driver.click("Lock")
    with access.recover(code, "another passphrase") as session:
        (entry,) = session.disclosures.entries()
        assert (entry.body, entry.draft, entry.outcome) == (previewed, draft, "completed")
        assert {field.origin for field in session.profile.load().filled} == {"picked"}


def test_every_step_can_be_skipped_and_the_page_says_what_is_missing(driver):
    driver.click("Create my vault")
    assert "Choose a passphrase first" in driver.words()
    driver.type("Choose a passphrase", "password")
    assert "Very weak" in driver.words()
    driver.click("Create my vault")
    assert "differ" in driver.words()
    driver.type("Type it again", "password")
    driver.click("Create my vault")
    driver.click("I have put it somewhere safe")
    driver.click("Continue")
    for _ in range(5):
        driver.click("Skip this step")
    driver.click("Start writing")
    assert "You have no writer yet" in driver.words()
    driver.click("Choose one")
    driver.settings().choices._copy.click()
    page = driver.write(REQUEST)
    assert "Your model is empty" in driver.words()
    assert "The clipboard gets your request and nothing about you." in driver.words()
    driver.click("Write one")
    driver.type("Your own words", TERSE[0])
    driver.click("Add")
    assert "your request and 1 sample of your writing" in page.preview.summary.text()


def test_the_example_person_leaves_nothing_behind(driver, access):
    driver.click("Look around with an example person")
    assert "fictional" in driver.words()
    assert len(driver.write(REQUEST).preview.items.rows) == 8
    driver.click("Leave example")
    assert "Drafts that sound like you" in driver.words()
    assert not access.home.exists()
