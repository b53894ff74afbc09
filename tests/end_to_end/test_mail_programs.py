"""From a typed note to the sent message, in the real programs: shortcut, approve, Send."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from aum_app.bridge.address import address_of
from aum_app.widgets.theme import LIGHT
from aum_app.window.calls.key_guard import QUIET_MS
from tests.support import mail_programs
from tests.support.mail_programs import PATIENCE, SHORTCUT, MailPage
from tests.support.people import PASSPHRASE

NOTE = "say yes, by the end of May"
QUESTION = "Could you make twelve side plates by June?"
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@pytest.fixture
def harriet(voiced, server):
    """She gets the formal voice, and the writer answers with her hidden name."""
    voiced.settings.change(first_run_done=True)
    server.chunks = ["Dear Ms [SURNAME_1],\n\n", "Yes: <b>by</b> the end of May.\n\nKind regards,"]
    person = voiced.people.get("Harriet")
    return f"{person.name} <{person.addresses[0]}>"


DRAFT = "Dear Ms Quillfeather,\n\nYes: <b>by</b> the end of May.\n\nKind regards,\nInes"


def connect(aum, desktop, name):
    def state():
        return next(
            s["state"] for s in json.loads(aum("connect", "--json").stdout) if s["program"] == name
        )

    aum("connect", name)
    assert state() == "waiting"
    return lambda: desktop.until(lambda: state() == "working")


def unlock(desktop):
    desktop.wait_for("AUM")
    desktop.type(PASSPHRASE)
    desktop.press("Return")


def approve(desktop, server):
    """One press, once the wide button has lit up."""
    desktop.wait_for("Approve a draft")
    desktop.until(lambda: desktop.shows_bar(LIGHT.accent, 500))
    time.sleep(QUIET_MS / 1000)
    assert server.received == []
    desktop.press("ctrl+Return")
    assert server.posted.wait(PATIENCE)


def check_log(session, server, caller):
    (entry,) = session.disclosures.entries()
    assert server.bodies == [entry.body.encode()]
    assert (entry.origin, entry.caller, entry.audience) == ("extension", caller, "Formal")
    assert (entry.request, entry.material, entry.draft) == (NOTE, QUESTION, DRAFT)
    assert "Quillfeather" not in entry.body


def test_chromium_opens_a_closed_aum_and_gets_the_draft(
    desktop, need, aum, voiced, server, harriet, access
):
    need(shutil.which("chromium"), "Chromium")
    until_it_works = connect(aum, desktop, "chromium")
    rest = f"<div class=signature>Ines Varga</div>Harriet wrote:<blockquote>{QUESTION}</blockquote>"
    lock = address_of(access.home).lock
    with MailPage() as page, desktop.program(*mail_programs.chromium(page.url), **QUIET):
        until_it_works()
        page.come_forward(desktop)
        page.run(f"compose('div', {json.dumps('<div>|<br></div>' + rest)}, {json.dumps(harriet)})")
        desktop.type(NOTE)
        desktop.press(SHORTCUT)
        try:
            unlock(desktop)
            approve(desktop, server)
            desktop.wait_for("Mail page")
            desktop.until(lambda: "Dear" in page.run("text()"))
        finally:
            # The host started it, and the lock file says which process it is.
            os.kill(int(lock.read_text().split()[0]), signal.SIGKILL)
        assert page.sent.empty()
        assert page.run("box.innerHTML").endswith(rest.replace("signature", '"signature"'))
        desktop.press("ctrl+Return")
        sent = page.sent.get(timeout=PATIENCE)
    lines = [*DRAFT.splitlines(), "Ines Varga", "Harriet wrote:", QUESTION]
    assert list(filter(None, sent.splitlines())) == list(filter(None, lines))
    check_log(voiced, server, "Chromium (127.0.0.1)")


@pytest.mark.parametrize("html", [True, False], ids=["html", "plain"])
def test_thunderbird_gets_the_draft_for_a_reply(desktop, need, aum, voiced, server, harriet, html):
    need(shutil.which("thunderbird"), "Thunderbird")
    received = Path.home() / "received.eml"
    headers = f"From: {harriet}\nTo: ines@example.org\nDate: Mon, 2 Mar 2026 09:14:00 +0000\n"
    received.write_text(f"{headers}Subject: Plates\n\n{QUESTION}\n")
    with mail_programs.outgoing_mail() as (port, outbox), desktop.aum():
        unlock(desktop)
        settings = {"mail.smtpserver.smtp1.port": port, "mail.identity.id1.compose_html": html}
        profile = mail_programs.make_profile(Path.home(), "thunderbird", **settings)
        until_it_works = connect(aum, desktop, "thunderbird")
        with desktop.program(
            *mail_programs.gecko("thunderbird", profile, "-file", received), **QUIET
        ):
            until_it_works()
            desktop.wait_for("Plates")
            desktop.press("ctrl+r")
            desktop.wait_for("Write: Re: Plates")
            # The quote comes in after the window does, and moves the cursor.
            time.sleep(2)
            desktop.type(NOTE)
            desktop.press(SHORTCUT)
            approve(desktop, server)
            desktop.wait_for("Write: Re: Plates")
            time.sleep(1)
            assert outbox.empty()
            desktop.press("ctrl+Return")
            sent = outbox.get(timeout=PATIENCE)
    text = sent.get_body(["plain"]).get_content().replace("\r\n", "\n")
    draft, _, rest = text.partition("Ines Varga")
    assert draft.strip(" -\n") == DRAFT
    assert rest.split("\n")[1] == "Fernhollow Ceramics"
    assert f"Harriet Quillfeather wrote:\n> {QUESTION}" in rest
    check_log(voiced, server, "Thunderbird")
