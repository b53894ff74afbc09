import pytest

from aum_core.domain.writing import Author
from aum_core.sources import limits, pasted_authors
from tests.sources.samples import pasted

ANDROID = "3/9/25, 8:15\u202fPM - "
IOS = "[09/03/2025, 20:15:07] "


@pytest.mark.parametrize(
    "stamp",
    [
        ANDROID,
        IOS,
        "09.03.25, 20:15 - ",
        "2025-03-09 20.15 - ",
        "9/3/2025, 8:15 p.\xa0m. - ",
        "[2025/3/9 下午8:15:07] ",
        "[20:15, 09/03/2025] ",
        "\u200f٩\u200f/٣\u200f/٢٠٢٥، ٨:١٥ م - ",
    ],
)
def test_stamps(stamp):
    chat = f"{stamp}Bo added Ana\n{stamp}Ana: plan: tea\n\nthen cake\n{stamp}Bo: yes\n"
    assert pasted(chat, ["ana"]) == ["plan: tea\n\nthen cake"]


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        (f"{ANDROID}Ana: <Media omitted>", []),
        (f"{ANDROID}Ana: <Médias omis>", []),
        (f"{ANDROID}Ana: You deleted this message", []),
        (f"{ANDROID}Ana: IMG-1.jpg (file attached)\nlook", ["look"]),
        (f"{ANDROID}Ana: soon <This message was edited>", ["soon"]),
        (f"{ANDROID}Ana: POLL:\nWhen?\nOPTION: Friday (1 vote)", []),
        (f'{ANDROID}Ana changed the subject to "Trip: York"', []),
        (f"{ANDROID}Meta AI: Here is a poem", []),
        (f"{ANDROID}Ana: https://example.net/x", []),
        (f"{ANDROID}Ana: <3 you ->", ["<3 you ->"]),
        (f"{ANDROID}Ana: try example.com (the new one)", ["try example.com (the new one)"]),
        (f"\u200e{IOS}Ana: \u200eBild weggelassen", []),
        (f"\u200e{IOS}Ana: look \u200e<attached: 1.jpg>", ["look"]),
        (f"\u200e{IOS}Ana: plan.pdf • \u200e3 pages \u200edocument omitted", []),
        (f"{IOS}Ana: {'a' * 3 * limits.TEXT_CHARS}", []),
    ],
    ids=lambda value: str(value)[:60],
)
def test_what_the_app_wrote_goes(line, kept):
    assert pasted(f"{IOS}Ana: first\n{line}\n{IOS}Ana: last") == ["first", *kept, "last"]


def test_overlapping_exports_count_each_message_once(read):
    lines = [f"3/9/25, 8:1{minute} PM - Ana: ok\n" for minute in (1, 2, 2, 3)]
    texts, tally = read("".join(lines[:3]), "".join(lines[1:]))
    assert (texts, tally.skipped) == (["ok"] * 4, {"already read": 2})


def test_names_are_listed_as_shown():
    chat = f"{IOS}Bo: a\n{IOS}~\u202fZoe\u0308: b\n{IOS}\u202aZoë\u202c: c\n"
    assert pasted_authors(chat) == [Author("Zoë", 2), Author("Bo", 1)]
