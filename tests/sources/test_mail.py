import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aum_core.domain.work import Cancellation, ignore
from aum_core.domain.writing import Author
from aum_core.sources import authors, limits, pasted_authors
from aum_core.sources.formats import mbox
from tests.sources.samples import ENVELOPE, ME, mail, mailbox, multipart, pasted


@pytest.mark.parametrize("me", ["ANA@example.org", "\u200eana ruiz"])
def test_only_my_mail_is_kept(read, me):
    texts, tally = read(mailbox(mail("mine"), mail("theirs", sender="bo@example.net")), me=[me])
    assert texts == ["mine"]
    assert tally.skipped == {"written by someone else": 1}


@pytest.mark.parametrize(
    "sender", ["=?utf-8?q?Ru=C3=ADz=2C_Ana?= <a@example.org>", "Ruíz, Ana\n <a@example.org>"]
)
def test_awkward_display_names_match(read, sender):
    assert read(mail("mine", sender=sender), me=["ruíz, ana"])[0] == ["mine"]


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (mail("x", "X-Gmail-Labels: Opened,Spam"), "marked as spam"),
        (mail("x", "X-Gmail-Labels: =?UTF-8?B?0KHQv9Cw0Lw=?="), "marked as spam"),
        (mail("x", "X-Gmail-Labels: Drafts"), "an unsent draft"),
        (mail("x", "Auto-Submitted: auto-replied"), "sent automatically"),
        (mail("x", "Subject: Automatic reply: lunch"), "sent automatically"),
        (mail("x", sender="Ana Ruiz <comments-noreply@example.net>"), "sent automatically"),
        (multipart("alternative", "\nx", "Content-Type: text/calendar\n\nx"), "a calendar message"),
        (multipart("encrypted", "\nx"), "encrypted"),
        (mail("x", "Content-Type: multipart/mixed; boundary=absent"), "damaged"),
        ("\x01\x02 no headers\n", "damaged"),
        (mail("> only a quote"), "without words of your own"),
    ],
)
def test_a_skipped_message_has_a_reason_and_stops_nothing(read, message, reason):
    texts, tally = read(mailbox(mail("before"), message, mail("after")))
    assert (texts, tally.skipped) == (["before", "after"], {reason: 1})


def test_attachments_and_forwards_are_left_shut(read):
    message = multipart(
        "mixed",
        "\nmine",
        "Content-Type: text/plain; name=notes.txt\n\ntheirs",
        "Content-Disposition: attachment\n\ntheirs",
        f"Content-Type: message/rfc822\n\n{mail('theirs')}",
    )
    assert read(message)[0] == ["mine"]


@pytest.mark.parametrize(
    "quote",
    [
        "<div>On 3/3/25 9:00, Bo wrote:</div><blockquote><blockquote>a</blockquote>b</blockquote>",
        '<div class="gmail_signature"><div>Ana Ruiz</div>Surveyor</div>',
        '<hr><div id="divRplyFwdMsg">Bo</div><div>theirs</div>',
    ],
)
def test_html_gives_the_typed_text(read, quote):
    html = f"<style>p{{}}</style><p>Hi&nbsp;<b>Bo</b>,</p><ol><li>a &lt; b<li>c</ol>Ana<br>{quote}"
    assert read(mail(html, "Content-Type: text/html"))[0] == ["Hi Bo,\n\n1. a < b\n2. c\n\nAna"]


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("iso-8859-1", "cp1252", "it’s café"),
        ("iso-8859-1", "utf-8", "it’s café"),
        ("iso-8859-9", "iso-8859-9", "ış"),
        ("no-such-charset", "utf-8", "café"),
        ("us-ascii", "cp1252", "café"),
        ("koi8-r", "koi8-r", "привет"),
        ("iso-2022-jp", "iso-2022-jp", "こんにちは"),
    ],
)
def test_charsets(read, label, encoding, text):
    body = base64.b64encode(text.encode(encoding)).decode()
    headers = f"Content-Type: text/plain; charset={label}", "Content-Transfer-Encoding: base64"
    assert read(mail(body, *headers))[0] == [text]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<a title="a > b" href=x>link</a>', "link"),
        ('<meta charset="cp1251">café', "café"),
        ("<p>a</p>\0", "a"),
        ("<ol><li>a<ul><li>b</ul><li>c</ol>", "1. a\n\n- b\n\n2. c"),
        ("<pre>a\nb</pre><div style='display: none'>c</div></html>d", "a\nb\n\nd"),
        ("é &amp; <b>b</b> " * 2_000, ("é & b " * 2_000).strip()),
    ],
    ids=range(6),
)
def test_awkward_html(read, html, text):
    assert read(mail(html, "Content-Type: text/html"))[0] == [text]


def test_html_nested_past_the_limit_is_skipped_and_not_cut(read):
    deep = mail("start" + "<b>" * limits.HTML_DEPTH + "end", "Content-Type: text/html")
    texts, tally = read(mailbox(deep, mail("after")))
    assert (texts, tally.skipped) == (["after"], {"damaged": 1})


def test_flowed_lines_are_joined(read):
    message = mail("one \nline\n\nAna\n-- \nfooter", "Content-Type: text/plain; format=flowed")
    assert read(message)[0] == ["one line\n\nAna"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_from_in_a_body_does_not_split_a_mailbox(read, ending, encoding):
    content = mailbox(mail("é\n\nFrom here on\nDate: soon\n>From me"), mail("b"))
    texts, _ = read(content.replace("\n", ending).encode(encoding))
    assert texts == ["é\n\nFrom here on\nDate: soon\nFrom me", "b"]


@given(st.lists(st.text("From \n>a", max_size=700), min_size=1, max_size=5), st.integers(1, 900))
def test_splitting_does_not_depend_on_where_chunks_end(bodies, size):
    content = mailbox(*(mail(body + ".") for body in bodies)).encode()
    chunks = [content[start : start + size] for start in range(0, len(content), size)]
    assert list(mbox.messages(chunks)) == list(mbox.messages([content]))
    assert len(list(mbox.messages(chunks))) == len(bodies)


def test_a_message_counts_once_but_its_text_may_recur(read):
    first, second = mail("ok", "Message-ID: <1@x>"), mail("ok", "Message-ID: <2@x>")
    texts, tally = read(mailbox(first, second, mail("no id")), first, mail("no id"))
    assert (texts, tally.skipped) == (["ok", "ok", "no id"], {"already read": 2})


def test_a_huge_attachment_spares_the_text_but_a_huge_text_is_not_cut(read):
    bulk = "A" * limits.MAIL_BYTES
    attached = multipart("mixed", "\nmine", f"Content-Type: image/png\n\n{bulk}")
    texts, tally = read(mailbox(attached, mail(bulk), mail("after")))
    assert (texts, tally.skipped) == (["mine", "after"], {"too long": 1})


@pytest.mark.parametrize(
    ("mine", "theirs"), [("Gesendet", "Inbox"), ("Lähetetyt", f"Saapuneet\nDelivered-To: {ME}")]
)
def test_the_owner_of_a_takeout_comes_first(save, mine, theirs):
    others = [mail(str(n), f"X-Gmail-Labels: {theirs}", sender="Bo@example.net") for n in range(3)]
    path = save(mailbox(*others, mail("x", f"X-Gmail-Labels: {mine}")))
    found = authors([path, path], ignore, Cancellation())
    assert found == [Author(ME, 1), Author("bo@example.net", 3)]


def test_rare_senders_are_forgotten_past_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "AUTHORS", 4)
    others = [mail("x", sender=f"s{number}@example.net") for number in range(20)]
    found = pasted_authors(mailbox(mail("a"), mail("b"), *others))
    assert found[0] == Author(ME, 2)
    assert len(found) <= 4


def test_pasted_mail():
    assert pasted(mail("one") + "\n---\n" + mail("two"), [ME]) == ["one", "two"]
    assert pasted(ENVELOPE + mail("one"), ["bo@example.net"]) == []
    assert pasted("To: Bo\nSubject: Lunch\n\nFriday?", [ME]) == ["Friday?"]
    assert pasted_authors("Just a note.") == []
