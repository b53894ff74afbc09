"""Someone else's words go, however they are introduced, and the sender's stay."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sources.samples import mail, pasted

OWN = "Hi Bo,\n\nFriday works.\n\nCheers,\nAna"
BO = "Bo Long <bo@example.net>"
GMAIL = f"On Mon, Mar 9, 2026 at 4:02 PM, {BO} wrote:"
FULL_LINE = "> The committee would like to move the spring open day to the following"
ATTRIBUTIONS = [
    f"{BO} schrieb am Mo.,\n9. März 2026, 16:02:\n\n> When?",
    f"Op ma 3 mrt 2025 om 09:00 schreef {BO}:\n> When?",
    f"pon., 3 mar 2025 o 09:00 {BO}\nnapisał(a):\n\n> When?",
    "ma 3.3.2025 klo 9.00 Bo (bo@example.net) kirjoitti:\n> When?",
    f"{BO}, 3 Mar 2025 Pzt, 09:00 tarihinde şunu\nyazdı:\n\n> When?",
    f"{BO} ezt írta (időpont: 2025. márc. 3., H,\n9:00):\n\n> When?",
    f"2025年3月3日(月) 9:00 {BO}:\n\n> When?",
    f"2025년 3월 3일 (월) 오전 9:00, {BO}님이 작성:\n\n> When?",
    # No list has Welsh.
    f"Ar Dydd Llun, 3 Maw 2025 am 09:00, ysgrifennodd {BO}:\nWhen?",
    f"Quoting {BO}:\n\n> When?",
    f"* {BO} [2025-03-03 09:00]:\n> When?",
    f"---- On Mon, 03 Mar 2025 09:00:00 +0000 {BO} wrote ----\n\nWhen?",
    "In a message dated 3/3/2025 9:00:00 AM Central Time,\nbo@example.net writes:\n\n<< When? >>",
    "\u2010\u2010\u2010\u2010 Original Message \u2010\u2010\u2010\u2010\nWhen?",
]
HEADER_BLOCKS = [
    f"De : {BO}\nEnvoyé : lundi 3 mars 2025 09:00\nÀ : Ana\nObjet : x\n\nWhen?",
    f"Oddi wrth: {BO}\nAnfonwyd: Dydd Llun, 3 Mawrth 2025 09:00\nAt: Ana\nPwnc: x\n\nWhen?",
    f"*From:* {BO}\n*Sent:* Monday, March 3, 2025 9:00 AM\n*Subject:* x\n\nWhen?",
    "Date: Mon, 3 Mar 2025 09:00:00 +0000\nSubject: x\nFrom: bo@example.net\n\nWhen?",
    f">>> {BO} 03/03/2025 09:00 >>>\nWhen?",
    "\tBo Long\n\t03/03/2025 09:00 AM\n\n\t\t To: Ana\n\t\t cc:\n\t\t Subject: x\n\nWhen?",
    "From: Bo Long on 03/03/2025 09:00 AM\nTo: Ana\ncc:\nSubject: x\n\nWhen?",
    '"Bo Long, of the Leeds Allotment Society"\n<bo@example.net> on 03/03/2025 09:00:10 AM\n'
    "Please respond to bo@example.net\nTo: Ana\ncc:\nSubject: x\n\nWhen?",
    "\tAcme Corp.\n\n\tFrom: Bo Long     03/03/2025 09:00 AM\n\nTo: Ana\ncc:\nSubject: x\n\nWhen?",
    f"-------- Original message --------From: {BO} Date: 03/03/2025 09:00 To: Ana When?",
]
WRAPPED_QUOTES = [
    f"{GMAIL}\n{FULL_LINE}\nweekend because of the roadworks.\n> Do say.",
    f"{GMAIL}\n{FULL_LINE} long bank holiday\nweekend because of the roadworks.\n> Do say.",
    f"{GMAIL}\n{FULL_LINE}\nSaturday because of the roadworks.\n> Do say.",
    f"{GMAIL}\n{FULL_LINE}\n"
    "weekend because of the roadworks, which will take until the summer.\nDo say.\n>\n> Bo",
]
FOOTERS = [
    "Outlook voor iOS<https://aka.ms/o0ukef> downloaden",
    "Télécharger Outlook pour Android<https://aka.ms/AAb9ysg>",
    "Von Outlook für Android gesendet",
    "Skickat från min iPhone",
    "Sent from Mail<https://example.net/mail> for Windows",
    "Sent via Superhuman ( https://example.net/app )",
    "Sent from my Verizon, Samsung Galaxy smartphone\nGet Outlook for Android",
    "-- \nSent from my Android device with K-9 Mail. Please excuse my brevity.",
]
ADDED = ATTRIBUTIONS + HEADER_BLOCKS + WRAPPED_QUOTES + FOOTERS


@pytest.mark.parametrize("added", ADDED)
def test_what_a_program_added_goes(added):
    assert pasted(mail(f"{OWN}\n\n{added}")) == [OWN]


@pytest.mark.parametrize("between", [" ", "\n"])
@pytest.mark.parametrize(
    ("own", "quote"),
    [
        ("Yes please, the speckled one.", f"{GMAIL}\n> Which?"),
        ("Yes please", "On Mar 9, 2026 4:02 PM, Bo Long\n<bo@example.net> wrote:\n> Which?"),
        ("On 3 May at 10:30 then", f"{GMAIL}\n> When?"),
        ("Passt.", f"Am 09.03.2026 um 16:02 schrieb {BO}:\n> Wann?"),
        ("Passt.", f"{BO} schrieb am Mo., 9. März 2026, 16:02:\n> Wann?"),
        ("Да.", f"пн, 3 мар. 2025 г. в 09:00, {BO}:\n> Когда?"),
        ("Fine.", f"{GMAIL} When shall we meet?"),
        ("Fine.", "-----Original Message-----\nFrom: Bo\n\nWhen?"),
    ],
)
def test_words_right_before_an_attribution_stay(own, between, quote):
    assert pasted(mail(own + between + quote)) == [own]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (f"{FULL_LINE} day.\nfine by me\n> or not?", "fine by me"),
        (f"{FULL_LINE} day?\nNo\n> or not?", "No"),
        ("> Could you let me know by Friday which of the glazes you would like\nBlue.", "Blue."),
        (f"{GMAIL}\n> When?\n\nFriday.\n\n{GMAIL}\n> Where?\n\nMine.", "Friday.\n\nMine."),
        (f"> From: {BO}\n> Subject: x\n>\n> When?\n\nFriday.", "Friday."),
    ],
)
def test_an_answer_under_a_quote_stays(text, answer):
    assert pasted(mail(text)) == [answer]


@pytest.mark.parametrize(
    "text",
    [
        f"Write to {BO} before 3 March 2025 at 09:00 about this:\n\nthe lease",
        "The plan:\nFrom: 9:00 on Monday\nTo: 17:00 on Friday\nDate: 3 March\n\nOk?",
        "Use this in the form.\n\nTo: bo@example.net\nSubject: Lease\n\nThen press send.",
        "On 3 March 2025 at 09:00 we open. Bring these:\n\n- cups",
        "I got it.\nSent with Outlook as you asked.\nAna",
    ],
)
def test_own_words_about_mail_and_dates_stay(text):
    assert pasted(mail(text)) == [text]


@settings(derandomize=True, max_examples=60)
@given(
    st.lists(
        st.sampled_from(["Hi Bo,", "On Friday, yes.", "The van is due at 10:30.", "Ta", "Why?"]),
        min_size=1,
        max_size=4,
    ),
    st.lists(st.sampled_from(ADDED), max_size=4),
)
def test_any_pile_of_history_leaves_just_the_own_words(paragraphs, history):
    own = "\n\n".join(paragraphs)
    assert pasted(mail("\n\n".join([own, *history]))) == [own]
