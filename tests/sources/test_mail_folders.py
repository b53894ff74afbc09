"""Mail as mail programs and list servers keep it, among files that are not writing."""

import gzip

import pytest

from aum_core.domain.work import Cancellation, ignore
from aum_core.sources import authors
from aum_core.sources.records import Skip
from tests.sources.samples import ME, claude, export, mail, mailbox, zipped

BO = "Bo Lind <bo@example.net>"
ARCHIVE = "".join(
    f"From {who} at example.org  Mon Mar  3 09:00:00 2025\nFrom: {who} at example.org ({name})\n"
    f"Date: Mon, 3 Mar 2025 09:00:00 +0000\nSubject: [Choir] Friday\n\n{body}\n\n"
    for who, name, body in [
        ("bo", "Bo Lind", "Who has the keys?"),
        (
            "ana",
            "Ana Ruiz",
            "I have them.\n-------------- next part --------------\n"
            "An HTML attachment was scrubbed...\nURL: <http://example.org/a.html>",
        ),
    ]
)


def emlx(message, flags=0):
    properties = f"<plist><dict><key>flags</key><integer>{flags}</integer></dict></plist>"
    return f'{len(message)}    \n{message}<?xml version="1.0" encoding="UTF-8"?>\n{properties}\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_apple_mail_gives_the_message_without_its_length_or_properties(whole, line_end):
    content = emlx(mail("See you there.", "Date: Mon, 3 Mar 2025 09:00:00 +0000"))
    (own,) = whole(content.replace("\n", line_end), me=[ME])
    assert own.text == "See you there."
    assert (own.recipients[0].address, own.sent_at.year) == ("bo@example.net", 2025)


@pytest.mark.parametrize(("bit", "reason"), [(1, Skip.DELETED), (6, Skip.DRAFT), (24, Skip.SPAM)])
def test_what_apple_mail_has_marked_is_left_out(read, bit, reason):
    texts, tally = read(emlx(mail("Half a thought"), 1 << bit), me=[ME])
    assert (texts, tally.skipped) == ([], {reason.value: 1})


def test_a_maildirs_dotted_folders_are_read_and_its_sent_folder_shows_the_owner(read, save):
    save(mail("First of theirs.", sender=BO), "Maildir/cur/1")
    save(mail("Second of theirs.", sender=BO), "Maildir/new/2")
    save(mail("Half a thought"), "Maildir/.Drafts/cur/3")
    save("3 V1741003200 N4\n1 :3\n", "Maildir/.Sent/dovecot-uidlist")
    save("Sent\nDrafts\n", "Maildir/subscriptions")
    folder = save(mail("Mine, and sent."), "Maildir/.Sent/cur/4").parents[2]
    assert read(folder, me=[ME])[0] == ["Mine, and sent."]
    assert authors([folder], ignore, Cancellation())[0].name == ME


def test_thunderbirds_indexes_filters_and_drafts_are_not_writing(read, save):
    index = save('// <!-- <mdb:mork:z v="1.4"/> -->\n< <(a=c)> (80=subject)>', "Mail/Sent.msf")
    save('version="9"\nlogging="no"\nname="From the bank"\n', "Mail/msgFilterRules.dat")
    save(mailbox(mail("Half a thought")), "Mail/Drafts")
    save(mailbox(mail("Mine, and sent.")), "Mail/Sent")
    assert read(index.parent, me=[ME])[0] == ["Mine, and sent."]
    assert "index or list of filters" in read(index)[1].problems[0]


@pytest.mark.parametrize("content", [ARCHIVE, gzip.compress(ARCHIVE.encode())], ids=["text", "gz"])
def test_a_mailman_archive_is_read_by_author(read, content):
    assert read(content, me=[ME])[0] == ["I have them."]


def test_a_cut_mailman_archive_says_so(read):
    long = ARCHIVE + "".join(f"{number} more words\n" for number in range(30_000))
    assert "damaged" in read(gzip.compress(long.encode())[:-200], me=[ME])[1].problems[0]


def test_uploads_and_readmes_in_an_export_are_not_the_users(read, save):
    uploads = zipped({"contract.txt": "The tenant shall pay."})
    content = zipped(
        {
            "conversations.json": export(claude("my own question")),
            "README.txt": "About your export.",
            "notes/brief.md": "A client wrote this.",
            "Files_1.zip": uploads,
        }
    )
    assert read(content)[0] == ["my own question"]
    assert "uploaded to ChatGPT" in read(save(uploads, "Files_1.zip"))[1].problems[0]


def test_a_folder_of_notes_is_read_without_its_readme(read, save):
    save("How to use this folder.", "notes/README.md")
    assert read(save("I walked to the lake.", "notes/Mr. Baker").parent)[0] == [
        "I walked to the lake."
    ]
