"""Facts that a draft leaves out."""

import re

import pytest

from aum_core.style.omissions import Asked, omissions
from aum_core.style.reader import NOBODY

MEET = "tell sam we meet Friday at 3"
LETTER = "Hi Sam,\n\nWe meet on 12 June at 10am in Leeds. Priya comes.\n\nBest,\nInes Varga"


def missing(finder, draft, asked):
    remarks = omissions(draft, asked, NOBODY, finder)
    return [fact for remark in remarks for fact in re.findall("'([^']+)'", remark.text)]


@pytest.mark.parametrize(
    ("requests", "draft", "facts"),
    [
        (["tell Tom 40 boxes come at 3pm, ask for Priya"], "They come.", ["40", "3pm", "Priya"]),
        (["tell Tom 40 boxes come Friday at 3pm"], "Forty boxes come Fri 15:00.", []),
        (["email Sam and Jo at Acme that Lee is ill, in under 50 words"], "Lee is ill.", []),
        (["email Sam that Lee is ill"], "He is ill.", ["Lee"]),
        (["tell sam im there at 7:30 tmrw"], "half seven tomorrow", []),
        (["tell sam im there at 7:30 tmrw"], "there at 7", ["7:30", "tmrw"]),
        (["tell sam it is due 3 March"], "It's due 3 April.", ["3 March"]),
        (["tell sam it is due 4 March"], "It's due 4/3.", []),
        (["tell sam it is £1,200, don't mention the £50 discount"], "It's £1200.", []),
        (["ask my manager Dana for 2 days off"], "Could I have a couple of days off?", []),
        (["tell sam in French that we meet Friday"], "À vendredi.", []),
        ([MEET, "make it Monday"], "Monday at 3", []),
        ([MEET, "change Friday to Monday"], "Friday at 3", ["Monday"]),
        ([MEET, "make it shorter"], "Friday then", ["3"]),
        ([MEET, "leave out the time"], "Friday then", []),
    ],
)
def test_facts_of_a_request(finder, requests, draft, facts):
    assert missing(finder, draft, Asked(tuple(requests))) == facts


def test_a_rewrite_keeps_the_facts_of_the_body(finder):
    asked = Asked(("make it warmer",), LETTER)
    assert missing(finder, "We meet soon, and Priya comes.", asked) == ["12 June", "10am", "Leeds"]
    assert missing(finder, "Priya joins us in Leeds, June 12th at ten.", asked) == []


def test_a_fact_that_the_user_took_out_is_not_asked_for_again(finder):
    assert missing(finder, "Friday!", Asked((MEET, "warmer"), earlier_draft="Friday then")) == []
