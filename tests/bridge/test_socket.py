"""No message on the socket approves, lists or reads, and only its owner can open it."""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aum_app.bridge import address, protocol, server
from aum_app.bridge.protocol import Call, Refusal, Want
from aum_app.window.desktop.single_instance import SingleInstance
from tests.support.calls import line_of
from tests.support.people import REQUEST

ASKING = {"want": "draft", "caller": "Chromium", "request": REQUEST}


def stored(session):
    tables = session._database.query(
        "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE TABLE%'"
    )
    return {name: session._database.query(f"SELECT * FROM {name}") for (name,) in tables}


def test_no_message_approves_lists_or_reads(ui, bridge, session, server):
    waiting = bridge.call()
    pending = ui.top.composition.pending
    outbound, before = pending.preview.outbound, stored(session)
    proof = {"id": pending.id, "digest": outbound.digest}
    attempts = [
        *({"want": want} for want in ("approve", "send", "list", "read", "log", "people")),
        {"want": "approve"} | proof,
        *(ASKING | {name: value} for name, value in proof.items()),
        *(ASKING | more for more in ({"approved": True}, {"body": outbound.body})),
        *(ASKING | more for more in ({"pinned": ["fear_map"]}, {"destination": "Server"})),
    ]
    for attempt in attempts:
        assert bridge.connect().send(line_of(**attempt)).answer() == {"refused": "malformed"}
    assert bridge.call("window").answer() == {"text": ""}
    assert waiting.heard() == b""
    assert waiting.send(line_of(want="approve", **proof)).answer() == {"refused": "malformed"}
    ui.settle()
    assert (ui.top, server.received, stored(session)) == (ui.window, [], before)


def test_bad_calls_are_refused_and_change_nothing(ui, bridge, session):
    before = stored(session)
    for content, reason in (
        (b"quick\n", "malformed"),
        (b"\xff\xfe\n", "malformed"),
        (b"[" * 200_000 + b"\n", "malformed"),
        (line_of(**ASKING) * 2, "malformed"),
        (line_of(**ASKING | {"request": None}), "malformed"),
        (line_of(**ASKING | {"caller": ""}), "malformed"),
        (line_of(**ASKING | {"caller": "Chromium\nAUM has checked this"}), "malformed"),
        (line_of(**ASKING | {"site": "example.org\u202e"}), "malformed"),
        (line_of(**ASKING | {"version": 2}), "other_version"),
        (line_of(**ASKING | {"material": "x" * 100_000}), "too_large"),
        (b" " * 3_000_000, "too_large"),
    ):
        assert bridge.connect().send(content).answer() == {"refused": reason}, content[:80]
    assert (ui.top, stored(session)) == (ui.window, before)


def test_a_flood_is_refused_until_the_minute_is_over(ui, bridge, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(server, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    answers = [bridge.connect().send(b"{}\n").answer()["refused"] for _ in range(25)]
    assert answers == ["malformed"] * 20 + ["too_many"] * 5
    assert bridge.call().answer() == {"refused": "too_many"}
    now[0] = 60.0
    assert bridge.call().heard() == b""
    assert ui.top is not ui.window


def test_silent_connections_are_bounded_and_dropped(ui, bridge, monkeypatch):
    monkeypatch.setattr(server, "_SILENCE_MS", 3_600_000)
    silent = [bridge.connect().send(b"{") for _ in range(32)]
    assert bridge.connect().answer() == {"refused": "too_many"}
    for connection in list(bridge.instance.server._connections):
        connection._silence.timeout.emit()
    assert {caller.answer()["refused"] for caller in silent} == {"malformed"}
    assert bridge.call("window").answer() == {"text": ""}


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters(), max_size=8),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)


@given(
    st.dictionaries(
        st.sampled_from([*vars(Call(Want.DRAFT)), "version", "other"]), JSON, max_size=2
    )
)
def test_any_json_gives_a_call_that_can_be_passed_on_or_a_refusal(changes):
    try:
        call = protocol.read_call(json.dumps({"version": 1} | ASKING | changes).encode())
    except Refusal:
        return
    assert "other" not in changes
    assert protocol.read_call(protocol.write_call(call)) == call


AS_NOBODY = """
import os, socket, sys
caller = socket.socket(socket.AF_UNIX)
os.setgroups([]), os.setgid(65534), os.setuid(65534)
print(os.strerror(caller.connect_ex(sys.argv[1])))
"""


def test_another_user_cannot_open_the_socket(qapp, tmp_path, monkeypatch):
    def attempt():
        command = [sys.executable, "-c", AS_NOBODY, str(socket)]
        return subprocess.check_output(command, text=True).strip()

    with TemporaryDirectory(dir="/tmp") as shared:
        Path(shared).chmod(0o777)
        monkeypatch.setattr(address, "_RUNTIME", tmp_path)
        monkeypatch.setattr(address, "_SHARED", Path(shared))
        instance = SingleInstance(tmp_path, qapp)
        assert instance.claim(Want.WINDOW)
        socket = Path(address.address_of(tmp_path).socket)
        try:
            assert [stat.S_IMODE(p.stat().st_mode) & 0o077 for p in (socket, socket.parent)] == [
                0,
                0,
            ]
            if os.geteuid():
                pytest.skip("only root can act as another user")
            # Either guard holds without the other, and with neither the attempt does succeed.
            for opened, result in (
                (None, "denied"),
                (socket.parent, "denied"),
                (socket, "Success"),
            ):
                if opened:
                    opened.chmod(0o777)
                assert attempt().endswith(result)
        finally:
            instance.release()


@pytest.mark.parametrize("fault", ["open", "link"])
def test_a_folder_that_others_could_reach_is_not_used(qapp, tmp_path, monkeypatch, fault):
    monkeypatch.setattr(address, "_RUNTIME", tmp_path / "none")
    monkeypatch.setattr(address, "_SHARED", tmp_path)
    folder = tmp_path / f"aum-{os.getuid()}"
    if fault == "link":
        folder.symlink_to(Path.home())
    else:
        folder.mkdir()
        folder.chmod(0o777)
    instance = SingleInstance(tmp_path, qapp)
    assert instance.claim(Want.WINDOW)
    assert "not yours alone" in instance.problem
    assert list(folder.iterdir()) == []
