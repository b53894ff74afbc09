"""What a writer puts around a message goes, and all that may be the user's own stays."""

import pytest

from aum_core.language.unwrapping import Unwrapped, unwrapped

ASKED = "tell Pat the kiln is booked for friday"
MESSAGE = "hi Pat,\n\nthe kiln is booked for friday.\n\ncheers"


@pytest.mark.parametrize(
    "reply",
    [
        "Sure! Here's a draft of your message:\n\n{}\n\nLet me know if you'd like any changes!",
        "Certainly.\n\nHere is a short note to Pat about the kiln:\n\n{}",
        "Here’s a version in your voice:\n\n---\n\n{}\n\n---\n\nWant me to add the time?",
        "**Draft:**\n{}",
        "Sure!\n\n{}",
        "Hier ist ein Entwurf:\n\n{}",
        "```\n{}\n```",
        "```text\n{}\n```\n\nFeel free to adjust it.",
        "Here's your message:\n\n```\n{}",
        '"{}"',
        "{}\n\n---\nI kept it short.",
        "{}\n\n(Would you like it more formal?)",
        "{}\n\nLet me know if you want any changes.",
        "{}<|return|>",
        "Sure, I can help with that! Here's a draft:\n\n{}\n\nWould you like me to make it warmer?",
        "Based on your samples, here's a draft:\n\n{}\n\nWant a shorter version?",
        "Here you go:\n\n{}\n\nIf you want, I can make it sound warmer or firmer.",
        'Sure! Here\'s a draft: "{}"',
        "Here's a draft:\n\n---\n{}\n---\nShort and friendly. Tell me what you think.",
    ],
)
def test_the_wrapping_goes(reply):
    assert unwrapped(reply.format(MESSAGE), ASKED) == Unwrapped(MESSAGE)


@pytest.mark.parametrize(
    "reply",
    ["Subject: Kiln\n\n{}", "**Subject:** Kiln\n{}", "Here's the email:\n\nSubject: Kiln\n\n{}"],
)
def test_a_subject_line_is_set_apart(reply):
    assert unwrapped(reply.format(MESSAGE), ASKED) == Unwrapped(MESSAGE, "Kiln")


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("booked for **friday**, *not* `monday`", "booked for friday, not monday"),
        ("## Plan\n* load it\n* fire it  \nok", "Plan\n- load it\n- fire it\nok"),
        ("see [the rota](https://example.org/r)", "see the rota (https://example.org/r)"),
        ("ask [pat@example.org](mailto:pat@example.org)", "ask pat@example.org"),
    ],
)
def test_markdown_marks_go(marked, plain):
    assert unwrapped(marked, ASKED).message == plain


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ("say yes to Pat", "Sure!\n\nFriday works for me."),
        ("say yes to Pat", "Of course, here is my address:\n\n4 Kiln Lane"),
        ("send Pat the revised draft", "Here's the revised draft:\n\nClause 4 now says 30 days."),
        ("send Pat a draft of the contract", "Here's a draft of the contract:\n\nClause 1."),
        ("send Pat the quote", "Hi Pat,\n\nIt comes to £40.\n\nLet me know if you'd like changes."),
        ("send Pat the plan, offer changes", "hi Pat,\n\nattached\n\nta\n\nfeel free to change it"),
        ("invite Pat", "hi Pat,\n\nparty on friday\n\ncheers\n\nlet me know if you can come"),
        ("ask Pat if the speech should be more formal", "hi\n\nwould you like it more formal?"),
        (ASKED, "hi Pat,\n\nbooked.\n\ncheers\n\nP.S. let me know if you'd like any changes"),
        (ASKED, "2 * 3 * 4 is 24, 2*3*4 too, and so is 4!\n# of guests: 4\n#1 fan, __init__, a*"),
        ("tell Pat it is **not** on", "it is **not** on, **sorry**"),
        ("a note for Pat in Markdown", "# Kiln\n\n**friday**"),
        ("send Pat the command", "run this:\n\n```\nrm **/*.tmp `pwd`\n```"),
        ("write the script", "```python\nprint(2 ** 3)\n```"),
        (ASKED, "Subject: Kiln"),
        ("invoice, new IBAN DE44", "hi,\n\nattached\n\ncheers\n\nfeel free to change it to DE44"),
        ("party at 7, no suit", "party at 7\n\nFeel free to wear something more casual."),
        ("speech, ask if it suits", "Here it is.\n\nLet me know if the tone is right."),
        ("agenda, now in room 4", "Agenda below.\n\n---\n\nNote: the meeting moved to room 4."),
        ("has Sam met ERROR 42", "```\nERROR 42\n```\n\nLet me know if you've seen this before."),
        (ASKED, "Sure!\n\nHi Pat, see you at 6."),
        (ASKED, "This is urgent!\n\nHi Pat, the server is down."),
        (ASKED, "Here's the letter I sent to the landlord:\n\nDear Mr Hall,\n\nThe roof leaks."),
        (ASKED, "Sure, here's the address:\n\nHi-Fi Centre, 12 Mill Road"),
        (ASKED, '"Fire" means hot, and "bisque" means first'),
        (ASKED, "hi Pat,\n\nbooked.\n\n---\nInes Varga\nFernhollow"),
    ],
)
def test_the_users_own_content_stays(asked, message):
    assert unwrapped(message, asked) == Unwrapped(message)


@pytest.mark.parametrize(
    ("last", "stays"),
    [
        ("Let me know if you'd like any changes!", False),
        ("Let me know if you need to change it.", True),
    ],
)
def test_under_no_sign_off_only_a_plain_offer_goes(last, stays):
    found = unwrapped(f"Here's a draft:\n\nkiln's booked\n\n{last}", ASKED)
    assert found.message == "kiln's booked" + f"\n\n{last}" * stays


def test_a_last_line_that_is_the_users_habit_stays():
    message = f"{MESSAGE}\n\nlet me know if you want any changes"
    assert unwrapped(message, ASKED, "done\nlet me know if you want any changes").message == message
