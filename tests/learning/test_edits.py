"""What edits to drafts reveal."""

import pytest

from aum_core import bundled
from aum_core.learning.edits import contradictions, observe

EDITS = bundled.table("style")["edit"]
CUT, NOTHING = frozenset({"cut_greeting"}), frozenset()


@pytest.mark.parametrize(
    ("one", "other", "forwards", "backwards"),
    [
        ("Hi Sam,\nIt came.", "It came.", "cut_greeting", "added_greeting"),
        ("It came.\nBest,\nJo", "It came.", "cut_sign_off", "added_sign_off"),
        ("It came. " * 10, "It came. " * 5, "shortened", "lengthened"),
        ("It came. All good.", "it came. all good.", "lower_cased", "capitalised"),
        ("It came. 🎉", "It came.", "removed_emoji", "added_emoji"),
        ("It came!", "It came.", "removed_exclamations", "added_exclamations"),
        ("Bring:\n- Tea\n- Jam", "Bring tea and jam.", "removed_list", "added_list"),
        ("I do not mind.", "I don't mind.", "contracted", "spelt_out"),
    ],
)
def test_each_kind_of_change_is_seen_alone(one, other, forwards, backwards):
    assert observe(one, other) == {forwards}
    assert observe(other, one) == {backwards}
    assert {forwards, backwards} <= EDITS.keys()


def test_correcting_a_fact_or_clearing_the_draft_is_no_change_of_style():
    assert observe("Hi Sam, come on Monday.", "Hi Jo, come on Friday.") == NOTHING
    assert observe("Hi Sam, come on Monday!", "") == NOTHING


def test_a_repeated_change_contradicts_the_field():
    (found,) = contradictions([CUT, NOTHING, CUT, CUT, CUT], {"greetings": "I open with 'Hi'."})
    assert found.field == "greetings"
    assert found.evidence == "You cut the greeting in 4 of your last 5 edits"
    assert found.value == "I usually skip the greeting and go straight to the point."


def test_few_old_or_unknown_changes_are_passed_over():
    assert contradictions([CUT, CUT], {}) == []
    assert contradictions([CUT] * 9 + [NOTHING] * 3, {}) == []
    assert contradictions([frozenset({"from_a_later_version"})] * 5, {}) == []


def test_the_rest_of_a_field_is_kept():
    fields = {"punctuation_and_casing": "I write in lower case. I often add an emoji."}
    (found,) = contradictions([frozenset({"removed_emoji"})] * 3, fields)
    assert found.value == "I write in lower case. I hardly ever use emoji."


@pytest.mark.parametrize("kind", EDITS)
def test_accepting_a_suggestion_settles_it_whatever_the_field_said(kind):
    recent, field = [frozenset({kind})] * 3, EDITS[kind]["field"]
    assert contradictions(recent, {field: ""})
    picks = [pick.text for pick in bundled.fields()[field].picks]
    for before in ["", *picks, *(e["value"] for e in EDITS.values() if e["field"] == field)]:
        for found in contradictions(recent, {field: before}):
            assert contradictions(recent, {field: found.value}) == []
