"""Another assistant's memory, split into lines and matched to fields."""

import pytest

from aum_core.domain.errors import LimitExceeded
from aum_core.domain.limits import FIELD_CHARS, REQUEST_CHARS
from aum_core.learning.first_person import in_first_person
from aum_core.learning.memory import match_memory

PASTED = """## Saved memories
1. [2025-03-02] - User works as a nurse.
2. Speaks Welsh and French (2024-11-02)

Preferences
- Never use emoji. Keep answers concise.
• Enjoys birdwatching and long walks by the sea, above all in
  the winter.
- User works as a nurse.
"""


def test_a_pasted_list_is_split_and_matched(embedder):
    lines = match_memory(PASTED, embedder)
    assert [(line.text, line.fields[0]) for line in lines] == [
        ("I work as a nurse.", "social_roles"),
        ("I speak Welsh and French", "languages"),
        ("Never use emoji.", "punctuation_and_casing"),
        ("Keep answers concise.", "message_length"),
        ("I enjoy birdwatching and long walks by the sea, above all in the winter.", "interests"),
    ]
    assert all(len(set(line.fields)) == 3 for line in lines)
    assert lines[1].sure


def test_a_line_that_fits_nothing_is_not_sure(embedder):
    assert not match_memory("Flange torque 40 Nm", embedder)[0].sure


def test_sizes(embedder):
    assert match_memory(" \n---\n", embedder) == []
    lines = match_memory(" ".join(f"word{n}" for n in range(300)), embedder)
    assert max(len(line.text) for line in lines) <= FIELD_CHARS
    with pytest.raises(LimitExceeded):
        match_memory("a" * (REQUEST_CHARS + 1), embedder)


@pytest.mark.parametrize(
    ("note", "mine"),
    [
        ("Has a dog", "I have a dog"),
        ("User prefers tea and dislikes coffee.", "I prefer tea and dislike coffee."),
        ("The user often studies at night.", "I often study at night."),
        ("User lives with their sister.", "I live with my sister."),
        ("User's dog is deaf.", "My dog is deaf."),
        ("Doesn't drive", "I don't drive"),
        ("Has a son who plays chess.", "I have a son who plays chess."),
    ],
)
def test_simple_notes_turn_into_first_person(note, mine):
    assert in_first_person(note) == mine


@pytest.mark.parametrize(
    "note",
    [
        "Likes cats and walks.",
        "User helps students with their essays.",
        "Has a son who plays chess and likes maths.",
        "Has a sister and borrows her car.",
        "Owns a van and repairs bikes.",
        "Plans should be short.",
        "User interfaces are my job.",
        "Use short words.",
    ],
)
def test_doubtful_notes_are_left_alone(note):
    assert in_first_person(note) == note
