"""The real host, spoken to as a browser would."""

import json
import struct
import subprocess
import sys

import pytest

from aum_app.bridge.address import address_of
from tests.support.mail_programs import PATIENCE, listening_as_aum

CALL = {"want": "draft", "request": "say yes"}


class Host:
    def __init__(self, process):
        self.process = process

    def send(self, message):
        content = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.process.stdin.write(struct.pack("=I", len(content)) + content)
        self.process.stdin.flush()
        return self

    def answer(self):
        (size,) = struct.unpack("=I", self.process.stdout.read(4))
        return json.loads(self.process.stdout.read(size))


@pytest.fixture
def host():
    command = [sys.executable, "-m", "aum_app", "native-host", "firefox"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Host(process)
    assert process.returncode == 0


@pytest.fixture
def calls(tmp_path):
    with listening_as_aum(address_of(tmp_path / "vault").socket) as calls:
        yield calls


def test_bad_messages_are_refused_and_the_host_goes_on(host):
    for message, reason in (
        (b"not json", "malformed"),
        (b" " * 2_500_000, "too_large"),
        ({"id": "1", "call": CALL}, "malformed"),
        ({"id": 1, "call": CALL | {"want": "voice"}}, "malformed"),
        ({"id": 2, "call": CALL | {"approved": True}}, "malformed"),
        ({"id": 3, "call": CALL}, "unavailable"),
    ):
        assert host.send(message).answer()["refused"] == reason


def test_it_names_the_browser_itself_and_passes_on_what_a_browser_can_take(host, calls):
    for number, draft in enumerate(["Grüße 🙂\n", "x" * 1_000_000]):
        host.send({"id": number, "call": CALL | {"caller": "Thunderbird"}})
        call, connection = calls.get(timeout=PATIENCE)
        assert call["caller"] == "Firefox"
        connection.sendall(json.dumps({"version": 1, "text": draft}).encode() + b"\n")
    first, second = sorted([host.answer(), host.answer()], key=lambda answer: answer["id"])
    assert first == {"id": 0, "text": "Grüße 🙂\n"}
    assert "under Recent" in second["message"]


def test_a_browser_that_ends_withdraws_its_calls(host, calls):
    host.send({"id": 1, "call": CALL})
    _, connection = calls.get(timeout=PATIENCE)
    host.process.stdin.close()
    connection.settimeout(PATIENCE)
    assert connection.recv(1) == b""
