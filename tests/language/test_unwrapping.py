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
        (ASKED, '"Fire" means hot, and "bisque" means first'),
        (ASKED, "hi Pat,\n\nbooked.\n\n---\nInes Varga\nFernhollow"),
    ],
)
def test_the_users_own_content_stays(asked, message):
    assert unwrapped(message, asked) == Unwrapped(message)
