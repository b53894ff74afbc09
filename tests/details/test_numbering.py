import pytest
from hypothesis import given
from hypothesis import strategies as st

from aum_core.details.numbering import Placeholders
from aum_core.domain.details import FindingKind
from aum_core.domain.placeholders import restored

NAME = FindingKind.NAME


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            ["Gordon Pellew", "gordon", "Pellew"],
            ["[NAME_1] [SURNAME_1]", "[NAME_1]", "[SURNAME_1]"],
        ),
        (["Pellew", "Ann", "Gordon Pellew"], ["[SURNAME_1]", "[NAME_2]", "[NAME_1] [SURNAME_1]"]),
        (
            ["Sam Ode", "Sam Lin", "Sam"],
            ["[NAME_1] [SURNAME_1]", "[NAME_2] [SURNAME_2]", "[NAME_1]"],
        ),
        (["Ida Mae van Dijk", "van Dijk"], ["[NAME_1] [MIDDLE_NAME_1] [SURNAME_1]", "[SURNAME_1]"]),
        (["Zoë\nO’Neil", "ZOË", "Zoe"], ["[NAME_1]\n[SURNAME_1]", "[NAME_1]", "[NAME_2]"]),
    ],
)
def test_one_person_has_one_number(names, expected):
    placeholders = Placeholders((), [], names)
    assert [placeholders.hide(NAME, name) for name in names] == expected


def test_numbers_go_on_from_earlier_turns_and_pass_over_lookalikes():
    first = Placeholders((), [], [])
    first.hide(NAME, "Gordon")
    first.hide(FindingKind.PHONE, "07700 900461")
    later = Placeholders(first.used, ["the column name_2"], ["Ann", "Gordon Pellew"])
    assert later.hide(NAME, "Ann") == "[NAME_3]"
    assert later.hide(FindingKind.PLACE, "Gordon") == "[NAME_1]"
    assert later.hide(NAME, "Gordon Pellew") == "[NAME_1] [SURNAME_1]"
    assert later.hide(FindingKind.PHONE, "07700 900999") == "[PHONE_2]"


def test_passwords_that_differ_in_case_are_two():
    placeholders = Placeholders((), [], [])
    hidden = [placeholders.hide(FindingKind.PASSWORD, text) for text in ("otter9", "Otter9")]
    assert hidden == ["[PASSWORD_1]", "[PASSWORD_2]"]
    assert placeholders.hide(NAME, "Ottilie") == "[NAME_1]"
    assert placeholders.hide(FindingKind.PASSWORD, "ottilie") == "[PASSWORD_3]"


words = st.sampled_from(["Ann", "Bo", "Lee", "de", "Vries"])
mentions = st.tuples(
    st.sampled_from([NAME, FindingKind.PLACE]),
    st.lists(words, min_size=1, max_size=4).map(" ".join),
)


@given(st.lists(mentions, max_size=8), st.lists(mentions, max_size=8))
def test_every_detail_comes_back_as_it_was_over_two_turns(first, second):
    earlier = {}
    for turn in (first, second):
        placeholders = Placeholders(list(earlier.values()), [], [text for _, text in turn])
        hidden = [placeholders.hide(kind, text) for kind, text in turn]
        assert [restored(each, placeholders.used) for each in hidden] == [t for _, t in turn]
        for detail in placeholders.used:
            assert earlier.setdefault(detail.placeholder, detail) == detail
