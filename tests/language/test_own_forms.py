"""Greetings and sign-offs that no list has are found by repetition."""

import pytest

from aum_core.language.frame import NO_FORMS, frame_of
from aum_core.language.own_forms import own_forms

BODY = "The order of bowls is ready."
READERS = ["Priya", "Sam", "Tom"]


def written(pattern, times=6):
    return [pattern.format(body=BODY, reader=READERS[n % 3]) for n in range(times)]


@pytest.mark.parametrize(
    ("pattern", "greeting", "sign_off"),
    [
        ("Ahoy {reader},\n\n{body}\n\nToodle-oo,\n\nAna", "Ahoy", "Toodle-oo"),
        ("Wotcha {reader}! {body}\n\nToodle-oo, Ana", "Wotcha", "Toodle-oo"),
        ("{body}\n\ntoodle-oo\nana", "", "toodle-oo"),
        ("{body}\n\nPeace and love\nAna x", "", "Peace and love"),
        ("{body}\n\nMy best to you all,\nAna", "", "My best to you all"),
        ("Guten Tag {reader},\n\n{body}\n\nViele Grüße\nAna", "Guten Tag", "Viele Grüße"),
    ],
)
def test_a_repeated_form_frames_the_body(pattern, greeting, sign_off):
    texts = written(pattern)
    frame = frame_of(texts[0], own_forms(texts))
    assert (frame.greeting, frame.sign_off) == (greeting, sign_off)
    assert texts[0][frame.start : frame.end] == BODY


@pytest.mark.parametrize(
    "pattern",
    [
        "{body}\n\nLet me know.\nAna",
        "{body}\n\nSee attached\nAna",
        "{body}\n\nAna Ruiz\nSurveyor",
        "{body}\n\nMy love to Sam,\nAna",
        "Sorry {reader},\n\n{body}",
        "Ask {reader} about it.\n{body}",
    ],
)
def test_repeated_sentences_and_names_are_not_forms(pattern):
    assert own_forms(written(pattern)) == NO_FORMS


def test_twice_is_not_a_habit():
    assert own_forms(written("Ahoy {reader},\n\n{body}\n\nToodle-oo,\nAna", times=2)) == NO_FORMS


@pytest.mark.parametrize("before", ["Thanks.", "See you soon!", "Take care"])
@pytest.mark.parametrize("sign_off", ["Love", "Best", "Kind regards"])
@pytest.mark.parametrize("name", ["Ines", ""])
def test_of_two_closing_phrases_the_last_is_the_sign_off(before, sign_off, name):
    frame = frame_of(f"The kiln is on.\n\n{before}\n\n{sign_off},\n{name}")
    assert (frame.sign_off, frame.signed) == (sign_off, name)
