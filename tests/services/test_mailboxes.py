"""Sent mail from a real IMAP server, and from the mail programs on this computer."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from aum_core.domain.errors import Cancelled, InvalidInput, MailboxError
from aum_core.domain.mailboxes import Mailbox
from aum_core.domain.work import Cancellation
from aum_core.services import learning
from aum_core.sources import imap as imap_module
from aum_core.sources import limits
from tests.support.dovecot import PASSWORD, dropping_after, free_port
from tests.support.voices import ME, write_voices

ALL = 20


@pytest.fixture
def imap(imap, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FETCHED_AT_ONCE", 5)
    imap.add(write_voices(tmp_path / "first.mbox", 2))
    return imap


def dates(session):
    return sorted(message.sent_at for message in session.library.page())


def test_all_is_fetched_once_and_nothing_changes_on_the_server(session, imap, tmp_path):
    mailboxes, before = session.mailboxes, imap.flags()
    assert [(a.name, a.count) for a in mailboxes.senders(imap.mailbox, PASSWORD)] == [(ME, ALL)]
    assert not mailboxes.save(imap.mailbox).has_password
    assert mailboxes.fetch(ME, PASSWORD).kept.added == ALL
    assert (imap.flags(), len(session.people.all())) == (before, 9)
    assert not mailboxes.fetch(ME, PASSWORD).tally.used
    imap.add(write_voices(tmp_path / "later.mbox", 1, first_number=100))
    later = mailboxes.fetch(ME, PASSWORD)
    assert (later.kept.added, later.kept.known) == (11, 0)
    session.library.undo(later.kept.mark)
    assert mailboxes.fetch(ME, PASSWORD).kept.added == 11
    assert "wörd" not in str(session._database.query("SELECT * FROM mailboxes"))


@pytest.mark.parametrize("ending", ["stop", "drop"])
def test_the_newest_are_kept_when_it_ends_early_and_the_rest_come_later(session, imap, ending):
    mailboxes, stop = session.mailboxes, Cancellation()
    if ending == "stop":
        mailboxes.save(imap.mailbox, PASSWORD)
        with pytest.raises(Cancelled):
            mailboxes.fetch(ME, on_progress=lambda _: stop.cancel(), cancellation=stop)
    else:
        with dropping_after(9_000, imap.port) as port:
            mailboxes.save(replace(imap.mailbox, server=f"127.0.0.1:{port}"), PASSWORD)
            (problem,) = mailboxes.fetch(ME).tally.problems
        assert "was dropped" in problem
        session._database.query("UPDATE mailboxes SET server = ?", (imap.mailbox.server,))
    first = dates(session)
    assert 0 < len(first) < ALL
    rest = mailboxes.fetch(ME).kept
    assert (rest.added, rest.known) == (ALL - len(first), 0)
    assert dates(session)[-len(first) :] == first
    assert not session.library.needs_sorting()


def test_a_folder_that_was_renumbered_is_fetched_again_without_repeats(session, imap):
    session.mailboxes.save(imap.mailbox, PASSWORD)
    session.mailboxes.fetch(ME)
    session._database.query("UPDATE fetched SET validity = validity - 1")
    again = session.mailboxes.fetch(ME).kept
    assert (again.added, again.known) == (0, ALL)


def test_others_mail_in_the_folder_is_left_and_a_large_attachment_loses_no_text(
    session, imap, tmp_path
):
    parts = "--cut\n\nPhotos of the kiln.\n--cut\nContent-Type: image/png\n\n" + "AAAA\n" * 80_000
    kind = "Content-Type: multipart/mixed; boundary=cut"
    (more := tmp_path / "more").write_text(
        f"From x \nFrom: bo@example.net\nTo: {ME}\n\nNot hers.\n"
        f"From x \nFrom: {ME}\nTo: bo@example.net\n{kind}\n\n{parts}--cut--\n"
    )
    imap.add(more)
    session.mailboxes.save(imap.mailbox, PASSWORD)
    assert session.mailboxes.fetch(ME).tally.skipped == {"written by someone else": 1}
    assert [message.text for message in session.library.page("Photos kiln")] == [
        "Photos of the kiln."
    ]


def test_each_failure_names_its_cause(session, imap, monkeypatch):
    def cause(password=PASSWORD, **changes):
        with pytest.raises(MailboxError) as failure:
            session.mailboxes.senders(replace(imap.mailbox, **changes), password)
        return str(failure.value)

    assert "refused the address or the password" in cause("wrong")
    assert "refused the address or the password" in cause("wröng")
    assert "refused the connection" in cause(server=f"127.0.0.1:{free_port()}")
    assert "offers no TLS" in cause(server=f"127.0.0.1:{imap.plain_port}")
    assert "Hostname mismatch" in cause(server=f"localhost:{imap.port}")
    monkeypatch.setattr(imap_module, "STARTTLS_PORTS", [imap.plain_port])
    upgraded = replace(imap.mailbox, server=f"127.0.0.1:{imap.plain_port}")
    assert session.mailboxes.senders(upgraded, PASSWORD)[0].name == ME
    monkeypatch.delenv("SSL_CERT_FILE")
    for server in (imap.mailbox.server, upgraded.server):
        assert "is not trusted" in cause(server=server)
    assert (imap.root / "log").read_text().count("Login: user") == 1


@pytest.mark.parametrize(
    ("mailbox", "words"),
    [
        (Mailbox("ines@Hotmail.com"), "only OAuth.*pst"),
        (Mailbox(ME, "outlook.office365.com:993"), "only OAuth"),
        (Mailbox(ME), "Name the IMAP server"),
        (Mailbox(ME, "127.0.0.1:99999"), "a name such as"),
        (Mailbox("a\r\nb LOGOUT", "127.0.0.1"), "one line"),
    ],
)
def test_an_account_that_cannot_work_is_refused_before_any_connection(session, mailbox, words):
    with pytest.raises(InvalidInput, match=words):
        session.mailboxes.save(mailbox)


def test_a_known_provider_needs_no_server_and_a_kept_password_goes_to_no_other(session):
    assert session.mailboxes.save(Mailbox("ines@gmail.com"), "secret").server == "imap.gmail.com"
    assert not session.mailboxes.save(Mailbox("ines@gmail.com", "127.0.0.1")).has_password


def test_the_commands(aum, session, imap):
    add = ("mailbox", "add", ME, "--server", imap.mailbox.server)
    assert "refused the address" in aum(*add, stdin="wrong\n", code=1).stderr
    aum(*add, "--keep-password", stdin=PASSWORD + "\n")
    assert "Kept 20 new messages" in aum("mailbox", "fetch", ME, "--accept").stderr
    listed = aum("mailbox", "list", "--json").stdout
    assert (json.loads(listed)[0]["has_password"], "pass\\" in listed) == (True, False)
    aum("mailbox", "remove", ME)
    assert (session.mailboxes.all(), session.library.count()) == ([], ALL)


def test_sent_folders_are_found_and_no_others():
    sent = [
        ".thunderbird/x.default/ImapMail/imap.example.org/[Gmail].sbd/Sent Mail",
        ".thunderbird/x.default/Mail/Local Folders/Sent-1",
        "Library/Mail/V10/ABC/Sent Messages.mbox/DEF/Data/Messages/1.emlx",
    ]
    others = [
        f"{sent[1]}.msf",
        sent[1].replace("Sent-1", "Inbox"),
        "Library/Mail/V10/ABC/INBOX.mbox/x",
    ]
    for name in sent + others:
        (Path.home() / name).parent.mkdir(parents=True, exist_ok=True)
        (Path.home() / name).write_text("mail")
    (Path.home() / sent[1]).with_name("Sent").touch()
    found = learning.sent_mail_on_this_computer().folders
    assert [(each.program, each.path.name) for each in found] == [
        ("Thunderbird", "Sent Mail"),
        ("Thunderbird", "Sent-1"),
        ("Apple Mail", "Sent Messages.mbox"),
    ]
