"""Habits and suggestions from a person's own texts."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aum_core import bundled
from aum_core.domain.errors import InvalidInput
from aum_core.domain.learning import Habits, Register
from aum_core.domain.limits import FIELD_CHARS, SAMPLE_CHARS
from aum_core.domain.writing import OwnText, Source
from aum_core.language.frame import frame_of
from aum_core.learning.habits import study
from aum_core.learning.offers import with_stand_ins

THINGS = ["kiln", "glaze", "shelf", "invoice", "van", "stall", "poster", "clay", "wheel", "lease"]
MAIL = [
    f"Hi Priya,\n\nThe {thing} is ready for Brightside. I'm in all week, so no rush.\n\nCheers,\nMo"
    for thing in THINGS
]
CHAT = [f"got the {thing} lol 😀" for thing in THINGS]


def own(texts, source=Source.EMAIL):
    return [OwnText(text, source) for text in texts]


def suggested(texts):
    return {each.field: (each.value, each.evidence) for each in study(texts).suggestions}


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (
            "Hi Sam,\n\nIt came.\n\nBest wishes,\nJo Ash",
            ("Hi", "It came.", "Best wishes", "Jo Ash"),
        ),
        ("priya. parts came late. ta, m", ("(name)", "parts came late.", "ta", "m")),
        ("Dear Dr. Okafor:\nIt came.\n\nZuzka", ("Dear", "It came.", "(name)", "Zuzka")),
        ("hey can you come xx", ("hey", "can you come", "x", "")),
        ("Subject: Van\n\nMorning all! It came. Thanks!", ("Morning", "It came.", "Thanks", "")),
        ("Hi Will,\r\n\r\nIt came.\r\n\r\nTa,\r\nJo\r\nPotter", ("Hi", "It came.", "Ta", "Jo")),
        ("It came.\n\nWarm Regards,\nThe Team", ("", "It came.", "Warm regards", "The Team")),
        ("Hi, Sam says no", ("Hi", "Sam says no", "", "")),
    ],
)
def test_greeting_body_and_sign_off_are_told_apart(text, parts):
    frame = frame_of(text)
    assert (frame.greeting, text[frame.start : frame.end], frame.sign_off, frame.signed) == parts


@pytest.mark.parametrize(
    "text",
    [
        "Morning meeting is off. Do your best.",
        "However, it broke. Thanks for trying.",
        "Sadly, no. Love it though",
        "Bring these:\n- Bread\n- Milk",
        "Thanks!",
        "Who has the key? Sam does",
    ],
)
def test_ordinary_words_are_no_greeting_or_sign_off(text):
    frame = frame_of(text)
    assert text[frame.start : frame.end] == text


def test_suggestions_say_how_often_and_give_evidence():
    found = suggested(own(MAIL + [f"The {thing} broke again today." for thing in THINGS[:3]]))
    assert found["greetings"] == ("I usually open with 'Hi' and a name.", "'Hi' in 10 of 13 emails")
    assert found["sign_offs"] == ("I usually end with 'Cheers'.", "'Cheers' in 10 of 13 emails")
    assert found["favourite_phrases"] == ("I often say 'no rush'.", "'no rush' in 10 of 13 emails")
    assert found.keys() <= bundled.fields().keys()


def test_an_even_split_is_put_as_one():
    found = suggested(own(MAIL + [f"The {thing} broke again today." for thing in THINGS]))
    assert found["greetings"][0] == (
        "About half the time I skip the greeting; otherwise I tend to open with 'Hi' and a name."
    )


def test_too_little_evidence_gives_no_suggestion():
    assert suggested(own(MAIL[:7])) == {}
    assert study([]).habits.texts == 0


def test_no_name_or_topic_reaches_a_suggestion_or_the_stored_habits():
    result = study(own(MAIL * 3))
    kept = (repr(result.suggestions) + result.habits.to_json()).lower()
    assert not [word for word in ("priya", "brightside", "kiln", "invoice") if word in kept]


def test_mail_and_chat_are_described_apart():
    found = suggested(own(MAIL) + own(CHAT, Source.WHATSAPP))
    assert found["greetings"][0] == (
        "In emails, I nearly always open with 'Hi' and a name. "
        "In chats, I nearly always skip the greeting."
    )
    assert "In chats, I nearly always write in lower case" in found["punctuation_and_casing"][0]


def test_prompts_say_nothing_of_greetings_and_yield_to_real_messages():
    prompts = own(CHAT * 5, Source.CHATGPT)
    assert not suggested(prompts).keys() & {"greetings", "sign_offs"}
    assert suggested(prompts + own(MAIL)) == suggested(own(MAIL))


def test_the_order_of_texts_does_not_matter():
    texts = own(MAIL) + own(CHAT, Source.WHATSAPP)
    assert study(texts) == study(reversed(texts))


def test_habits_survive_storage_and_later_keys():
    habits = study(own(MAIL)).habits
    stored = json.loads(habits.to_json())
    stored["later"] = stored["registers"]["mail"]["later"] = stored["registers"]["fax"] = [1]
    assert Habits.from_json(json.dumps(stored)) == habits
    assert habits.texts == 10
    assert habits.registers[Register.MAIL].signed_names == {"Mo": 10}
    with pytest.raises(InvalidInput):
        Habits.from_json("[1]")


PIECES = ["Hi", "Sam", "ta", "Thanks", "x", "3rd", "May", "İ", "ſix", "a@b.com", "can't", "kiln"]
PIECES += [" ", " ", "\n", "\r\n", ",", ".", "!", "-", "[", "😀", "٣", "\x1c"]


@settings(max_examples=60)
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(), max_size=12)
)
def test_any_texts_give_results_within_the_limits(texts):
    result = study(own(texts))
    assert Habits.from_json(result.habits.to_json()) == result.habits
    assert all(len(each.value) <= FIELD_CHARS for each in result.suggestions)
    assert all(len(with_stand_ins(offer).text) <= SAMPLE_CHARS for offer in result.offers)
