"""Nothing leaves unapproved, and what was previewed is what is sent and logged."""

import threading
from dataclasses import replace

import pytest

from aum_core import bundled
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.disclosures import Outcome
from aum_core.domain.errors import ApprovalVoid, VaultError
from aum_core.domain.outbound import Approval
from aum_core.domain.profile import Sharing
from aum_core.domain.settings import Mode
from aum_core.domain.tasks import TaskType
from tests.support.people import PASSPHRASE, REQUEST, approve, fill_marked, marker, prepare, send
from tests.support.servers import HANG, PROTOCOLS, stream

EVERY_SCRIPT = "café 日本語 مرحبا שלום 🙂 a\u00a0b\u2028c\u200bd"


@pytest.fixture
def session(session, server):
    fill_marked(session)
    session.destinations.add(server.destination())
    return session


@pytest.mark.parametrize("kind", PROTOCOLS)
def test_received_bytes_equal_the_preview_and_the_log(session, server, kind):
    session.destinations.add(server.destination(kind, "Writer"), "sk-secret-key")
    session.profile.set_field("greetings", EVERY_SCRIPT)
    server.chunks = list(EVERY_SCRIPT)
    outbound = prepare(
        session, f"{REQUEST} {EVERY_SCRIPT}", "Writer", pinned=("greetings",), task="communication"
    ).outbound
    assert server.received == []
    entry = session.drafting.send(approve(session, outbound))
    assert server.bodies == [outbound.body.encode()]
    assert session.disclosures.get(entry.id) == entry
    assert (entry.body, entry.draft, entry.outcome) == (outbound.body, EVERY_SCRIPT, "completed")
    assert outbound.body.count(EVERY_SCRIPT) == 2
    assert [(i.key, i.text) for i in entry.items] == [(i.key, i.text) for i in outbound.items]
    assert server.received[0].headers["authorization"] == "Bearer sk-secret-key"
    assert "sk-secret" not in repr(outbound) + "".join(session.disclosures.as_json())


@pytest.mark.parametrize("kind", PROTOCOLS)
def test_no_withheld_field_ever_arrives(session, server, access, kind):
    session.destinations.add(server.destination(kind, "Writer"))
    session.profile.set_sharing("sign_offs", Sharing.NEVER)
    withheld = [name for name, spec in bundled.fields().items() if spec.default_sharing == "local"]
    withheld.append("sign_offs")
    for task in TaskType:
        for mode in Mode:
            send(session, to="Writer", task=task, mode=mode, k=32, pinned=tuple(withheld))
    arrived = repr(server.received)
    assert [name for name in bundled.fields() if marker(name) not in arrived] == sorted(
        withheld, key=list(bundled.fields()).index
    )
    assert not [p for p in access.home.rglob("*") if p.is_file() and b"MARK" in p.read_bytes()]


def test_the_entry_is_committed_before_the_first_byte(session, server, access):
    seen = []

    def look(_):
        with access.unlock(PASSPHRASE) as other:
            seen.extend(other.disclosures.entries())

    server.on_post = look
    entry = send(session)
    assert [(e.body, e.outcome) for e in seen] == [(entry.body, Outcome.MAY_HAVE_BEEN_SENT)]


def test_if_the_log_cannot_be_written_nothing_is_sent(session, server):
    approval = approve(session, prepare(session).outbound)
    session._database.query("PRAGMA query_only = ON")
    with pytest.raises(VaultError):
        session.drafting.send(approval)
    assert server.received == []


def test_the_draft_survives_a_log_that_fails_afterwards(session, server):
    server.on_post = lambda _: session._database.query("PRAGMA query_only = ON")
    entry = send(session)
    assert entry.draft == "".join(server.chunks)
    assert "not how it ended" in entry.note


def test_an_approval_is_for_one_digest_and_one_send(session, server):
    outbound = prepare(session).outbound
    with pytest.raises(ApprovalVoid):
        session.drafting.approve(prepare(session, k=7).outbound, outbound.digest)
    with pytest.raises(ApprovalVoid):
        session.drafting.send(Approval(outbound))
    approval = approve(session, outbound)
    session.drafting.send(approval)
    with pytest.raises(ApprovalVoid):
        session.drafting.send(approval)
    assert len(server.bodies) == 1


def test_the_digest_covers_the_destination(session):
    outbound = prepare(session).outbound
    for change in ({"url": "https://example.com"}, {"local": True}, {"proxy": "http://p"}):
        moved = replace(outbound, destination=replace(outbound.destination, **change))
        assert moved.digest != outbound.digest


@pytest.mark.parametrize(
    "change",
    [
        lambda s: s.profile.set_field("greetings", "changed"),
        lambda s: s.profile.delete_field("greetings"),
        lambda s: s.profile.set_sharing("greetings", Sharing.LOCAL),
        lambda s: s.profile.set_sharing("tier:Shell4_Social", Sharing.NEVER),
        lambda s: s.profile.delete_sample(1),
        lambda s: s.destinations.set_exception("Server", "sample:2", False),
        lambda s: s.destinations.set_cap("Server", 1),
        lambda s: s.destinations.update("Server", replace(s.destinations.get("Server"), model="x")),
        lambda s: s.destinations.remove("Server"),
    ],
)
def test_a_change_by_another_program_voids_the_approval(session, server, access, change):
    approval = approve(session, prepare(session, pinned=("greetings",)).outbound)
    with access.unlock(PASSPHRASE) as other:
        change(other)
    with pytest.raises(ApprovalVoid, match="nothing was sent"):
        session.drafting.send(approval)
    assert server.received == list(session.disclosures.entries()) == []


def test_two_previews_cannot_share_the_room_under_a_cap(session, server):
    session.destinations.set_cap("Server", 1)
    first, second = (
        prepare(session, k=1, pinned=(n,)).outbound for n in ("interests", "languages")
    )
    session.drafting.send(approve(session, first))
    with pytest.raises(ApprovalVoid, match="past its limit"):
        session.drafting.send(approve(session, second))


def test_the_gate_does_not_trust_the_composer(session, server):
    session.destinations.add(server.destination(name="Here", local=True))
    private = prepare(session, to="Here", pinned=("fear_map",)).outbound
    with pytest.raises(ApprovalVoid, match="may not go"):
        session.drafting.send(
            approve(session, replace(private, destination=session.destinations.get("Server")))
        )


def test_allowing_once_is_logged_and_does_not_last(session):
    entry = send(session, allowed_once=("fear_map",))
    assert [item.key for item in entry.items if item.allowed_once] == ["fear_map"]
    assert "fear_map" not in send(session, k=32, pinned=("fear_map",)).fields


def test_locking_voids_approvals_stops_the_send_and_logs_the_partial_draft(session, server, access):
    server.reply = stream(Kind.OPENAI, ["half a"], finish=None)
    server.reply.parts.append(HANG)
    first, second = (approve(session, prepare(session).outbound) for _ in range(2))
    arrived = threading.Event()
    sender = threading.Thread(target=session.drafting.send, args=(first, lambda _: arrived.set()))
    sender.start()
    assert arrived.wait(30)
    session.close()
    sender.join()
    with pytest.raises(ApprovalVoid):
        session.drafting.send(second)
    with access.unlock(PASSPHRASE) as again:
        assert [(e.outcome, e.draft) for e in again.disclosures.entries()] == [
            ("stopped", "half a")
        ]


def test_the_clipboard_is_a_remote_send_like_any_other(session):
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    outbound = prepare(session, to="Clipboard", pinned=("fear_map",)).outbound
    copied = []

    def copy(text):
        copied.append((text, [entry.body for entry in session.disclosures.entries()]))

    entry = session.drafting.send(approve(session, outbound), clipboard=copy)
    assert copied == [(outbound.body, [outbound.body])]
    assert entry.outcome is Outcome.COPIED
    assert marker("fear_map") not in outbound.body
    assert outbound.body.endswith(f"<request>\n{REQUEST}\n</request>")
