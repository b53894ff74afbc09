"""A walk through every page, dialog and state of the window.

The finish tests check each stop. With AUM_SCREENSHOTS set to a folder they also save it there.
"""

import json

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog

from aum_app.connections import record
from aum_app.connections.programs import programs
from aum_core.domain.destinations import Kind
from tests.support.mailbox import write_mailbox
from tests.support.people import PASSPHRASE, REQUEST, TERSE
from tests.support.servers import HANG, json_reply, stream
from tests.support.voices import CASUAL, EVERYDAY

PRIVATE_MAIL = """I start chemo on Monday, and Dr Okonjo says not to drive. Could you take me?

Imogen

On Mon, 2 Mar 2026 at 09:14, Sam <sam@example.org> wrote:
> How did it go?"""

LONG_DRAFT = """Dear Priya,

Thank you for your patience with the survey. I need three more days to finish it, as two of the \
sites were closed last week and I could not get in to measure them.

Would Thursday be all right?

Best wishes,"""


def newcomer(ui):
    """Yields the name of each stop, from the welcome screen through the empty pages."""
    yield "welcome"
    yield from _dialog(ui, "Restore a backup")
    for box in ("Choose a passphrase", "Type it again"):
        ui.type(box, PASSPHRASE)
    ui.click("Create my vault")
    yield "recovery-code"
    ui.click("I have put it somewhere safe")
    ui.click("Continue")
    ui.type("Your name", "Noor")
    yield "first-run-name"
    ui.click("Next")
    ui.type("Your message", TERSE[1])
    yield "first-run-situation"
    for _ in range(3):
        ui.click("Next")
    ui.click("A few words")
    yield "first-run-voice"
    ui.click("Next")
    yield "first-run-writer"
    ui.click("Start writing")
    yield "write-empty"
    ui.voices()
    yield "voices-empty"
    ui.library()
    yield "library-empty"
    ui.model("core_values")
    yield "model-empty"
    page = ui.disclosures()
    yield "log-empty"
    ui.tab(page, page.exposure)
    yield "exposure-empty"
    ui.click("Lock")
    ui.unlock("wrong")
    yield "locked"
    yield from _dialog(ui, "I forgot my passphrase")
    next(a for a in ui.window.findChildren(QAction) if "Diagnostic" in a.text()).trigger()
    ui.settle()
    yield from _dismiss(ui, "diagnostic-log")


def regular(ui, server, folder):
    """The same for the example person, with a writer."""
    yield from _writing(ui, server)
    page = ui.model()
    yield "model-samples"
    ui.click("Add a sample")
    ui.type("Your own words", "can't. seeing my probation officer.")
    yield from _dismiss(ui, "Add a sample")
    ui.type("Sample 1", "femi. in hospital. don't tell anyone.")
    yield "model-sample-kept-home"
    ui.choose("Sharing rule for Sample 1", "Can go anywhere")
    yield "model-sample-sensitive"
    yield from _dialog(ui, "Export…")
    ui.type("How I say hello", "I say hi.", ui.model("greetings").cards["greetings"])
    yield "model-fields"
    for action in ("Earlier answers…", "Forget everywhere…"):
        ui.menu(page.cards["greetings"].more, action)
        yield from _dismiss(ui, action)
    ui.click("Learn from my writing…")
    yield "learn"
    ui.click("Look on this computer")
    yield "learn-here"
    ui.click("Connect a mailbox…")
    ui.type("Email address", "ines@gmail.com")
    yield from _dismiss(ui, "connect-mailbox")
    ui.click("Choose files…")
    ui.pick(write_mailbox(folder / "mail"))
    yield "learn-who"
    ui.click("Continue")
    yield "learn-fields"
    ui.click("Discard this import")
    yield "learn-discarded"
    ui.click("Choose files…")
    ui.pick(write_prompts(folder / "conversations.json"))
    ui.top._scroll.verticalScrollBar().setValue(10_000)
    yield from _dismiss(ui, "learn-samples")
    page = ui.disclosures()
    ui.choose("Period", "Choose dates")
    yield "log"
    ui.tab(page, page.exposure)
    yield "exposure"
    yield from _dialog(ui, "Limits…")
    yield from _settings(ui)


def with_voices(ui, mailbox):
    """The same for an import, and for the voices that it finds."""
    ui.voices()
    ui.click("Learn from my writing…")
    ui.click("Choose files…")
    ui.pick(mailbox)
    yield "review"
    for button in ("Rename…", "Merge…", "Move a person…"):
        yield from _dialog(ui, button)
    ui.click("Open card…")
    yield "card"
    ui.click("Show the original")
    ui.click("Swap for another")
    yield "card-original"
    ui.top.tabs.setCurrentIndex(1)
    yield from _dismiss(ui, "card-habits")
    ui.click("Decide later")
    yield "voices-to-review"
    ui.click("Accept all")
    ui.write("tell Tom that the plates are ready on Friday")
    yield "write-which-person"
    ui.choose("Who it is for", "Choose a person…")
    yield from _dismiss(ui, "write-choose-person")
    ui.send("tell Harriet that the plates are ready on Friday")
    yield "write-voice"
    tab = ui.voices()
    yield "voices"
    for button in ("Greeting and sign-off…", "Move…", "Forget…", "Samples and writer…"):
        yield from _dialog(ui, button)
    ui.menu(tab.pane.more, "Forget its card everywhere…")
    yield from _dismiss(ui, "forget-card")
    ui.type("Find a person", "to")
    yield "voices-search"
    ui.click("Messages")
    yield "library-person"
    ui.click("Show all")
    yield "library"
    yield from _dialog(ui, "Delete…", "delete-message")
    ui.menu(ui.voices(tab.list.rows[0].title).pane.more, "Remove…")
    ui.click("Remove")
    ui.voices("No voice yet")
    yield "voices-unsorted"


def with_calls(ui, bridge, server, home):
    """The same for other programs that call, and for connecting them."""
    for folder in (".thunderbird", ".cursor", ".mozilla/firefox"):
        (home / folder).mkdir(parents=True)
    ui.connections()
    yield "connections"
    for name in ("Firefox", "Cursor"):
        ui.click(f"Connect {name}")
    record.note_start(programs()["cursor"])
    ui.click("Show programs that were not found")
    ui.click("Connect Google Chrome")
    yield "connections-all"
    yield from _dialog(ui, "Show the entry…")
    harriet = "Harriet Quillfeather"
    box = {"site": "mail.example.org", "person": harriet, "material": "Are the plates ready?"}
    bridge.call(request="", **box)
    yield "call-no-note"
    ui.click("Yes")
    ui.click("Show me the draft here first")
    yield "call-draft"
    server.chunks = [LONG_DRAFT]
    ui.approve()
    yield "call-review"
    ui.click("Put it in the box")
    bridge.call("voice", "Example Chat", "say that the plates are ready", person=harriet)
    yield "call-assistant"
    ui.click("Exact text")
    yield "call-assistant-parts"
    ui.approve()
    ui.connections()
    yield from _dialog(ui, "Set one apart…")
    ui.disclosures()
    yield "log-calls"
    ui.model()
    ui.click("Add a sample")
    ui.type("Your own words", "back at ten. sorry")
    ui.window.lock()
    caller = bridge.call()
    yield "call-locked"
    caller.leave()
    ui.unlock()
    yield "interrupted"
    yield from _dialog(ui, "Show it", "interrupted-text")


def write_prompts(path):
    """A Claude export. What was typed to a chatbot makes no card, and may give samples."""
    chat = [{"sender": "human", "text": text} for text in (*CASUAL, *EVERYDAY)]
    path.write_text(json.dumps([{"uuid": "1", "name": "Chat", "chat_messages": chat}]))
    return path


def _writing(ui, server):
    ui.write(REQUEST)
    yield "write"
    yield from _dialog(ui, "Add more")
    first = ui.write().preview.items.rows[0].item.label
    yield from _dialog(ui, f"Edit {first}", "edit-sample")
    server.reply = stream(Kind.OPENAI, ["priya. need three"], None)
    server.reply.parts.append(HANG)
    page = ui.send(None, wait=False)
    ui.until(page.draft.text.value)
    yield "write-streaming"
    ui.click("Stop")
    server.reply = json_reply(429, {"error": {"message": "Rate limit reached."}})
    ui.send(None)
    yield "write-error"
    ui.click("Exact text")
    yield "write-exact"
    ui.click("Show the raw body")
    yield "write-raw"
    ui.click("Exact text")
    server.reply, server.chunks = (
        None,
        ["Dear Sam, I hope this finds you well. Sunday at 3 is fine."],
    )
    ui.click("Reply")
    ui.type("Pasted text", "Are you free on Sunday? Ring me on 07700 900123.")
    ui.write("")
    yield "write-short-answers"
    ui.click("Yes")
    ui.send(None)
    yield "write-answered"
    ui.click("Shorter")
    yield "write-reply"
    server.chunks = ["Here's a draft:\n\nSubject: Sunday\n\nsam. sunday is fine."]
    ui.send(None)
    ui.click("Changes")
    yield "write-changes"
    yield from _dialog(ui, "Whole reply")
    yield from _dialog(ui, "Recent")
    ui.type("Pasted text", PRIVATE_MAIL)
    ui.write("tell Imogen that I can drive her to 14 Larkhill Terrace")
    ui.click_detail("Imogen")
    yield "write-details"
    ui.window.launch("quick")
    ui.type("What do you need?", REQUEST, ui.top)
    yield "quick"
    server.chunks = [LONG_DRAFT]
    ui.click("Reply")
    ui.type("Pasted text", PRIVATE_MAIL)
    yield "quick-reply"
    ui.approve()
    yield "quick-draft"
    ui.click("Shorter")
    yield "quick-change"
    ui.top.close()


def _settings(ui):
    ui.settings()
    yield "writers"
    yield from _dialog(ui, "Connect…")
    ui.settings("drafting")
    ui.click("Advanced")
    yield "drafting"
    ui.click("Try it…")
    ui.choose("Writer", "Server")
    yield "trial"
    ui.click("Send these 3 requests to Server")
    yield "trial-pick"
    ui.click("This one")
    yield from _dismiss(ui, "trial-result")
    ui.settings("privacy")
    yield "privacy"
    ui.settings("vault")
    yield "vault"
    for button in ("Change passphrase…", "Change key…", "Delete…"):
        yield from _dialog(ui, button)


def _dialog(ui, button, name=""):
    ui.click(button)
    yield from _dismiss(ui, name or button)


def _dismiss(ui, name):
    assert isinstance(ui.top, QDialog)
    yield "-".join(name.lower().rstrip("…").split())
    ui.top.reject()
    ui.settle()
