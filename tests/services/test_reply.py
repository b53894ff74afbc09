"""A writer's stream becomes the draft: reasoning out, hidden details back in."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aum_core.domain.details import Finding, FindingKind
from aum_core.domain.errors import WriterError
from aum_core.domain.placeholders import restored, strays
from aum_core.domain.work import ignore
from aum_core.services.drafting._reply import Reply

HIDDEN = (
    Finding(FindingKind.NAME, "priya", "[NAME_1]"),
    Finding(FindingKind.NAME, "Ode", "[NAME_12]"),
    Finding(FindingKind.BIRTH_DATE, "2 May 2017", "[BIRTH_DATE_1]"),
    Finding(FindingKind.ORGANISATION, "Hexley & Co", "[ORGANISATION_1]"),
    Finding(FindingKind.PASSWORD, r"pa\1ss [NAME_12]", "[PASSWORD_1]"),
)


def read(chunks, masks=()):
    shown = []
    reply = Reply(
        masks, lambda update: shown.clear() if update.restart else shown.append(update.text)
    )
    for chunk in chunks:
        reply.feed(chunk)
    draft = reply.finish()
    assert "".join(shown).rstrip() == draft
    return draft


def pieces(text, step):
    return [text[i : i + step] for i in range(0, len(text), step)]


@pytest.mark.parametrize("step", [1, 4, 100])
@pytest.mark.parametrize(
    ("stream", "draft"),
    [
        ("[NAME_1], [name_1], [Name 1], [NAME1], [ NAME-1 ]", "priya, priya, priya, priya, priya"),
        (r"{NAME_1} {{NAME_1}} <NAME_1> [[NAME_1]] \[NAME\_1\] 【NAME_1】", "priya " * 5 + "priya"),
        ("ask NAME_1 (NAME_12), **[NAME_1]**'s", "ask priya (Ode), **priya**'s"),
        ("born [birth date 1], at [ORGANIZATION_1]", "born 2 May 2017, at Hexley & Co"),
        ("Dear [NAME_1],", "Dear Priya,"),
        ("[NAME_01] [FIRST_NAME_1] at [ORG_1]", "priya priya at Hexley & Co"),
        ("use [PASSWORD_1]", r"use pa\1ss [NAME_12]"),
        ("name 1, my_name_1, name_1@x.org, [NAME_", "name 1, my_name_1, name_1@x.org, [NAME_"),
    ],
)
def test_a_bent_placeholder_is_repaired(stream, draft, step):
    assert read(pieces(stream, step), HIDDEN) == draft


parts = ["[NAME_1]", "NAME_12", "{{", "}}", "[", "]", "\\", "_", "name", "1", " ", "A", "@", "."]


@given(st.lists(st.sampled_from(parts), max_size=14).map("".join), st.integers(1, 9))
def test_where_the_stream_is_split_makes_no_difference(text, step):
    assert read(pieces(text, step), HIDDEN) == restored(text, HIDDEN).strip()


def test_made_up_placeholders_are_told_from_the_users_own_brackets():
    draft = "[NAME_7], [NAME], PHONE_2, [CITY_1], [note 1], [TODO], row_1 and [ID_3]"
    assert strays(draft, ["fill in [ID_3]"]) == ["[NAME_7]", "PHONE_2", "[CITY_1]", "[NAME]"]
    assert strays("[NAME_1's] dog, NAME 2, [Your Name]", []) == ["NAME_1", "NAME 2", "[Your Name]"]


@pytest.mark.parametrize("step", [1, 3, 100])
@pytest.mark.parametrize(
    ("stream", "draft"),
    [
        ("<think>hm</think>\n\nhello", "hello"),
        ("hm, so</think> hello", "hello"),
        ("a < b, use <think> and </think> tags <thi", "a < b, use <think> and </think> tags <thi"),
        ("<think>never finished", ""),
        ("nul\x00 and \ud83d", "nul\ufffd and \ufffd"),
    ],
)
def test_reasoning_is_left_out_of_the_draft(stream, draft, step):
    assert read([stream[i : i + step] for i in range(0, len(stream), step)]) == draft


def test_a_reply_is_limited_to_2_mb():
    reply = Reply((), ignore)
    reply.feed("x" * 2_000_000)
    with pytest.raises(WriterError, match="2 MB"):
        reply.feed("x")
    assert len(reply.finish()) == 2_000_000
