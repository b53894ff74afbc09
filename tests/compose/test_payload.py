from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from aum_core import bundled
from aum_core.domain.audiences import Audience
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.outbound import Block, Novelty, Reason
from aum_core.domain.profile import Sharing
from aum_core.domain.settings import Mode, Selector
from aum_core.domain.tasks import TaskType
from tests.support.people import approve, fill_marked, keys_of, marker, prepare, send

FIELDS = bundled.fields()
VOICE = {name for name, spec in FIELDS.items() if spec.is_voice}
SAMPLES = ["sample:1", "sample:2", "sample:3"]
KEYS = [*FIELDS, *SAMPLES]
TIERS = [tier.subject for tier in bundled.tiers().values()]


@pytest.fixture
def session(session):
    fill_marked(session)
    session.destinations.add(Destination("Server", Kind.CLIPBOARD))
    session.destinations.add(
        Destination("Here", Kind.OPENAI, "http://127.0.0.1:9", "m", local=True)
    )
    return session


def test_the_schema_is_the_methods():
    assert list(Counter(spec.tier.key for spec in FIELDS.values()).values()) == [
        8,
        10,
        9,
        14,
        12,
        7,
    ]
    assert Counter(spec.default_sharing for spec in FIELDS.values()) == {
        "local": 30,
        "anywhere": 30,
    }
    assert Counter(spec.source for spec in FIELDS.values())["instrument"] == 32
    assert len(VOICE) == 6
    assert {s.task for s in bundled.situations()} == set(TaskType) - {TaskType.FACTUAL}


def test_voice_mode_sends_three_samples_then_voice_fields(session):
    keys = keys_of(prepare(session))
    assert keys[:3] == SAMPLES
    assert len(keys) == 8
    assert len(VOICE.intersection(keys)) >= 4


def test_with_no_samples_it_sends_k_fields(session):
    for number in (1, 2, 3):
        session.profile.delete_sample(number)
    assert len(set(keys_of(prepare(session, k=5))) & set(FIELDS)) == 5


def test_samples_of_the_same_kind_go_first(session):
    session.profile.add_sample(TaskType.CREATIVE, "a verse", "roses are red")
    assert keys_of(prepare(session, task=TaskType.CREATIVE, k=1)) == ["sample:4"]
    assert keys_of(prepare(session, k=3)) == SAMPLES


def test_paper_mode_draws_only_on_the_tasks_tiers_and_ignores_what_was_sent(session):
    before = keys_of(prepare(session, mode=Mode.PAPER))
    tiers = {FIELDS[key].tier.key for key in before}
    assert len(before) == 8
    assert tiers <= {"Shell3_Behavioural", "Shell4_Social", "CrossShell"}
    send(session)
    assert keys_of(prepare(session, mode=Mode.PAPER)) == before


def test_rules_apply_before_the_top_up(session):
    """Few of the creative tiers' fields may leave the device, so the rest are top-up."""
    items = prepare(session, mode=Mode.PAPER, task=TaskType.CREATIVE, k=12).outbound.items
    assert len(items) == 12
    assert Reason.TOP_UP in {item.reason for item in items}
    assert {item.source.rule for item in items} == {Sharing.ANYWHERE}


def test_a_simple_request_carries_nothing_even_if_pinned(session):
    outbound = prepare(session, "what is the capital of Peru?", pinned=("greetings",)).outbound
    assert (outbound.task, outbound.items) == (TaskType.FACTUAL, ())
    assert "MARK" not in outbound.body


def test_dropping_brings_nothing_else_in_and_swapping_only_what_was_asked(session):
    before = keys_of(prepare(session))
    dropped = frozenset(before[-1:])
    assert keys_of(prepare(session, dropped=dropped)) == before[:-1]
    swapped = keys_of(prepare(session, dropped=dropped, pinned=("interests",)))
    assert set(swapped) == {*before[:-1], "interests"}


def test_a_pin_counts_towards_k_and_never_lifts_a_rule(session):
    preview = prepare(session, k=1, pinned=("fear_map", "interests", "languages"))
    assert keys_of(preview) == ["interests"]
    assert "stays on this device" in preview.notes[0]
    assert "at most 1 item" in preview.notes[1]


def test_an_edit_changes_this_request_only(session):
    outbound = prepare(session, edits={"sample:1": "other words"}).outbound
    assert "other words" in outbound.body
    assert marker("sample1") not in outbound.body
    assert marker("sample1") in prepare(session).outbound.body


def test_it_says_how_many_closer_items_the_rules_held_back(session):
    for name in FIELDS:
        session.profile.set_sharing(name, Sharing.ANYWHERE)
    assert prepare(session).held_back == 0
    session.profile.set_sharing(keys_of(prepare(session))[-1], Sharing.LOCAL)
    session.profile.set_sharing("sample:1", Sharing.LOCAL)
    assert prepare(session).held_back == 2
    assert prepare(session, to="Here").held_back == 0


def test_never_holds_for_local_writers_exceptions_and_allow_once(session):
    session.destinations.set_exception("Here", "fear_map", True)
    session.profile.set_sharing("fear_map", Sharing.NEVER)
    assert "fear_map" not in keys_of(prepare(session, to="Here", k=32, allowed_once=("fear_map",)))


def test_an_items_exception_outranks_its_tiers(session):
    session.destinations.set_exception("Server", "tier:Nucleus", True)
    session.destinations.set_exception("Server", "life_purpose", False)
    keys = keys_of(prepare(session, pinned=("core_values", "life_purpose")))
    assert "core_values" in keys
    assert "life_purpose" not in keys


def test_items_are_marked_until_the_recipient_has_them_in_that_wording(session):
    def novelties():
        return [item.novelty for item in prepare(session).outbound.items]

    assert set(novelties()) == {Novelty.FIRST_TIME}
    send(session)
    assert set(novelties()) == {Novelty.KNOWN}
    session.profile.edit_sample(1, TaskType.COMMUNICATION, "message 1", "reworded")
    assert novelties()[:2] == [Novelty.NEW_WORDING, Novelty.KNOWN]


def test_it_prefers_what_the_recipient_already_has(session):
    options = {"task": TaskType.PLANNING_DECISION, "k": 16}
    others = [a.source for a in prepare(session, **options).alternatives if not a.block]
    runner_up = next(field.key for field in others if field.spec.tier.key == "Shell3_Behavioural")
    send(session, k=1, pinned=(runner_up,))
    assert runner_up in keys_of(prepare(session, **options))


def test_at_the_cap_it_chooses_among_those_already_sent_and_says_so(session):
    session.destinations.set_cap("Server", 5)
    had = set(send(session).fields)
    preview = prepare(
        session, "plan my week", task=TaskType.PLANNING_DECISION, pinned=("interests",)
    )
    assert set(keys_of(preview)) - set(SAMPLES) == had
    assert "has reached its limit of 5 fields" in preview.notes[1]
    assert next(a.block for a in preview.alternatives if a.source.key == "interests") is Block.CAP


def test_an_audience_brings_its_samples_pins_and_destination_but_lifts_no_rule(session):
    session.audiences.save(
        Audience("Manager", ("sample:2", "interests", "fear_map"), "Server"), "Manager"
    )
    preview = prepare(session, to="", audience="manager")
    reasons = {item.key: item.reason for item in preview.outbound.items}
    assert [key for key in reasons if key in SAMPLES] == ["sample:2"]
    assert reasons["interests"] is Reason.AUDIENCE
    assert "fear_map" not in reasons
    assert "Manager" not in preview.outbound.body


requests = st.fixed_dictionaries(
    {
        "k": st.integers(1, 32),
        "task": st.sampled_from(TaskType),
        "mode": st.sampled_from([Mode.VOICE, Mode.PAPER]),
        "selector": st.sampled_from(Selector),
        "pinned": st.lists(st.sampled_from(KEYS), max_size=12).map(tuple),
        "dropped": st.frozensets(st.sampled_from(KEYS), max_size=6),
        "allowed_once": st.lists(st.sampled_from(KEYS), max_size=2).map(tuple),
    }
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    rules=st.lists(st.sampled_from(Sharing), min_size=len(KEYS), max_size=len(KEYS)),
    tier_rules=st.dictionaries(st.sampled_from(TIERS), st.sampled_from(Sharing), max_size=3),
    exceptions=st.dictionaries(st.sampled_from(KEYS + TIERS), st.booleans(), max_size=6),
    cap=st.none() | st.integers(0, 20),
    local=st.booleans(),
    briefs=st.lists(requests, min_size=1, max_size=4),
)
def test_no_payload_breaks_a_rule_a_cap_or_k(
    session, rules, tier_rules, exceptions, cap, local, briefs
):
    rules = dict(zip(KEYS, rules, strict=True)) | tier_rules
    name = "Here" if local else "Server"

    def may_go(key, once):
        """The rules as the manual gives them, written without the product's code."""
        tier = FIELDS[key].tier.subject if key in FIELDS else None
        held = {rules[key], rules.get(tier)}
        exception = exceptions.get(key, exceptions.get(tier))
        if Sharing.NEVER in held or exception is False:
            return False
        return Sharing.LOCAL not in held or local or exception or key in once

    database = session._database
    database.query("BEGIN")
    try:
        session.destinations.set_cap(name, cap)
        for subject, allow in exceptions.items():
            session.destinations.set_exception(name, subject, allow)
        for subject, rule in rules.items():
            session.profile.set_sharing(subject, rule)
        ever = set()
        for brief in briefs:
            outbound = prepare(session, to=name, **brief).outbound
            keys = [item.key for item in outbound.items]
            assert len(keys) == len(set(keys)) <= (0 if brief["task"].simple else brief["k"])
            assert all(may_go(key, brief["allowed_once"]) for key in keys)
            assert not brief["dropped"].intersection(keys)
            assert [key for key in KEYS if marker(key.replace(":", "")) in outbound.body] == sorted(
                keys, key=KEYS.index
            )
            assert prepare(session, to=name, **brief).outbound == outbound
            ever |= set(keys) & set(FIELDS)
            assert cap is None or len(ever) <= cap
            session._gate._recheck(approve(session, outbound).outbound, session.profile.load())
            session._gate._stores.log.begin(outbound, 0)
    finally:
        database.query("ROLLBACK")
