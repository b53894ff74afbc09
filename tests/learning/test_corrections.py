"""Which corrections an edit shows, which of them may be kept, and which become rules."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aum_core.domain.cards import Correction
from aum_core.learning.corrections import observe
from aum_core.learning.rule_proposals import conflicts, covers, proposals
from aum_core.learning.screening import style_only
from aum_core.style import rule_kinds

OPENER = "I hope this email finds you well"
DRAFT = (
    f"Dear Mr Baker,\n\n{OPENER}. The tiles are ready, and I just wanted to reach out about "
    "delivery! We do not charge for it.\n\nKind regards,"
)


@pytest.fixture
def kept(models):
    def screened(old, new, asked=""):
        observed = observe(DRAFT, DRAFT.replace(old, new))
        return style_only(observed, ["Baker"], asked, [], models._finder(), models._subjects())

    return screened


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("Dear", "Hello", "Open with “Hello”."),
        ("Dear Mr Baker,\n\n", "", "Leave out the greeting."),
        ("Mr Baker", "Tom", "Greet people by their first name alone."),
        ("Baker,", "Baker:", "End the greeting with “:”."),
        ("Kind regards,", "Toodle-oo,", "Sign off with “Toodle-oo,”."),
        ("\n\nKind regards,", "", "Leave out the sign-off."),
        (f"{OPENER}. ", "", f"Do not write “{OPENER}”."),
        ("just ", "", "Leave out “just”."),
        ("reach out", "get in touch", "Write “get in touch” instead of “reach out”."),
        ("for it.", "for it. Have a lovely weekend.", "Add “Have a lovely weekend” where it fits."),
        ("!", ".", "Use no exclamation marks."),
        ("for it.", "for it. 🙂", "Add an emoji where it fits."),
        ("do not", "don't", "Use contractions like “I'm” and “don't”."),
        ("well. ", "well.\n\n", "Break the message into short paragraphs."),
        ("ready, and", "ready.", "Keep sentences short."),
        ("\n\n", "\n", "Leave no blank line after the greeting or before the sign-off."),
        (DRAFT, DRAFT.lower(), "Write all in lower case."),
    ],
    ids=lambda text: text[:20],
)
def test_an_edit_made_twice_is_put_as_a_rule(kept, old, new, rule):
    made = kept(old, new)
    assert proposals("Work", {1: made}, []) == []
    first = proposals("Work", {1: made, 2: made}, [])[0]
    assert first.rule.text == rule
    assert first not in proposals("Work", {1: made, 2: made}, [first.rule])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("are ready", "are not ready"),
        ("ready", "ready on Friday"),
        ("tiles", "40 tiles"),
        ("for it.", "for it. Ask xiulan about it."),
        ("for it.", "for it. Say hello to mark and rose."),
        ("for it.", "for it. Come over to leeds."),
        ("for it.", "for it. My chemo starts soon."),
        ("for it.", "for it. The door code is swordfish."),
        ("Kind regards,", "Say hi to Priya,"),
        ("Kind regards,", "Priya,"),
        ("Kind regards,", "Baker,"),
        ("Dear Mr Baker,", "hey zuzu bear,"),
    ],
)
def test_facts_names_and_secrets_are_no_corrections(kept, old, new):
    assert [each for each in kept(old, new) if each.before or each.after] == []


def test_a_sentence_that_repeats_the_request_is_not_quoted(kept):
    cut = "The tiles are ready, and I just wanted to reach out about delivery! "
    assert not any(each.before for each in kept(cut, "", "ask about delivery of the tiles"))


def test_sentences_that_open_alike_are_one_habit():
    endings = ("you have questions", "that suits")
    drafts = {n: [Correction("cut_sentence", f"Let me know if {e}")] for n, e in enumerate(endings)}
    assert [p.rule.text for p in proposals("Work", drafts, [])] == [
        "Do not write “Let me know if”."
    ]


def test_opposite_rules_conflict_and_unrelated_ones_do_not():
    glad = Correction("swap", "pleased", "glad")
    assert conflicts(glad, Correction("swap", "glad", "pleased"))
    assert conflicts(Correction("cut_greeting"), Correction("first_name"))
    assert not conflicts(glad, Correction("cut_greeting"))


PIECES = ["Dear Sam,", "hi", "I hope this helps.", "It is late", "do not go", "don't", "Thanks,"]
PIECES += [
    "Jo",
    "😀",
    "!",
    "—",
    ".",
    ",",
    "\n",
    "\n\n",
    "x",
    "İ",
    "P.S.",
    "Subject: Van",
    "{a}",
    "&",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=10).map(" ".join)


@settings(max_examples=300)
@given(TEXTS, TEXTS)
def test_any_edit_gives_corrections_that_can_be_worded_and_settled(before, after):
    assert observe(before, before) == []
    for each in observe(before, after):
        rule = rule_kinds.rule_for(each.correction)
        assert rule.text
        assert rule_kinds.deed(each.correction)
        assert covers(rule.correction, each.correction)
