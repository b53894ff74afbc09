"""A signature is set aside, and the sign-off and the name above it stay."""

import pytest

from aum_core.domain.writing import Tally
from aum_core.learning.habits import study
from aum_core.sources import limits, pasted_texts
from tests.sources.samples import ME, mail, mailbox, multipart

WORK = "Ana Ruiz\nStudio Manager\nFernhollow Ceramics Ltd\nT: 0113 496 0142\nHandmade since 1994"
SLOGAN = "Fernhollow Ceramics\nBook a wheel class with us today"
BODIES = [f"Hi Bo,\n\nThe order of {number} bowls is ready." for number in range(30)]


def sent(*texts, sender=f"Ana Ruiz <{ME}>"):
    mails = (mail(text, f"Message-ID: <{n}@x>", sender=sender) for n, text in enumerate(texts))
    return list(pasted_texts(mailbox(*mails), [ME], Tally()))


def parts(texts):
    return [(own.text, own.signature) for own in texts]


@pytest.mark.parametrize(
    ("closing", "signature"),
    [
        ("Cheers,\nAna\n\n", WORK),
        ("Cheers,\nAna\n", "Fernhollow\nWe make pots that you will love."),
        ("Cheers,\nAna Ruiz\n", "x33229"),
        ("Cheers,\n\n", "Ana Ruiz | Surveyor\nAcme"),
        ("Cheers\n\n", SLOGAN),
        ("With gratitude,\n", "Dr. Ana Ruiz, PhD\nLecturer"),
        ("Cheers,\n", "Ana Ruiz (she/her)"),
        ("Stay curious,\nAna\n", '"Be yourself" - Wilde'),
        ("Ana\n\n", "I work from Tuesday to Thursday."),
    ],
)
def test_a_block_that_recurs_is_set_aside_from_its_first_use(closing, signature):
    texts = sent(*(f"{body}\n\n{closing}{signature}" for body in BODIES[:4]))
    assert parts(texts) == [(f"{body}\n\n{closing.strip()}", signature) for body in BODIES[:4]]


def test_anything_that_recurs_under_two_dashes_is_a_signature():
    texts = sent(*(f"{body}\n\n--\nAsk me about my bees" for body in BODIES[:3]))
    assert parts(texts) == [(body, "Ask me about my bees") for body in BODIES[:3]]


@pytest.mark.parametrize(
    "ending",
    [
        "Let me know if you need anything.\n\nAna",
        "Toodle-oo,\nAna\nxx",
        "Cheers,\nAna\n\nP.S. Ring 0113 496 0000",
        "Thanks, Victor.\n\nAna",
        "Send it to:\nBo Long\n14 Tanpit Row",
    ],
)
def test_typed_endings_stay_however_often_they_recur(ending):
    texts = [f"{body}\n\n{ending}" for body in BODIES[:5]]
    assert parts(sent(*texts)) == [(text, "") for text in texts]


@pytest.mark.parametrize("sender", [ME, f"Ana Ruiz <{ME}>"])
def test_a_reader_who_is_thanked_by_name_is_not_the_signer(sender):
    texts = ["Thanks, Victor.\n\nAna", "Thanks, Kam\n\nAna", "Thanks, Melba.\n\nAna"]
    assert parts(sent(*texts, sender=sender)) == [(text, "") for text in texts]


def test_a_message_that_is_sent_many_times_is_not_its_own_signature():
    text = "Dear Bo,\n\nThe firm is\n\nAcme Ltd\n14 Tanpit Row\n\nas you asked."
    assert parts(sent(*[text] * 5)) == [(text, "")] * 5


@pytest.mark.parametrize("details", ["Surveyor\nAcme Ltd\n0113 496 0000", "X33229"])
def test_contact_details_under_the_name_need_no_repeating(details):
    own = f"{BODIES[0]}\n\nThanks,\nAna Ruiz"
    assert parts(sent(f"{own}\n{details}")) == [(own, details)]


def test_a_postscript_under_the_signature_stays():
    *_, last = sent(
        *(f"{body}\n\nAna\n\n{WORK}" for body in BODIES[:3]),
        f"Yes.\n\nAna\n\n{WORK}\n\nPS bring tea",
    )
    assert (last.text, last.signature) == ("Yes.\n\nAna\n\nPS bring tea", WORK)


def test_an_apps_footer_in_an_unknown_language_is_found_by_repetition():
    texts = sent(*(f"{body}\n\nWedi ei anfon o fy iPhone" for body in BODIES[:3]))
    assert parts(texts) == [(body, "") for body in BODIES[:3]]


def test_a_signature_is_still_known_when_older_endings_are_forgotten(monkeypatch):
    monkeypatch.setattr(limits, "ENDINGS", 12)
    monkeypatch.setattr(limits, "MAIL_AHEAD", 3)
    texts = sent(*(f"{body}\n\nAna\n\n{SLOGAN}" for body in BODIES))
    assert {own.signature for own in texts} == {SLOGAN}


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            "<div>See you.</div><br><div>Cheers,<br>Ana</div><div class=gmail_signature>{}</div>",
            ("See you.\n\nCheers,\nAna", SLOGAN),
        ),
        (
            "<div>See you.</div><div class=gmail_signature>Cheers,<br>Ana<br>{}</div>",
            ("See you.\n\nCheers,\nAna", SLOGAN),
        ),
        (
            "<div class=gmail_signature>See you.<br><br>Cheers,<br>Ana<br><br>{}</div>",
            (f"See you.\n\nCheers,\nAna\n\n{SLOGAN}", ""),
        ),
    ],
    ids=["marked", "with the sign-off inside", "with the whole message inside"],
)
def test_the_html_form_shows_the_signature_of_a_single_message(html, expected):
    message = multipart(
        "alternative",
        f"\nSee you.\n\nCheers,\nAna\n\n{SLOGAN}",
        "Content-Type: text/html\n\n" + html.format(SLOGAN.replace("\n", "<br>")),
    )
    assert parts(pasted_texts(message, [ME], Tally())) == [expected]


@pytest.mark.parametrize(
    ("ending", "sign_off"),
    [
        ("Toodle-oo,\nAna", "Toodle-oo"),
        ("Toodle-oo,", "Toodle-oo"),
        (f"Toodle-oo,\nAna\n\n{WORK}", "Toodle-oo"),
        (f"Cheers,\nAna\n\n{WORK}", "Cheers"),
        (f"Cheers,\n{WORK}", "Cheers"),
    ],
)
def test_the_sign_off_is_reported_with_or_without_a_signature(ending, sign_off):
    suggestions = study(sent(*(f"{body}\n\n{ending}" for body in BODIES))).suggestions
    reported = {each.field: each.value for each in suggestions}
    assert reported["sign_offs"] == f"I nearly always end with '{sign_off}'."
