"""Limits, hiding and totals belong to the provider, and no edit of a writer sheds them."""

import json
from dataclasses import replace

import pytest

from aum_core.domain.destinations import Destination, Kind, Limits
from aum_core.domain.details import Finding, FindingKind
from aum_core.domain.disclosures import Outcome, word_count
from aum_core.domain.errors import ApprovalVoid, InvalidInput
from aum_core.domain.outbound import Block
from aum_core.domain.tasks import TaskType
from tests.support.people import TERSE, approve, fill_marked, keys_of, prepare, send
from tests.support.servers import ChatServer

# Saved and never contacted.
HOSTED = Destination("Hosted", Kind.OPENAI, "https://writer.example/v1", "m")
LIMITS = Limits(3, 40, frozenset({"greetings"}))
LENGTHS = [len(text.split()) + 1 for text in TERSE]
PRIYA = Finding(FindingKind.NAME, "Priya", "[NAME_1]")
PHONE = Finding(FindingKind.PHONE, "07700 900123", "[PHONE_1]")


@pytest.fixture
def writers(session, server):
    fill_marked(session)
    session.destinations.add(server.destination())
    return session.destinations


def limit(writers, name):
    writers.set_cap(name, LIMITS.cap)
    writers.set_word_cap(name, LIMITS.word_cap)
    writers.set_exception(name, "greetings", False)


def samples_of(preview):
    return [key for key in keys_of(preview) if key.startswith("sample:")]


def send_with(session, request="tell her yes", to="Server", follows=None, **details):
    outbound = prepare(session, request, to, follows=follows, mask=False).outbound
    outbound = replace(outbound, **{"in_clear": (), "kept_hidden": ()} | details)
    return session.drafting.send(approve(session, outbound), clipboard=lambda _: None)


def test_a_second_model_at_the_same_address_shares_the_cap(session, server, writers):
    writers.set_cap("Server", 3)
    writers.add(server.destination(name="Second", model="n"))
    sent = {key for to in ("Server", "Second") for key in send(session, to=to, k=12).fields}
    assert len(sent) == len(session.disclosures.exposure("Second").fields) == 3


@pytest.mark.parametrize(
    "edit",
    [
        {"name": "Renamed"},
        {"model": "other"},
        {"url": "https://writer.example/v2"},
        {"url": "https://writer.example:8443/v1"},
        {"url": "https://WRITER.Example./v1"},
        {"url": "http://writer.example/v1", "allow_http": True},
        {"proxy": "https://proxy.example"},
        {"kind": Kind.ANTHROPIC},
    ],
)
def test_no_edit_or_new_writer_sheds_a_limit(session, edit):
    writers = session.destinations
    writers.add(HOSTED)
    limit(writers, "Hosted")
    edited = writers.update("Hosted", replace(writers.get("Hosted"), **edit))
    assert edited.limits == LIMITS
    writers.remove(edited.name)
    looser = replace(HOSTED, cap=60, word_cap=900, allowed=frozenset({"greetings"}), **edit)
    again = writers.add(looser)
    assert (again.limits, again.allowed) == (LIMITS, set())


@pytest.mark.parametrize(
    "hosts",
    [
        ("192.0.2.1", "3221225985", "0xc0.0.2.1", "[::ffff:192.0.2.1]"),
        ("[2001:db8::1]", "[2001:0DB8:0:0::1]"),
        ("localhost", "127.1", "[0:0:0:0:0:0:0:1]"),
    ],
)
def test_every_spelling_of_an_address_is_one_provider(session, hosts):
    added = [
        session.destinations.add(replace(HOSTED, name=host, url=f"https://{host}/v1"))
        for host in hosts
    ]
    assert len({to.recipient for to in added}) == 1


def test_limits_stay_behind_and_follow_a_writer_to_another_provider(server, writers):
    limit(writers, "Server")
    here = writers.update("Server", writers.get("Server"), local=True)
    assert (here.recipient, here.limits) == ("this device", LIMITS)
    assert writers.add(server.destination(name="Again")).limits == LIMITS
    assert writers.add(HOSTED).limits == Limits()


def test_ending_a_denial_does_not_revive_another_writers_allowance(server, writers):
    writers.add(server.destination(name="Second"))
    writers.set_exception("Server", "fear_map", True)
    assert writers.get("Second").allowed == set()
    writers.set_exception("Second", "fear_map", False)
    assert writers.get("Server").denied == {"fear_map"}
    writers.set_exception("Second", "fear_map", None)
    assert (writers.get("Server").allowed, writers.get("Server").denied) == (set(), set())


def test_hiding_is_the_providers_choice(server, session):
    writers = session.destinations
    writers.add(server.destination())
    assert writers.get("Server").hide_details
    writers.set_hiding("Server", False)
    writers.set_let_go("Server", " Straße ", True)
    second = writers.add(server.destination(name="Second"))
    assert (second.hide_details, second.let_go) == (False, {"strasse"})
    moved = writers.update("Second", replace(second, url=HOSTED.url))
    assert (moved.hide_details, moved.let_go) == (True, set())
    writers.set_let_go("Server", "STRASSE", False)
    assert writers.get("Server").let_go == set()


def test_bad_choices_are_refused(server, writers):
    assert not writers.add(server.destination(name="Here", local=True)).hide_details
    for change, words in (
        (lambda: writers.set_hiding("Here", True), "on this device"),
        (lambda: writers.set_let_go("Server", " ", True), "empty"),
        (lambda: writers.set_let_go("Server", "x" * 1001, True), "limit"),
        (lambda: writers.set_word_cap("Server", -1), "0 to 1,000,000"),
        (lambda: writers.set_word_cap("Server", 10**30), "0 to 1,000,000"),
    ):
        with pytest.raises(InvalidInput, match=words):
            change()


def test_each_different_sample_counts_once_and_outlasts_its_text(session, writers):
    def words():
        return session.disclosures.exposure("Server").words

    session.settings.change(names=["sam"])
    session.disclosures.erase(send(session, mask=False).id)
    assert words() == sum(LENGTHS)
    send(session, mask=True)
    assert words() == sum(LENGTHS)
    session.profile.edit_sample(1, TaskType.COMMUNICATION, "message 1", "four quite new words")
    send(session, edits={"sample:2": "reworded, this once"})
    assert words() == sum(LENGTHS) + 4 + 3
    session.profile.delete_sample(1)
    session.profile.add_sample(TaskType.COMMUNICATION, "again", "four quite new words")
    assert "sample:4" in [item.key for item in send(session).items]
    session.forgetting.forget("sample:3")
    assert words() == sum(LENGTHS) + 4 + 3


def test_words_are_counted_in_scripts_without_spaces():
    assert [word_count(t) for t in ("it's a well-kept boat.", "请给王老师 ok", "")] == [4, 6, 0]


def test_the_limit_on_words_leaves_samples_out_and_says_so(session, writers):
    writers.set_word_cap("Server", LENGTHS[0] - 1)
    assert samples_of(prepare(session)) == ["sample:2"]
    writers.set_word_cap("Server", LENGTHS[0] + LENGTHS[1])
    preview = prepare(session)
    assert samples_of(preview) == ["sample:1", "sample:2"]
    assert len(keys_of(preview)) == 8
    assert any("at most 23 words of your writing" in note for note in preview.notes)
    send(session)
    writers.set_word_cap("Server", 0)
    pinned = prepare(session, pinned=("sample:3",))
    assert samples_of(pinned) == ["sample:1", "sample:2"]
    assert any("pinned but left out" in note and "on words" in note for note in pinned.notes)
    assert [a.block for a in pinned.alternatives if a.source.key == "sample:3"] == [Block.CAP]
    assert samples_of(prepare(session, edits={"sample:1": "all new"})) == ["sample:2"]


def test_the_gate_holds_the_limit_on_words_between_two_previews(session, server, writers):
    writers.set_word_cap("Server", LENGTHS[0] + 1)
    first, second = (prepare(session, pinned=(key,)).outbound for key in ("sample:1", "sample:2"))
    session.drafting.send(approve(session, first))
    with pytest.raises(ApprovalVoid, match="limit on words"):
        session.drafting.send(approve(session, second))
    assert len(server.bodies) == 1


def test_details_are_logged_and_counted_once_in_a_conversation(session, writers):
    def details(name="Server"):
        return session.disclosures.exposure(name).details

    first = send_with(session, in_clear=(PRIYA,), kept_hidden=(PHONE,), hiding=True)
    assert session.disclosures.get(first.id) == first
    assert (first.in_clear, first.hidden, first.hiding) == ((PRIYA,), (PHONE,), True)
    repeated = (replace(PRIYA, text="priya"), PHONE)
    send_with(session, "shorter", follows=first.id, in_clear=repeated)
    assert details() == {"name": 1, "phone": 1}
    writers.add(Destination("Clipboard", Kind.CLIPBOARD))
    send_with(session, "shorter", "Clipboard", follows=first.id, in_clear=(PRIYA,))
    assert details("Clipboard") == {"name": 1}
    send_with(session, in_clear=(PRIYA,))
    session.disclosures.erase(first.id)
    erased = session.disclosures.get(first.id)
    assert (erased.in_clear, erased.hidden, details()) == ((), (), {"name": 2, "phone": 1})


def test_nothing_is_counted_when_nothing_was_sent(session, writers):
    with ChatServer() as stopped:
        writers.add(stopped.destination(name="Gone"))
    assert send_with(session, to="Gone", in_clear=(PRIYA,)).outcome is Outcome.NOT_SENT
    exposure = session.disclosures.exposure("Gone")
    assert (exposure.words, exposure.details) == (0, {})


def test_the_commands(aum, session, writers):
    send_with(session, in_clear=(PRIYA,))
    aum("destination", "word-cap", "Server", 40)
    aum("destination", "hide", "Server", "off")
    aum("destination", "let-go", "Server", "-", stdin="Leeds\n")
    assert aum("destination", "let-go", "Server").stdout == "leeds\n"
    (listed,) = json.loads(aum("destination", "list", "--json").stdout)
    assert (listed["word_cap"], listed["hide_details"], listed["let_go"]) == (40, False, ["leeds"])
    assert "not among" in aum("destination", "let-go", "Server", "York", "--remove", code=1).stderr
    total = json.loads(aum("exposure", "--json").stdout)["Server"]
    assert (total["words"], total["details"], total["blind_spots"]) == (
        sum(LENGTHS),
        {"name": 1},
        [],
    )
    assert "A name: 1 time" in aum("exposure").stdout


def test_a_digest_approves_the_same_body_each_time_and_each_send_is_logged(aum, session, server):
    session.destinations.add(server.destination())
    request = ("say that I am late", "--to", "Server")
    digest = json.loads(aum("preview", *request, "--json").stdout)["digest"]
    for _ in range(2):
        aum("draft", *request, "--approve", digest)
    assert [entry.body.encode() for entry in session.disclosures.entries()] == server.bodies
    assert server.bodies == [server.bodies[0]] * 2
