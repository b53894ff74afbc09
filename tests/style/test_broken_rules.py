"""Drafts that break the user's rules, and where remarks point."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aum_core.domain.cards import Correction
from aum_core.domain.learning import RemarkKind
from aum_core.domain.people import Ending, Person
from aum_core.style import rule_kinds
from aum_core.style.reader import Reader
from aum_core.style.voice_check import check

ENDING = Ending("Cheers,", "Mo", "Mo Tan\nHarbour Boats!\n0113 496 0142")
DRAFT = (
    "Dear Sam,\n\nI hope you are well. Just to say, I am pleased with it!\n\nRegards,\nMo\n\n"
    + ENDING.signature
)
BREACHES = [
    (Correction("greeting", after="Hi"), "Dear Sam,", "Dear", "Hi"),
    (Correction("cut_greeting"), "Dear Sam,", "Dear Sam,\n\n", ""),
    (Correction("sign_off", after="Best,"), "Regards,", "Regards,", "Best,"),
    (Correction("cut_sign_off"), "Regards,", "Regards,\n", ""),
    (Correction("swap", "pleased", "happy"), "pleased", "pleased", "happy"),
    (Correction("cut_words", "just to say"), "Just to say", "Just to say, ", ""),
    (Correction("cut_sentence", "I hope you are"), "I hope you are", "I hope you are well. ", ""),
    (Correction("removed_exclamations"), "!", "it!", "it."),
]


def broken(draft, correction):
    reader = Reader(rules=(rule_kinds.rule_for(correction),), ending=ENDING)
    remarks = check(draft, "tell Sam", None, [], [], reader=reader)
    return [remark for remark in remarks if remark.kind is RemarkKind.RULE]


@pytest.mark.parametrize(("correction", "marked", "old", "new"), BREACHES)
def test_a_breach_is_marked_and_fixed_and_the_signature_left_alone(correction, marked, old, new):
    (remark,) = broken(DRAFT, correction)
    assert [DRAFT[start:end] for start, end in remark.spans] == [marked]
    assert remark.fixed == DRAFT.replace(old, new)
    assert broken(remark.fixed, correction) == []


def test_a_postscript_under_the_signature_survives_a_fix():
    draft = f"{DRAFT}\n\nP.S. Bring the key."
    (remark,) = broken(draft, Correction("sign_off", after="Best,"))
    assert remark.fixed == draft.replace("Regards,", "Best,")


def test_invented_facts_and_gaps_are_marked():
    draft = "See you Friday at [time], with 4 more."
    remarks = check(draft, "tell Sam", None, [], [])
    marked = [[draft[start:end] for start, end in remark.spans] for remark in remarks]
    assert marked == [["Friday", "4"], ["[time]"]]


PIECES = ["Dear Sam,", "hi", "I hope you are well.", "Just to say", "pleased", "I am in", "Thanks,"]
PIECES += [
    "Mo",
    "😀",
    "!",
    ".",
    "\n",
    "\n\n",
    "x",
    "İ",
    "\nP.S.",
    "Subject: Van",
    "\nMo Tan\n",
    "4",
]
SAM = Person(1, "Sam Roe", called="Sam", greeting="Hi Sam,", ending=ENDING)
RULES = [each[0] for each in BREACHES] + [Correction("lower_cased"), Correction("cut_subject")]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join),
    st.lists(st.sampled_from(RULES).map(rule_kinds.rule_for), max_size=2).map(tuple),
)
def test_every_span_lies_in_the_draft_and_every_fix_changes_it(draft, rules):
    reader = Reader(person=SAM, knows_manners=True, rules=rules, ending=ENDING)
    for remark in check(draft, "tell Sam", None, [], [], reader=reader):
        assert all(0 <= start < end <= len(draft) for start, end in remark.spans)
        assert list(remark.spans) == sorted(remark.spans)
        assert remark.fixed != draft
        assert bool(remark.fix_label) == (remark.fixed is not None)
