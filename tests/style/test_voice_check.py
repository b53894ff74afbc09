"""Remarks on drafts, and their fixes."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aum_core import bundled
from aum_core.domain.learning import RemarkKind
from aum_core.domain.profile import Field, Sample, Sharing
from aum_core.domain.tasks import TaskType
from aum_core.domain.writing import OwnText, Source
from aum_core.learning.habits import study
from aum_core.services.models import Models
from aum_core.style import fixes
from aum_core.style.voice_check import check

SAMPLES = [
    Sample(n, TaskType.COMMUNICATION, request, text, Sharing.ANYWHERE, datetime.now(UTC))
    for n, (request, text) in enumerate(
        [
            ("ask priya for time on the hull survey", "priya. need longer on hull survey. ta, m"),
            ("turn down jo's quiz", "jo. can't do the quiz, got visitors. ta, m"),
            ("thank alex for the drill", "alex. shelves are up. drill back tomorrow. ta, m"),
        ]
    )
]
LETTER = "Hi Ann,\n\nThe kiln is ready. I'm in all week, so come when you like.\n\nCheers,\nMo"
MAIL = [OwnText(LETTER, Source.EMAIL)] * 20
HABITS = study(MAIL).habits
PRIVATE = "I had to close my café in Whitby, and I've been wary of risks since."


def field(name, value, sharing=Sharing.ANYWHERE):
    return Field(bundled.fields()[name], value, sharing)


pytestmark = pytest.mark.usefixtures("models")
MODELS = Models()


def remarks(draft, request="tell sam it is late", habits=None, samples=SAMPLES, fields=()):
    found = check(draft, request, habits, samples, fields, MODELS._finder())
    return {remark.kind: remark for remark in found}


def test_a_draft_in_the_users_voice_gets_no_remark():
    assert remarks("sam. it's late, sorry. ta, m") == {}
    assert remarks("Hi Sam,\n\nIt's late, sorry.\n\nCheers,\nMo", habits=HABITS) == {}
    assert remarks("  ") == {}


def test_three_samples_support_mild_remarks_and_two_do_not():
    draft = "Dear Sam,\n\nIt is late.\n\nBest regards,"
    found = remarks(draft)
    assert found[RemarkKind.SIGN_OFF].text == "You tend to sign off with 'ta'."
    assert found[RemarkKind.SIGN_OFF].fixed == "Dear Sam,\n\nIt is late.\n\nta,\nm"
    assert found[RemarkKind.GREETING].fixed == "Sam,\n\nIt is late.\n\nBest regards,"
    assert found[RemarkKind.CASING].fixed == "dear sam,\n\nit is late.\n\nbest regards,"
    assert remarks(draft, samples=SAMPLES[:2]) == {}


def test_length_is_remarked_on_unless_it_was_asked_for():
    draft = "Hi Sam,\n\n" + "It's late again, sorry. " * 8 + "\n\nCheers,\nMo"
    assert remarks(draft, habits=HABITS)[RemarkKind.LENGTH].text == (
        "This is about twice your usual length: 36 words, where you tend to write about 17."
    )
    assert remarks(draft, "write Sam a detailed email", HABITS) == {}


def test_the_overall_measure_speaks_when_no_single_habit_is_broken():
    draft = (
        "Hi Sam,\n\nRegrettably (as was perhaps foreseeable), it has been delayed; "
        "would another date suit?\n\nCheers,\nMo"
    )
    habits = study(OwnText(LETTER.replace("kiln", "k" * n), Source.EMAIL) for n in range(2, 22))
    assert list(remarks(draft, habits=habits.habits)) == [RemarkKind.STYLE]
    assert remarks(LETTER, "tell Ann", habits.habits) == {}


def test_a_story_needs_no_greeting():
    assert remarks("The fox slept. " * 40, "write a story about a letter", HABITS) == {}


def test_the_request_picks_the_register():
    habits = study(MAIL + [OwnText("on my way", Source.WHATSAPP)] * 20).habits
    assert remarks("running late", "tell sam", habits) == {}
    assert RemarkKind.CASING in remarks("running late", "email sam", habits)


def test_stock_phrases_are_removed_unless_the_user_writes_them():
    draft = "Hi Sam,\n\nI hope this finds you well.\n\nIt's late.\n\nCheers,\nMo"
    remark = remarks(draft, habits=HABITS)[RemarkKind.PHRASE]
    assert remark.text == "You never write 'I hope this finds you well'."
    assert remark.fixed == "Hi Sam,\n\nIt's late.\n\nCheers,\nMo"
    assert remarks(draft, habits=study([OwnText(draft, Source.EMAIL)] * 5).habits) == {}


def test_an_avoided_phrase_inside_a_real_sentence_has_no_fix():
    avoided = field("avoided_phrases", "I don't write 'let's sync' or “touch base”.")
    remark = remarks("sam. let’s sync on it. ta, m", fields=[avoided])[RemarkKind.PHRASE]
    assert (remark.text, remark.fixed) == ("You have said that you never write 'let’s sync'.", None)


@pytest.mark.parametrize(
    ("fix", "before", "after"),
    [
        (fixes.lower_cased, "Ask Jo@Ex.org re NHS Plan.PDF", "ask Jo@Ex.org re NHS Plan.PDF"),
        (fixes.lower_cased, "I'm at 4 Mill Road, Élodie", "i'm at 4 Mill Road, élodie"),
        (fixes.capitalised, "ex.org is up. i think, e.g. now", "ex.org is up. I think, e.g. now"),
        (fixes.without_exclamations, "What?! See ex.org/#!/a!", "What? See ex.org/#!/a."),
        (fixes.without_emoji, "Done 🎉 See you 👍🏽\n😀 Bye", "Done. See you\nBye"),
        (fixes.without_long_dashes, "Late — again, 3—4 days", "Late, again, 3—4 days"),
        (fixes.contracted, "I am sure it is. Do not go.", "I'm sure it is. Don't go."),
    ],
)
def test_fixes_leave_addresses_and_links_alone(fix, before, after):
    assert fix(before) == after


def test_details_that_were_not_asked_for_are_flagged_even_in_lower_case():
    found = remarks("sam. dave has it, back friday with 4 more. ta, m")
    assert found[RemarkKind.INVENTED].text == (
        "'dave', 'friday' and '4' are not in your request. Check before you send."
    )


@pytest.mark.parametrize(
    ("asked", "written"),
    [
        ("3 days", "three days"),
        ("twenty-five", "25"),
        ("tue at 3pm", "tuesday at 15:00"),
        ("3 Sept", "september 3rd"),
        ("£1500", "£1,500.00"),
        ("acme", "at Acme's yard"),
    ],
)
def test_a_detail_may_be_put_another_way(asked, written):
    assert remarks(f"sam. {written}. ta, m", f"tell sam {asked}") == {}


def test_a_fact_from_a_sample_is_told_from_an_invented_one():
    found = remarks("sam. late, priya has the hull survey. ta, m")
    assert list(found) == [RemarkKind.COPIED]
    assert found[RemarkKind.COPIED].text.startswith("'priya' and 'hull survey' are in one of")
    assert remarks("sam. hull survey is late. ta, m", "tell sam the hull survey is late") == {}


@pytest.mark.parametrize("echo", [PRIVATE, "wary of risks since my café closed", "not in Whitby"])
def test_a_private_field_is_noticed_first(echo):
    draft = f"sam. {echo}. see dave. ta, m"
    first = check(
        draft, "tell sam", None, [], [field("difficult_episodes", PRIVATE, Sharing.LOCAL)]
    )
    assert first[0].text == "This seems to repeat 'Hard times', which you keep private."
    assert RemarkKind.PRIVATE not in remarks(draft, fields=[field("difficult_episodes", PRIVATE)])


def test_a_shared_word_is_no_echo():
    private = field("difficult_episodes", PRIVATE, Sharing.NEVER)
    assert remarks("sam. late, meet at the café. ta, m", fields=[private]) == {}


def test_a_name_is_not_found_in_a_word_with_the_same_stem():
    private = [field("moral_framework", "I give all the same care.", Sharing.LOCAL)]
    assert RemarkKind.PRIVATE not in remarks("Hi Sam, yes.", "say yes", fields=private)


def test_the_end_of_a_long_draft_is_checked():
    assert "'Zuzka'" in remarks("it is late. " * 9_000 + "ask Zuzka.")[RemarkKind.INVENTED].text


LINK = "https://Ex.org/A!b"
PIECES = ["Dear Sam,", "hi", "I hope this helps.", "It is late", "do not go", "Thanks,", "Jo", "😀"]
PIECES += ["!", "—", ".", "\n", "\n\n", "x", "İ", "ſix", "[Name]", "Subject: Van", LINK]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), st.sampled_from([None, HABITS])
)
def test_a_fix_settles_its_remark_and_keeps_links(draft, habits):
    for remark in check(draft, "tell sam", habits, SAMPLES, []):
        assert bool(remark.fix_label) == (remark.fixed is not None)
        if remark.fixed is not None:
            after = check(remark.fixed, "tell sam", habits, SAMPLES, [])
            assert remark.text not in [later.text for later in after]
            assert remark.fixed.count(LINK) == draft.count(LINK)
