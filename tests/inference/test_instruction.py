import pytest
from hypothesis import given
from hypothesis import strategies as st

from aum_core.domain.limits import REQUEST_CHARS
from aum_core.inference.instruction import instruction_of

PASTES = [
    "What is the capital of Burkina Faso?",
    "The moon is a lantern\nthe sea is a drum\nand I wait on the shingle",
    "Day 1: fly to Oslo\nDay 2: fjord cruise\n\nPlan for rain.",
    "Hi Jo,\n\nPlease write a poem for the newsletter. Can you explain the delay?\n\nBest, Al",
]
LAYOUTS = {
    "after a colon": lambda paste: f"reply to this: {paste}",
    "under a colon": lambda paste: f"reply to this:\n{paste}",
    "under": lambda paste: f"reply to this\n\n{paste}",
    "above": lambda paste: f"{paste}\n\nreply to this",
    "windows line ends": lambda paste: f"reply to this\r\n\r\n{paste}",
    "quotes": lambda paste: f'reply to this "{paste}"',
    "curly quotes": lambda paste: f"“{paste}” reply to this",
    "fenced": lambda paste: f"```\n{paste}\n```\nreply to this",
    "unclosed fence": lambda paste: f"reply to this ```{paste}",
    "marked": lambda paste: "> " + paste.replace("\n", "\n> ") + "\nreply to this",
}


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_pasted_text_is_left_out(layout, paste):
    assert instruction_of(LAYOUTS[layout](paste)).strip(' :."') == "reply to this"


@pytest.mark.parametrize(
    "text",
    [
        "tell mum i'll be late",
        "ask Dr. Rao if it's ok and say I'm sorry we're late",
        "plan my Saturday: parcel before noon, then a film at 4:30",
        'who wrote "Jane Eyre"',
        "Answer this question: how deep is the Baltic?",
        '"write a poem about a heron"',
    ],
)
def test_own_words_are_kept(text):
    assert instruction_of(text) == text


@pytest.mark.parametrize(
    ("text", "instruction"),
    [
        (
            "The tap leaks. Email the landlord. Be firm.",
            "Email the landlord. The tap leaks. Be firm.",
        ),
        (
            "My aunt is cross with me.\n\nWhat should I do?",
            "What should I do? My aunt is cross with me.",
        ),
        (
            "Sam sent me this: Who won in 1966? What do I say back?",
            "What do I say back? Sam sent me this:",
        ),
        ("Roses are red. Violets are blue. Reply to this.", "Reply to this."),
        ("is this any good?\n\nWrite to me, my love", "is this any good?"),
        ("answer this email: how tall is Everest?", "answer this email:"),
        ("respond to 'what's the tallest tree on earth?'", 'respond to "..."'),
        ("Please review the figures and send them by Friday.\n\nsay yes", "say yes"),
    ],
)
def test_the_ask_comes_first(text, instruction):
    assert instruction_of(text) == instruction


def test_an_ask_is_found_at_either_end_of_a_long_request():
    filler = "The harbour froze that winter. " * 3_000
    assert instruction_of(f"decline politely\n{filler}") == "decline politely"
    assert instruction_of(f"{filler}Thank Ida.").startswith("Thank Ida.")


@pytest.mark.parametrize(
    "unit", ["a", " ", "\n", '"', "“", " '", "a'", "`", ">", ": ", ". ", "please ", "ly ", "x\n"]
)
def test_the_longest_repetitive_request_gives_a_short_instruction(unit):
    assert 0 < len(instruction_of(unit * (REQUEST_CHARS // len(unit)))) < 1_000


@given(st.text(min_size=1) | st.text("a \n>\"'`:.?", min_size=1))
def test_never_empty(text):
    instruction = instruction_of(text)
    assert instruction
    assert instruction.strip() or not text.strip()
