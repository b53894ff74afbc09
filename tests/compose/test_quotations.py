"""A sample that quotes a withheld field is withheld too."""

from dataclasses import replace

import pytest

from aum_core.domain.errors import ApprovalVoid
from aum_core.domain.outbound import Block
from aum_core.domain.profile import Sharing
from aum_core.domain.quotations import quotations
from aum_core.domain.tasks import TaskType
from tests.support.people import approve, keys_of, prepare, send

FIELD = (
    "I dread the letters from the bailiff. "
    "Some mornings I don't open the post until well past noon."
)
SAMPLE = "sorry, been slow. i dread the letters from the bailiff, you know that. ta"
WITHHOLDING = {
    "device only": lambda s: s.profile.set_sharing("interests", Sharing.LOCAL),
    "never": lambda s: s.profile.set_sharing("interests", Sharing.NEVER),
    "tier": lambda s: s.profile.set_sharing(tier(s), Sharing.LOCAL),
    "denied": lambda s: s.destinations.set_exception("Server", "interests", False),
    "tier denied": lambda s: s.destinations.set_exception("Server", tier(s), False),
}
AFTERWARDS = {
    "kept": lambda s: None,
    "edited": lambda s: s.profile.set_field("interests", "Chess."),
    "emptied": lambda s: s.profile.delete_field("interests"),
    "forgotten": lambda s: s.forgetting.forget("interests"),
}


def tier(session):
    return next(f for f in session.profile.load().fields if f.key == "interests").spec.tier.subject


@pytest.fixture
def quoted(session, server):
    session.destinations.add(server.destination())
    session.profile.set_field("interests", FIELD)
    session.profile.add_sample(TaskType.COMMUNICATION, "say sorry", SAMPLE, Sharing.ANYWHERE)
    session.profile.add_sample(TaskType.COMMUNICATION, "say thanks", "thanks for the letters. ta")


@pytest.mark.parametrize(
    ("original", "text", "expected"),
    [
        (FIELD, SAMPLE, True),
        (FIELD, "so I DON’T open the\npost until well… ok", True),
        (FIELD, "the letters from the school", False),
        ("Agnostic.", "i'm agnostic, mostly", True),
        ("Agnostic.", "diagnostics", False),
        ("English", "in English please", False),
        ("我很害怕收到银行寄来的信", "你知道我很害怕收到银行的消息", True),
        ("(((())))----", "!!!", False),
    ],
)
def test_what_counts_as_quoting(original, text, expected):
    assert bool(list(quotations({"sample": text}, [("field", original)]))) is expected


@pytest.mark.parametrize("afterwards", AFTERWARDS)
@pytest.mark.parametrize("rule", WITHHOLDING)
def test_the_sample_stays_home(session, server, quoted, rule, afterwards):
    session.destinations.set_exception("Server", "sample:1", True)
    assert "sample:1" in keys_of(prepare(session))
    WITHHOLDING[rule](session)
    AFTERWARDS[afterwards](session)
    entry = send(session, pinned=("sample:1",))
    assert [item.key for item in entry.items if item.request] == ["sample:2"]
    assert b"dread" not in server.bodies[0]


def test_the_preview_says_why_and_this_device_still_gets_it(session, server, quoted):
    WITHHOLDING["device only"](session)
    preview = prepare(session)
    assert [a.block for a in preview.alternatives if a.source.key == "sample:1"] == [
        Block.DEVICE_ONLY
    ]
    assert any("“Sample 1” is left out: it quotes" in note for note in preview.notes)
    assert "sample:1" in keys_of(prepare(session, allowed_once=("sample:1",)))
    session.destinations.add(server.destination(name="Here", local=True))
    first = send(session, to="Here", dropped=frozenset({"interests"}))
    assert "sample:1" in [item.key for item in first.items]
    assert prepare(session, "shorter", follows=first.id).outbound.earlier == ()


def test_the_gate_refuses_it_too(session, server, quoted):
    outbound = prepare(session).outbound
    samples = replace(outbound, items=tuple(item for item in outbound.items if item.is_sample))
    WITHHOLDING["device only"](session)
    with pytest.raises(ApprovalVoid, match="“Sample 1” may not go"):
        session.drafting.send(approve(session, samples))
    assert server.bodies == []
