"""Lines that a program broke are joined, and those that a person broke are not."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aum_core.sources.stripping.wrapping import unwrapped
from tests.sources.samples import mail, multipart, pasted

SENTENCE = (
    "I went round to the yard this morning and the clay had still not turned up, so I have asked "
    "them to ring you when it does, and to leave the bags by the side door if nobody is in."
)


@pytest.mark.parametrize("margin", [65, 72, 76, 80])
def test_a_wrapped_paragraph_is_joined(margin):
    text = "Hi Bo,\n\n{}\n\nCheers,\nAna"
    assert pasted(mail(text.format(textwrap.fill(SENTENCE, margin)))) == [text.format(SENTENCE)]


def test_the_html_form_tells_which_breaks_were_typed():
    first = "The clay had still not turned up when I went round to the yard today."
    plain = f"\n{first}\n{textwrap.fill(SENTENCE, 72)}"
    html = f"Content-Type: text/html\n\n<div>{first}</div><div>{SENTENCE}</div>"
    assert pasted(multipart("alternative", plain, html)) == [f"{first}\n{SENTENCE}"]


@pytest.mark.parametrize(
    "kept",
    [
        "- a bag of the white stoneware, if they have any of it left at the yard\n- a sponge",
        "Fernhollow Ceramics\n14 Tanpit Row\nLeeds",
        "Do let me know when the bags have come, and I will fetch them at once.\nAna",
        "    Order order = yard.fetchTheLatestOrderFor(customer, thisMorning);\n    order.send();",
        f"```\n{textwrap.fill(SENTENCE, 72)}\n```",
    ],
    ids=["list", "address", "name", "code", "fenced code"],
)
def test_typed_breaks_stay_in_a_wrapped_message(kept):
    assert pasted(mail(f"{textwrap.fill(SENTENCE, 72)}\n\n{kept}")) == [f"{SENTENCE}\n\n{kept}"]


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.sampled_from([*SENTENCE.split(), "\n", "\n\n", "-", "```", "Ana"]), max_size=90))
def test_joining_changes_no_word_and_no_gap(words):
    lines = " ".join(words).split("\n")
    text = "\n".join(textwrap.fill(line.strip(), 72) for line in lines)
    joined = unwrapped(text)
    assert joined.split() == text.split()
    assert joined.count("\n\n") == text.count("\n\n")
