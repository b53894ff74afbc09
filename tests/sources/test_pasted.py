import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aum_core.domain.material import LeftOut
from aum_core.sources.pasted import Trimmed, trim

HISTORY, SIGNATURE, DISCLAIMER = LeftOut
BODY = "Hi Bo,\n\nDoes Friday work for the survey?"
MESSAGE = f"{BODY}\n\nCheers,\nAna"
DETAILS = "Senior Surveyor\nFernhollow Ltd\n14 Tanpit Row, Leeds\nT: 0113 496 0142\nwww.example.org"
WROTE = "On Mon, 3 Mar 2025 at 09:00, Bo <bo@example.net> wrote:"
HEADERS = "From: Cy <cy@example.net>\nSent: Monday\nTo: Ana\nSubject: Roof"
LEGAL = "This email is confidential and may be privileged. If it came in error, notify the sender."


def quoted(text):
    return "\n".join(f"> {line}" for line in text.split("\n"))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("rest", "kinds"),
    [
        (f"\n{WROTE}\n> When?\n>> Soon", [HISTORY]),
        (f"\n{WROTE}\nWhen?", [HISTORY]),
        ("\n> When?", [HISTORY]),
        (f"\n________________\n{HEADERS}\n\nWhen?", [HISTORY]),
        (f"\n-----Original Message-----\n{HEADERS}\n\nWhen?", [HISTORY]),
        ("\nVon: Bo\nGesendet: Montag\nAn: Ana\nBetreff: Essen\n\nWann?", [HISTORY]),
        ("\nBo <bo@example.net> schrieb am Mo.,\n9. März 2026, 16:02:\n\n> Wann?", [HISTORY]),
        ("\nLe 3 mars 2025 à 09:00, Bo a écrit\xa0:\n> Quand ?", [HISTORY]),
        ("\nBo Long\n03/03/2025 09:00 AM\nTo: Ana\ncc:\nSubject: Roof\n\nWhen?", [HISTORY]),
        (DETAILS, [SIGNATURE]),
        (f"\nAna Ruiz\n{DETAILS}", [SIGNATURE]),
        (f"\n--\nAna Ruiz\n{DETAILS}", [SIGNATURE]),
        ("\n-- \nMeasure twice, and cut once.", [SIGNATURE]),
        ("\nAna Ruiz (she/her) | Surveyor | +44 113 496 0142", [SIGNATURE]),
        ("\nSent from my iPhone", [SIGNATURE]),
        (f"\nDISCLAIMER\n\n{LEGAL}\n\nAny unauthorised use is prohibited.", [DISCLAIMER]),
        (f"{DETAILS}\n\n{LEGAL}\n\n{WROTE}\n> When?", [HISTORY, SIGNATURE, DISCLAIMER]),
    ],
)
def test_what_follows_the_name_is_left_out_and_named(rest, kinds, ending):
    found = trim(f"{MESSAGE}\n{rest}\n".replace("\n", ending))
    assert found == Trimmed(MESSAGE.replace("\n", ending), tuple(kinds))


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [
        (f"{BODY}\n\nAna Ruiz\n{DETAILS}", f"{BODY}\n\nAna Ruiz"),
        (f"{BODY}\n\nThanks, Ana\n{DETAILS}", f"{BODY}\n\nThanks, Ana"),
        (f"{BODY}\n\nBest,\nAna Ruiz | Surveyor\n0113 496 0142", f"{BODY}\n\nBest,\nAna Ruiz"),
        (f"{BODY}\n\nBest,\n--\nAna Ruiz\n{DETAILS}", f"{BODY}\n\nBest,\nAna Ruiz"),
        (
            "Passt Freitag?\n\nViele Grüße\nAna Ruiz\nFarn GmbH\nLindenweg 4\n10115 Berlin",
            "Passt Freitag?\n\nViele Grüße\nAna Ruiz",
        ),
        (
            f"{MESSAGE}\n{DETAILS}\n\nP.S. Ring 0113 496 0000",
            f"{MESSAGE}\n\nP.S. Ring 0113 496 0000",
        ),
        (f"{MESSAGE}\n-- \n{DETAILS}\nPS bring boots", f"{MESSAGE}\nPS bring boots"),
        (f"{MESSAGE}\n{DETAILS}\n\nOh, and bring boots.", f"{MESSAGE}\n\nOh, and bring boots."),
        (f"{MESSAGE}\n\n{LEGAL}\n\nP.S. Boots!", f"{MESSAGE}\n\nP.S. Boots!"),
        (f"{HEADERS}\n\n{MESSAGE}\n\n{HEADERS}\n\nWhen?", f"{HEADERS}\n\n{MESSAGE}"),
        (f"{WROTE}\n{MESSAGE}\n{DETAILS}", f"{WROTE}\n{MESSAGE}"),
        (quoted(f"{MESSAGE}\n{DETAILS}\n\n{WROTE}\n> When?"), quoted(MESSAGE)),
        (f"{WROTE}\n> When?\n\n{MESSAGE}", MESSAGE),
        (f"Thanks!\n\n{WROTE}\n> Done", "Thanks!"),
        (
            f"{WROTE}\n>> Old\n> When?\nFriday.\n> Where?\nMine.\n> Love, Bo",
            "> When?\nFriday.\n> Where?\nMine.",
        ),
        (
            f"FYI\n\n{HEADERS}\n\n{MESSAGE}\n{DETAILS}\n\n{HEADERS}\n\nWhen?",
            f"FYI\n\n{HEADERS}\n\n{MESSAGE}\n\n{HEADERS}\n\nWhen?",
        ),
    ],
)
def test_the_message_and_its_senders_name_stay(pasted, kept):
    assert trim(pasted).text == kept


@pytest.mark.parametrize(
    "text",
    [
        "",
        f"\r\n {MESSAGE}\xa0\u200b \r\n\r\n",
        f"{HEADERS}\n\n{MESSAGE}",
        f"Subject: Roof\nFrom: Cy <cy@example.net>\n\n{MESSAGE}",
        f"{WROTE}\n{quoted(MESSAGE)}",
        quoted(quoted(MESSAGE)),
        f"Odd, no?\n\n---------- Forwarded message ---------\n{HEADERS}\n\n{MESSAGE}",
        f"Odd, no?\n\nBegin forwarded message:\n\n{quoted(HEADERS)}\n>\n{quoted(MESSAGE)}",
        f"From: Ana\nSubject: FW: Roof\n\nOdd, no?\n\n{HEADERS}\n\n{MESSAGE}",
        f"Ana Ruiz\n{DETAILS}\n\n-----Original Message-----\n{HEADERS}\n\n{MESSAGE}",
        f"-----Original Message-----\n{HEADERS}\n\nAgreed.\n\n{HEADERS}\n\n{MESSAGE}",
        f"My answers are below.\n\n{HEADERS}\n\nWhen? FRIDAY",
        "The lease says:\n> No pets.",
        "About this\n> No pets.\nIs a fish a pet?",
        "0113 496 0142",
        f"Ana Ruiz\n{DETAILS}",
        "Hi Bo,\n\nAna Ruiz\n14 Tanpit Row\nLeeds LS1 4AB",
        f"Send it to:\n\nAna Ruiz\n{DETAILS}",
        f"Try my surveyor.\n\nAna Ruiz\n{DETAILS}",
        f"She moved.\n\nAna Ruiz\n{DETAILS}\n\nCheers,\nCy",
        "We moved! New address below.\n\nLove,\nAna\n14 Tanpit Row\nLeeds LS1 4AB",
        "The team for Friday.\n\nAna Ruiz, Surveyor\nBo Long, Engineer",
        f"{MESSAGE}\nhttps://meet.example.org/j/8812",
        f"{MESSAGE}\nCall me on 0113 496 0142 if not.",
        "Agenda\n--\nroof\ndrains",
        f"{BODY}\n\n-- \nAna",
        "The keys?\nSent with the phone you left\nAna",
        LEGAL,
        f"Hi Bo,\n\nWe are selling.\n\n{LEGAL}\n\nCheers,\nAna",
    ],
)
def test_what_may_be_the_message_is_unchanged(text):
    assert trim(text) == Trimmed(text, ())


PIECES = [
    MESSAGE,
    DETAILS,
    WROTE,
    HEADERS,
    LEGAL,
    "",
    "> q",
    ">> r",
    "--",
    "-- ",
    "Ana | CEO",
    "FYI",
]


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=10).map("\n".join))
def test_trimming_only_takes_away_and_says_so(text):
    found = trim(text)
    remaining = iter(text)
    assert all(char in remaining for char in found.text)
    assert (found.text != text) is bool(found.left_out)
    assert bool(found.text.strip()) is bool(text.strip())
