"""My model, Disclosures and Settings."""

import json
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from aum_core.domain.settings import Mode, Selector
from aum_core.services import reference
from tests.support.people import REQUEST, send
from tests.support.servers import json_reply


def field(session, name):
    return next(field for field in session.profile.load().fields if field.key == name)


def test_the_atom_and_the_search_lead_to_every_field(ui):
    page = ui.model()
    ui.qtbot.mouseClick(
        page.atom, Qt.MouseButton.LeftButton, pos=page.atom.place_of("fear_map").toPoint()
    )
    ui.settle()
    assert page.cards["fear_map"].isVisible()
    for index in range(page.sections.count()):
        page.sections.setCurrentRow(index)
        ui.settle()
    assert set(page.cards) >= set(reference.fields())
    ui.type("Search your model", "CHUTNEY")
    assert [key for key, card in page.cards.items() if card.isVisible()] == ["sample:3"]


def test_an_edit_is_saved_at_once_and_its_past_can_be_restored(ui, session):
    original = field(session, "greetings").value
    card = ui.model("greetings").cards["greetings"]
    ui.type("How I say hello", "I say", card)
    ui.qtbot.keyClicks(card.text, " howdy.")
    ui.settle()
    assert field(session, "greetings").value == "I say howdy."
    assert [earlier.value for earlier in session.profile.history("greetings")] == [original]
    ui.choose("Sharing rule for How I say hello", "Never sent")
    ui.choose("Rule for the whole section", "All stay on this device")
    assert (field(session, "greetings").rule, field(session, "sign_offs").rule) == (
        "never",
        "local",
    )
    ui.click("Delete How I say hello")
    ui.click("Delete")
    assert (field(session, "greetings").value, card.text.value()) == ("", "")
    ui.menu(card.more, "Earlier answers…")
    ui.click("Restore")
    assert (card.text.value(), field(session, "greetings").origin) == ("I say howdy.", "restored")


def test_text_past_the_limit_stays_in_the_box_and_out_of_the_vault(ui, session):
    page = ui.model("sample:1")
    ui.type("Sample 1", "x" * 2001, page.cards["sample:1"])
    assert "Not saved" in page.cards["sample:1"].notice.text()
    assert "the limit is 2,000" in page.cards["sample:1"].notice.text()
    ui.type("Sample 2", "x" * 2000, page.cards["sample:2"])
    assert len(page.cards["sample:1"].text.value()) == 2001
    assert [len(s.text) == 2000 for s in session.profile.load().samples[:2]] == [False, True]


def test_forgetting_reaches_the_log_and_the_write_page(ui, session, server):
    words = field(session, "greetings").value
    server.chunks = [f"so: {words}"]
    page = ui.send()
    ui.menu(ui.model("greetings").cards["greetings"].more, "Forget everywhere…")
    ui.click("Forget for good")
    assert "It was sent to localhost, and cannot be recalled" in ui.words()
    ui.click("Close")
    assert page.draft.text.value() == "so: [forgotten]."
    assert page.request.text.value() == REQUEST
    assert words[:30] not in "".join(session.disclosures.as_json())


def test_export_warns_and_import_shows_its_changes_first(ui, session, tmp_path):
    path = tmp_path / "model.json"
    ui.model()
    ui.click("Export…")
    assert "not encrypted" in ui.words()
    ui.click("Choose where…")
    ui.pick(path)
    model = json.loads(path.read_text("utf-8"))
    model["Shell4_Social"]["greetings"] = "I say howdy."
    model["sharing"]["fear_map"] = "anywhere"
    path.write_text(json.dumps(model))
    ui.click("Import…")
    ui.pick(path)
    assert "I say howdy." in ui.top.changes.value()
    assert field(session, "greetings").value != "I say howdy."
    ui.click("Make these changes")
    assert (field(session, "greetings").value, field(session, "fear_map").rule) == (
        "I say howdy.",
        "local",
    )


def test_the_log_is_searched_paged_reached_from_a_field_and_erased(ui, session):
    assert "Nothing has been sent yet" in ui.disclosures().log.empty.text()
    send(session, pinned=("interests",))
    simple = send(session, "what is the capital of Peru?")
    outbound = session.drafting.prepare(replace(ui.write(REQUEST).composition.brief, k=1)).outbound
    with session._database.transaction():
        for _ in range(50):
            session._gate._stores.log.begin(outbound, 1)
    log = ui.disclosures().log
    assert len(log.list.rows) == 50
    ui.click("Show older")
    assert len(log.list.rows) == 52
    ui.type("Search all that was sent or drafted", "peru")
    assert [row.value for row in log.list.rows] == [simple.id]
    assert "Nothing about you was sent" in ui.words()
    ui.menu(ui.model("interests").cards["interests"].more, "Show the requests that carried it")
    assert [row.value for row in log.list.rows] == [1]
    ui.click("Delete text")
    assert "cannot be recalled" in ui.words()
    ui.click("Delete")
    assert session.disclosures.get(1).erased


def test_exposure_and_limits(ui, session):
    entry = send(session)
    page = ui.disclosures()
    tab = ui.tab(page, page.exposure)
    words = sum(
        len(session.profile.load().entries[i.key].text.split()) for i in entry.items if i.request
    )
    assert f"5 of 60 fields and 3 samples ({words} words of your writing)" in ui.words()
    assert all(item.text in tab.story.toPlainText() for item in entry.items)
    assert tab.curve.points == [(entry.time, 5)]
    ui.click("Limits…")
    ui.click("Ever send it at most")
    ui.choose("Voice, field, section or sample", "Sample 1")
    ui.click("Keep from it")
    to = session.destinations.get("Server")
    assert (to.cap, to.denied) == (15, {"sample:1"})


def test_connecting_a_writer(ui, session, server):
    ui.settings()
    ui.click("Connect…")
    ui.choose("Provider", "OpenRouter")
    ui.type("Address", f"{server.url}/v1")
    ui.type("API key", "sk-secret")
    server.listing = json_reply(401, {})
    ui.click("Test")
    assert "did not accept the API key" in ui.words()
    server.listing = None
    ui.click("List")
    ui.top.local.click()
    ui.click("Save")
    added = session.destinations.get("OpenRouter")
    assert (added.model, added.preset, added.local) == ("m", "openrouter", True)
    assert session.destinations.has_key("OpenRouter")
    ui.click("Remove OpenRouter")
    ui.click("Remove")
    assert [to.name for to in session.destinations.all()] == ["Server"]


def test_settings_are_saved_at_once(ui, session):
    tab = ui.settings("drafting")
    assert "λ" not in ui.words()
    ui.click("Advanced")
    tab.k.setValue(5)
    tab.redundancy.setValue(30)
    ui.choose("Selector", "Fish swarm (AFSA)")
    ui.settings("privacy")
    ui.type("Names to watch for", "Priya, Sam")
    ui.choose("Keep the text of the log", "For 30 days")
    ui.click("Delete, now and from now on")
    ui.click("Lock")
    saved = session.settings.load()
    assert (saved.k, saved.redundancy, saved.selector) == (5, 0.3, Selector.AFSA)
    assert (saved.names, saved.retention_days) == (("Priya", "Sam"), 30)


def test_the_blind_test(ui, session, server):
    def answer(received):
        turns = len(json.loads(received.body)["messages"])
        server.chunks = ["with samples" if turns > 2 else "without"]

    server.on_post = answer
    session.settings.change(mode=Mode.PAPER)
    ui.settings("drafting")
    ui.click("Try it…")
    assert server.received == []
    ui.click("Send these 3 requests to Server")
    assert len(list(session.disclosures.entries())) == len(server.bodies) == 3
    assert "My voice" not in ui.words()
    buttons = ui.top.findChildren(type(ui.top.cancel))
    next(b for b in buttons if b.accessibleDescription() == "with samples").click()
    ui.settle()
    assert "You picked “My voice”" in ui.words()
    assert "too early" in ui.words()
    ui.click("Use “My voice” from now on")
    assert session.settings.load().mode is Mode.VOICE


def test_the_menus_reach_every_page_and_are_off_while_locked(ui):
    actions = {action.text().replace("&", ""): action for action in ui.window.findChildren(QAction)}
    for name, control in (
        ("Voices", "Your voices"),
        ("My model", "Sections"),
        ("Disclosures", "Period"),
        ("Connections", "Show the entry…"),
        ("Write", "What do you need?"),
    ):
        actions[name].trigger()
        ui.settle()
        assert ui.find(control).isVisible()
    ui.write(REQUEST)
    for name in ("Select all", "Cut"):
        actions[name].trigger()
    assert ui.find("What do you need?").value() == ""
    ui.click("Settings")
    actions["Lock"].trigger()
    assert (ui.window.workspace, actions["New request"].isEnabled()) == (None, False)


def test_a_page_reads_again_only_when_what_it_shows_has_changed(ui, monkeypatch):
    page, reads = ui.model(), []
    monkeypatch.setattr(page, "refresh", lambda: reads.append(1))
    workspace = ui.window.workspace
    workspace.jobs.write(page, lambda: workspace._session.settings.change(k=3))
    ui.settle()
    assert reads == []
    workspace.jobs.write(page, lambda: workspace._session.profile.set_field("greetings", "None."))
    ui.settle()
    assert reads == [1]
