"""Texts offered as samples, and the stand-ins for their details."""

import re

import pytest

from aum_core.details.finder import RULES_ONLY
from aum_core.details.particulars import numbers_in, particulars
from aum_core.domain.learning import SampleOffer
from aum_core.domain.tasks import TaskType
from aum_core.domain.writing import OwnText, Source
from aum_core.learning.habits import study
from aum_core.learning.offers import with_stand_ins


def offers(*texts):
    return study(OwnText(text, Source.EMAIL) for text in texts).offers


def swapped(text, request=""):
    marks = tuple((detail.start, detail.end) for detail in particulars(text, RULES_ONLY.find(text)))
    return with_stand_ins(SampleOffer(TaskType.COMMUNICATION, request, text, marks))


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("Hi Zuzka, ask Ben Ash's team at Acme.", ["Zuzka", "Ben Ash", "Acme"]),
        ("priya. see dave on friday at 4pm. ta, m", ["priya", "dave", "friday", "4pm"]),
        ("Due 3rd March, at 12 Mill Road, LS1 4AB.", ["3rd March", "12 Mill Road", "LS1 4AB"]),
        ("Use jo@ex.org, https://ex.org/a or 0113 496 0000.", None),
        ("Parts may be late. I will mark one of them.\n1. Wait\n2. Ring", []),
    ],
)
def test_details_are_found(finder, text, details):
    expected = ["jo@ex.org", "https://ex.org/a", "0113 496 0000"] if details is None else details
    assert [detail.text for detail in particulars(text, finder.find(text))] == expected


def test_numbers_are_the_same_however_written():
    assert numbers_in("three, 03 and 3.00") == {"3"}
    assert numbers_in("twenty-five or two hundred, 1,500 or 2k") == {"25", "200", "1500", "2000"}


def test_an_offer_has_marks_and_a_request_that_holds_its_facts():
    (offer,) = offers("Hi Dave,\n\nCould you bring the long ladder on Friday?\n\nCheers,\nMo")
    assert [offer.text[start:end] for start, end in offer.marks] == ["Dave", "Friday", "Mo"]
    assert offer.request.startswith("write an email to Dave to ask for something")
    assert "ladder on Friday" in offer.request


def test_offers_are_short_varied_and_at_most_five():
    alike = [f"Please bring the red ladder round to the yard{'!' * n}" for n in range(1, 5)]
    others = [
        f"I think the {thing} needs another look before we go."
        for thing in ("kiln", "van", "lease", "roof", "sign", "drain")
    ]
    unfit = ["The wifi password is on the fridge door.", "So much ladder news. " * 150]
    chosen = [offer.text for offer in offers(*alike, *others, *unfit)]
    assert len(chosen) == 5
    assert len(set(chosen) & set(alike)) == 1
    assert not set(chosen) & set(unfit)


def test_stand_ins_keep_kind_and_casing_in_text_and_request():
    offer = swapped("dave. three days till friday, tell Dave", "ask Dave for three days by Friday")
    name, number, day, again = (offer.text[start:end] for start, end in offer.marks)
    assert (name, again) == ("maren", "Maren")
    assert number in ("two", "four", "five", "six", "seven", "eight", "nine")
    assert re.fullmatch("(?!fri)[a-z]+day", day)
    assert offer.request == f"ask Maren for {number} days by {day.title()}"


def test_no_real_detail_is_left():
    text = "Hi Sam, ring 0113 496 0777 or mail jo@acme.org by 21st June. It is at 14 Mill Road."
    offer = swapped(text, text)
    assert offer.request == offer.text
    assert not re.search("Sam|0113|496|0777|acme|21st|June|14 |Mill", offer.text)
    assert re.search(r"\d{4} \d{3} \d{4} or mail \w+@example.com by \d\d[a-z]{2} [A-Z]", offer.text)


def test_an_offer_marks_what_the_preview_would_hide(finder):
    texts = ["could you ask oluwaseun about the long ladder", "I have run out of sertraline again"]
    (offer,) = study((OwnText(text, Source.EMAIL) for text in texts), finder).offers
    assert with_stand_ins(offer).text == "could you ask maren about the long ladder"
