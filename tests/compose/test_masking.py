import pytest
from hypothesis import given
from hypothesis import strategies as st

from aum_core.details import masking
from aum_core.domain.errors import WriterError
from aum_core.domain.work import ignore
from aum_core.services.drafting._reply import Reply
from tests.support.people import fill_marked, prepare, send

NAMES = ["Priya", "Anne O'Neil", "田中"]
WITHHELD = ["I dread being found out.", "INTJ"]


def masked(text):
    return masking.find([text], NAMES, WITHHELD)[1][0]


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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mail p.o'r+x@mail.example.org.", "mail [EMAIL_1]."),
        ("priya@example.com", "[EMAIL_1]"),
        ("ring +44 (0)20 7946 0958, or (555) 010-9999", "ring [PHONE_1], or [PHONE_2]"),
        ("07700900123 or 06.12.34.56.78", "[PHONE_1] or [PHONE_2]"),
        ("card 4111 1111 1111 1111 and 378282246310005", "card [CARD_1] and [CARD_2]"),
        ("key sk-proj-abcdefghijklmnopqrst ok", "key [KEY_1] ok"),
        ("token 9f8e7d6c5b4a39281706f5e4d3c2b1a0", "token [KEY_1]"),
        (
            "ask Priya, then Priya's boss, then priya",
            "ask [NAME_1], then [NAME_1]'s boss, then [NAME_2]",
        ),
        ("to Anne\nO’Neil and 田中さん", "to [NAME_1] and [NAME_2]さん"),
        ("say i dread  being found out, kindly", "say [PRIVATE_1], kindly"),
        ("[name_1] is not Priya", "[name_1] is not [NAME_2]"),
    ],
)
def test_details_become_placeholders(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "on 2026-12-25 14:30, or 25.12.2026, in 2024-2026",
        "£1250000 or 1,250,000 or 3.14159265, from 10.30-11.45",
        "Priyanka is an INTJ who likes antidisestablishmentarianism",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert masked(text) == text


details = st.sampled_from(["Priya", "a@b.co", "07700 900123", "[NAME_1]", "[", "]", "x", "<", "é"])


@given(st.lists(details, min_size=1, max_size=12).map(", ".join), st.integers(1, 9))
def test_an_echo_split_anywhere_restores_the_text(text, step):
    masks, (hidden,) = masking.find([text], NAMES, [])
    assert "Priya" not in hidden
    assert read([hidden[i : i + step] for i in range(0, len(hidden), step)], masks) == text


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


def test_masked_details_never_arrive_and_come_back_in_the_draft(session, server):
    fill_marked(session)
    session.profile.set_field("fear_map", WITHHELD[0])
    session.profile.edit_sample(1, "communication", "give my number", "it's 07700 900123")
    session.settings.change(names=["Priya"])
    session.destinations.add(server.destination())
    request = "tell Priya that I dread being found out"
    assert {f.kind for f in prepare(session, request).findings} == {"name", "private", "phone"}
    server.chunks = ["[name", "_1], ring [PHONE_1]"]
    entry = send(session, request, mask=True, task="communication")
    assert server.bodies == [entry.body.encode()]
    assert not [detail for detail in ("Priya", "dread being", "900123") if detail in entry.body]
    assert entry.draft == "Priya, ring 07700 900123"


def test_nothing_is_pointed_out_for_a_local_writer(session, server):
    session.destinations.add(server.destination(local=True))
    assert prepare(session, "email a@b.co about lunch").findings == ()
