"""What the finder takes for a private detail, and what it leaves. Every person is fictional."""

import gc
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aum_core.details.finder import Finder
from aum_core.domain.errors import Cancelled
from aum_core.domain.work import Cancellation

NAMES = ["Priya", "Anne O'Neil", "田中", "Will Green", "Zoë Adeyemi"]
WITHHELD = ["I dread being found out.", "painter"]


def hidden(finder, text, **options):
    spans = finder.find(text, **{"names": NAMES, "withheld": WITHHELD} | options)
    for span in reversed(spans):
        text = f"{text[: span.start]}<{span.kind}>{text[span.end :]}"
    return text


BY_RULES = [
    ("mail p.o'r+x@mail.example.org.", "mail <email>."),
    ("priya@example.com", "<email>"),
    ("ring +44 (0)20 7946 0958, or (555) 010-9999", "ring <phone>, or <phone>"),
    ("07700900123 or 06.12.34.56.78", "<phone> or <phone>"),
    ("card 4111 1111 1111 1111 and 378282246310005", "card <card> and <card>"),
    ("expiry 08/29, CVV 737.", "expiry <card>, CVV <card>."),
    ("key sk-proj-abcdefghijklmnopqrst ok", "key <key> ok"),
    ("token 9f8e7d6c5b4a39281706f5e4d3c2b1a0", "token <key>"),
    ("pay DE89 3704 0044 0532 0130 00 from now on", "pay <account> from now on"),
    ("pay DE88 3704 0044 0532 0130 00 today", "pay <account> today"),
    ("sort code 40 11 62, account no. 71120458", "sort code <account>, account no. <account>"),
    ("my NI number is QQ 12 34 56 C, thanks", "my NI number is <id>, thanks"),
    (
        "the password is marmalade, the door code 4821",
        "the password is <password>, the door code <password>",
    ),
    ("she was born on 2 May 2017.", "she was born on <birth_date>."),
    ("I earn £19.50 an hour, and he earns 52k", "I earn <money>, and he earns <money>"),
    ("we are at Flat 2, 14 Larkhill Terrace, SK4 2QP", "we are at <address>, <postcode>"),
    ("in die Lindenstraße 42", "in die <address>"),
    ("it is stage 3 ovarian cancer", "it is <condition>"),
    ("I broke my left wrist on Jan. 16", "I <condition> on Jan. 16"),
    ("I take sertraline 100mg and ocrelizumab", "I take <medicine> and <medicine>"),
    ("see https://example.org/me?id=4, or @wren_77", "see <link>, or <username>"),
    ("ask Priya, then Priya's boss", "ask <name>, then <name>'s boss"),
    ("to Anne O’Neil and 田中さん", "to <name> and <name>さん"),
    ("O'Neil saw Zoe\u0308 and Adeyemi", "<name> saw <name> and <name>"),
    ("tell Will that I will paint it green", "tell <name> that I will paint it green"),
    ("see Dr. Okonjo-Hale.", "see Dr. <name>."),
    ("say i dread  being found out, kindly", "say <private>, kindly"),
    ("[NAME_1] of [BIRTH_DATE_2] is not Priya", "[NAME_1] of [BIRTH_DATE_2] is not <name>"),
]
BY_THE_MODEL = [
    ("tell Sam Tobias is late", "tell <name> <name> is late"),
    (
        "the doctor gave me Cosentyx for my ankylosing spondylitis",
        "the doctor gave me <medicine> for my <condition>",
    ),
    ("she has selective mutism", "she has <condition>"),
    ("send it to 44 Kingsway", "send it to <address>"),
    (
        "Hola, dile a mi jefe que Joaquín no viene por la tarde",
        "Hola, dile a mi jefe que <name> no viene por la tarde",
    ),
    ("Oluwaseun said that Xiadani is late", "<name> said that <name> is late"),
    ("I left Calloway & Finch in March", "I left <organisation> in March"),
    ("we moved from Swindon to Nether Wallop", "we moved from <place> to <place>"),
    ("it is 102 Brunel Crescent, Swindon", "it is <address>"),
]


@pytest.mark.parametrize("case", [str, str.lower])
@pytest.mark.parametrize(("text", "expected"), BY_RULES + BY_THE_MODEL)
def test_details_are_found_in_any_case(finder, text, expected, case):
    assert hidden(finder, case(text)) == case(expected)


@pytest.mark.parametrize(("text", "expected"), BY_RULES)
def test_the_rules_work_without_the_model(text, expected):
    assert hidden(Finder(), text) == expected


@pytest.mark.parametrize("case", [str, str.lower])
@pytest.mark.parametrize(
    "text",
    [
        "on 2026-12-25 14:30, or 25.12.2026, in 2024-2026",
        "1,250,000 or 3.14159265, from 10.30-11.45",
        "a painter who likes the word antidisestablishmentarianism",
        "Lunch is £8 on Friday 3 May at 1pm, for 12 people.",
        "It is 2 miles down the road, and 3 shops close at 5.",
        "The password is wrong, so I will reset my password tomorrow.",
        "Send HR the Excel file before the Zoom call.",
        "Dear Hiring Manager,\nPlease ask Customer Service.\nBest regards,\n[Your Name]",
        "She gave me the phone numbers, for a screen of 1920x1080.",
        "I hope you may mark the bill as paid.",
    ],
)
def test_ordinary_text_is_left_alone(finder, text, case):
    assert hidden(finder, case(text)) == case(text)


@pytest.mark.parametrize("case", [str, str.lower])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Who was Napoleon?", None),
        ("What is the capital of Peru?", None),
        ("How do I get from Paris to Rome?", None),
        ("Should I take ibuprofen or naproxen?", None),
        ("What is 1234567 times 7654321?", None),
        ("Why is Sarah ignoring me?", "Why is <name> ignoring me?"),
        ("side effects of sertraline", None),
        ("Can you tell me how old Anne Hathaway is?", None),
        (
            "Can my sister Nerys go to Peru? Nerys is 9",
            "Can my sister <name> go to Peru? <name> is 9",
        ),
        ("Is account 71120458 or a@b.co safe?", "Is account <account> or <email> safe?"),
        ("I live in Swindon. How far is Paris?", "I live in <place>. How far is Paris?"),
        ("I have lupus. What is gout?", "I have <condition>. What is gout?"),
        ("What does Priya mean?", "What does <name> mean?"),
    ],
)
def test_a_question_keeps_its_subject(finder, text, expected, case):
    assert hidden(finder, case(text), keep_public=True) == case(expected or text)


pieces = st.sampled_from(
    [
        "Priya",
        "a@b.co",
        "07700 900123",
        "[NAME_1]",
        "İß",
        "😀",
        "\ud83d",
        "\n",
        " ",
        "-",
        "'s",
        "Dr ",
    ]
)


@settings(max_examples=40)
@given(st.lists(pieces | st.text(max_size=4), max_size=12).map("".join), st.booleans())
def test_spans_are_in_order_and_apart_in_any_text(finder, text, keep_public):
    spans = finder.find(f"{text} Priya", names=[*NAMES, "", text], keep_public=keep_public)
    assert all(0 <= span.start < span.end for span in spans)
    assert all(one.end <= other.start for one, other in pairwise(spans))
    assert spans[-1].end == len(f"{text} Priya")


@pytest.mark.parametrize("unit", ["1-", "1", "a@", "DE89 ", "born ", "Sam-", "é\u0301"])
def test_a_long_run_of_one_thing_is_read_to_its_end(unit):
    text = unit * 6000 + " and a@b.co"
    assert Finder().find(text)[-1].end == len(text)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("the password is purple monkey dishwasher and it works", ["purple monkey dishwasher"]),
        ("my password is Summer 2024!", ["Summer 2024!"]),
        ("follow @kat-ruiz7 please", ["@kat-ruiz7"]),
        ("the door code's 4471 and the safe is 12-34-56", ["4471", "12-34-56"]),
        ("Translate to Spanish: Mr French is late", ["French"]),
        ("tell jo ill call later", ["jo"]),
        ("Hi Nerys, ring Gordon today", ["Nerys", "Gordon"]),
    ],
)
def test_a_detail_is_found_whole_and_no_more(finder, text, found):
    assert [text[span.start : span.end] for span in finder.find(text)] == found


def test_a_listed_name_is_found_even_if_it_is_an_everyday_word(finder):
    assert (
        hidden(finder, "the eagle project is late", names=["Eagle"]) == "the <name> project is late"
    )


def test_the_finder_keeps_no_text(finder):
    secret = "".join(reversed("nevelleppurq"))
    assert finder.find(f"tell {secret} so", names=[f"{secret} x"], withheld=[f"{secret} is here"])
    gc.collect()
    held = [
        item
        for holder in gc.get_objects()
        for item in gc.get_referents(holder)
        if isinstance(item, str) and secret in item and item is not secret
    ]
    assert held == []


def test_a_search_can_be_cancelled(finder):
    stop = Cancellation()
    stop.cancel()
    with pytest.raises(Cancelled):
        finder.find("tell Sam", cancellation=stop)
