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


def read(chunks, masks=(), given=None):
    shown = []

    def show(update):
        shown[:] = [update.text] if update.restart else [*shown, update.text]

    reply = Reply(masks, show, given=given)
    for chunk in chunks:
        reply.feed(chunk)
    draft = reply.finish().draft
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
        ("hm, so\n</think>\n\nhello", "hello"),
        ("<thinking>hm</thinking>\nhello", "hello"),
        ("<thought>hm </think> hm</thought>hello", "hello"),
        ("[THINK]hm[/THINK]hello", "hello"),
        ("<|channel>thought\nhm<channel|>hello", "hello"),
        (
            "<|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>hi",
            "hi",
        ),
        ("Hi Pat, it prints:\n</think>\nand stops.", "Hi Pat, it prints:\n</think>\nand stops."),
        ("Pat, the tag is </think> and no other", "Pat, the tag is </think> and no other"),
        ('Pat, it prints "</think>" twice', 'Pat, it prints "</think>" twice'),
        ("Pat, see:\n```\n</think>\n```", "Pat, see:\n```\n</think>\n```"),
        ("nul\x00 and \ud83d", "nul\ufffd and \ufffd"),
    ],
)
def test_reasoning_is_left_out_of_the_draft(stream, draft, step):
    assert read([stream[i : i + step] for i in range(0, len(stream), step)]) == draft


@pytest.mark.parametrize("step", [1, 100])
@pytest.mark.parametrize(
    "stream", ["Pat, it ends with\n</think>\nevery time", "<think> is back, Pat"]
)
def test_a_tag_that_the_user_wrote_about_is_theirs(stream, step):
    assert read(pieces(stream, step), given="tell Pat about <think> and </think>") == stream


def test_a_preamble_is_never_shown_and_leaves_the_users_case_alone():
    shown = []
    reply = Reply(HIDDEN, lambda update: shown.append(update.text), given="")
    whole = "Sure! Here's a draft:\n\nhi [NAME_1],\n\nthe kiln is free."
    for piece in pieces(whole, 3):
        reply.feed(piece)
    assert "".join(shown) == "hi priya,\n\nthe kiln is free."
    assert reply.finish().whole == whole.replace("[NAME_1]", "Priya")


wrapping = ["Sure!", "Here's a draft:", "\n", "\n\n", "```", "---", "**", "hi Pat,", "Subject: x"]
wrapping += ["<think>", "</think>", "Let me know if you'd like changes", " ", "[NAME_1]", '"']


@given(st.lists(st.sampled_from(wrapping), max_size=12).map("".join), st.integers(1, 9))
def test_nor_does_the_split_matter_to_what_is_set_aside(text, step):
    assert read(pieces(text, step), HIDDEN, "") == read([text], HIDDEN, "")


def test_a_reply_is_limited_to_2_mb():
    reply = Reply((), ignore)
    reply.feed("x" * 2_000_000)
    with pytest.raises(WriterError, match="2 MB"):
        reply.feed("x")
    assert len(reply.finish().draft) == 2_000_000
