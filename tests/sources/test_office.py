"""Word documents, and Outlook's messages and data files."""

import random
from datetime import UTC, datetime

import pytest

from aum_core.domain.writing import Correspondent
from aum_core.sources import limits
from aum_core.sources.mail.outlook import Tag
from aum_core.sources.records import Skip
from tests.sources.office import compound_file, outlook_message, run, word
from tests.sources.samples import ME

NOON = datetime(2025, 3, 3, 12, tzinfo=UTC)
SENT = {
    Tag.CLASS: "IPM.Note",
    Tag.SENDER_NAME: "Ana Ruiz",
    Tag.SENDER_ADDRESS: "/O=FIRM/OU=EXCHANGE/CN=ANA",
    Tag.SENDER_SMTP_ADDRESS: ME,
    Tag.SENT_AT: NOON,
    Tag.TEXT: "Größe 38 is fine.\r\n\r\n-----Original Message-----\r\nFrom: Bo\r\n\r\nWhich size?",
}
BO = {Tag.NAME: "Bo Lind", Tag.SMTP_ADDRESS: "bo@example.net", Tag.RECIPIENT_TYPE: 1}
COPIED = {Tag.NAME: "Cy Oak", Tag.SMTP_ADDRESS: "cy@example.net", Tag.RECIPIENT_TYPE: 2}
WITHOUT_TEXT = {tag: value for tag, value in SENT.items() if tag != Tag.TEXT}


def test_an_outlook_message_gives_own_words_with_their_reader_and_date(whole):
    (own,) = whole(outlook_message(SENT, BO, COPIED), me=[ME])
    assert own.text == "Größe 38 is fine."
    assert own.recipients == (Correspondent("bo@example.net", "Bo Lind"),)
    assert own.sent_at == NOON


def test_an_outlook_page_is_read_in_its_own_code_page(read):
    page = "<p>Привет, до завтра</p><blockquote>Когда?</blockquote>".encode("cp1251")
    message = outlook_message(WITHOUT_TEXT | {Tag.HTML: page, Tag.CODE_PAGE: 1251})
    assert read(message, me=[ME])[0] == ["Привет, до завтра"]


@pytest.mark.parametrize(
    ("properties", "reason"),
    [
        (SENT | {Tag.SENDER_SMTP_ADDRESS: "bo@example.net"}, Skip.SOMEONE_ELSE),
        (SENT | {Tag.FLAGS: 8}, Skip.DRAFT),
        (SENT | {Tag.CLASS: "IPM.Schedule.Meeting.Request"}, Skip.CALENDAR),
        (SENT | {Tag.CLASS: "IPM.Note.SMIME"}, Skip.ENCRYPTED),
        (SENT | {Tag.CLASS: "IPM.Contact"}, Skip.NOTICE),
        (SENT | {Tag.SUBJECT: "Automatic reply: sizes"}, Skip.AUTOMATIC),
        (WITHOUT_TEXT | {Tag.RICH_TEXT: b"LZFu"}, Skip.RICH_TEXT),
    ],
)
def test_what_outlook_holds_besides_the_users_mail_is_counted(read, properties, reason):
    texts, tally = read(outlook_message(properties), me=[ME])
    assert (texts, tally.skipped) == ([], {reason.value: 1})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (outlook_message(SENT)[:700], "damaged Outlook message"),
        (compound_file({"EncryptedPackage": b"secret"}), "one with a password"),
        (b"!BDN" + bytes(3000), "Outlook data file is damaged or incomplete"),
        (word("Dear Bo, thank you.")[:-40], "damaged"),
        (word("<w:r>"), "damaged"),
    ],
    ids=["cut msg", "password", "cut pst", "cut docx", "broken xml"],
)
def test_a_cut_or_encrypted_file_is_named_and_the_next_is_read(read, content, cause):
    texts, tally = read(content, "A note of my own.")
    assert texts == ["A note of my own."]
    assert len(tally.problems) == 1
    assert cause in tally.problems[0]


@pytest.mark.parametrize("sample", [outlook_message(SENT, BO), word("Dear Bo,")], ids=len)
def test_no_changed_byte_makes_a_reader_fail_without_a_word(read, sample):
    chance = random.Random(14)
    for _ in range(150):
        content = bytearray(sample)
        for _ in range(3):
            content[chance.randrange(8, len(content))] = chance.randrange(256)
        texts, tally = read(bytes(content), me=[ME])
        assert texts or tally.problems or tally.skipped


def test_a_word_document_reads_as_it_shows_with_changes_tracked(read):
    changed = (
        f"{run('We open on ')}<w:del><w:r><w:delText>Monday</w:delText></w:r></w:del>"
        f"<w:ins>{run('Tuesday')}</w:ins><w:r><w:t>.</w:t><w:br/><w:t>Do come.</w:t></w:r>"
    )
    assert read(word("Dear Bo,", changed))[0] == ["Dear Bo,\n\nWe open on Tuesday.\nDo come."]


def test_a_word_document_with_speakers_is_read_by_speaker(read):
    talk = word("Anna: Shall we start?", "Peter: Yes, go on.", "Anna: First, the roof.")
    assert read(talk, me=["Peter"])[0] == ["Yes, go on."]


def test_in_a_folder_a_word_document_is_its_authors(read, save):
    save(word("I wrote this one."), "letters/a.docx")
    folder = save(word("The landlord wrote this.", author="Bo Lind"), "letters/b.docx").parent
    assert read(folder, me=["Ana Ruiz"])[0] == ["I wrote this one."]


def test_a_word_document_that_unpacks_past_the_limit_is_refused(read):
    texts, tally = read(word("a" * limits.XML_BYTES))
    assert not texts
    assert "would unpack to more than the limit of 20 MB" in tally.problems[0]


def test_a_word_document_brings_in_no_other_file_and_expands_no_entity(read, save):
    other = save("not for the vault")
    entities = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{other.as_uri()}"><!ENTITY y "again">]>'
    assert read(word("Only this.&x;&y;", prologue=entities))[0] == ["Only this."]
