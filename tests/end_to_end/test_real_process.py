"""The installed program on a real X screen, with the keyboard alone."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from aum_core.domain.destinations import Destination, Kind
from tests.support.people import PASSPHRASE, REQUEST, fill_example

NETWORK = re.compile(r"AF_(?:INET|PACKET)|/run/(?:nscd|systemd/resolve)")


@pytest.fixture
def session(session, server):
    fill_example(session)
    session.destinations.add(server.destination())
    session.settings.change(first_run_done=True)
    return session


def type_a_quick_request(desktop):
    desktop.wait_for("AUM")
    desktop.type(PASSPHRASE)
    desktop.press("Return")
    desktop.wait_for("Quick draft")
    desktop.type(REQUEST)


def test_from_aum_quick_to_a_copied_draft_without_a_mouse(desktop, session, server):
    with desktop.aum("quick"):
        type_a_quick_request(desktop)
        assert server.received == []
        desktop.until(lambda: server.posted.wait(1), pressing="ctrl+Return")
        assert desktop.until(desktop.clipboard, pressing="ctrl+shift+c") == "".join(server.chunks)
    (entry,) = session.disclosures.entries()
    assert (entry.request, server.bodies) == (REQUEST, [entry.body.encode()])


def test_nothing_opens_a_connection_before_the_user_approves(
    desktop, session, server, need, tmp_path
):
    """strace sees every thread and child, and native libraries too."""
    need(shutil.which("strace"), "strace")
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    session.settings.change(destination="Clipboard")
    trace = tmp_path / "trace"
    strace = [
        "strace",
        "--follow-forks",
        "--seccomp-bpf",
        "-e",
        "trace=socket,connect,sendto",
        "-o",
        trace,
    ]
    with desktop.aum("quick", under=strace):
        type_a_quick_request(desktop)
        # Only a finished preview can be copied.
        assert REQUEST.replace("Priya", "[NAME_1]") in desktop.until(
            desktop.clipboard, pressing="ctrl+Return"
        )
    assert "AF_UNIX" in trace.read_text()
    assert not NETWORK.findall(trace.read_text())

    (tmp_path / "passphrase").write_text(PASSPHRASE)
    environment = os.environ | {"AUM_PASSPHRASE_FILE": str(tmp_path / "passphrase")}

    def traced(*arguments):
        command = [*strace, sys.executable, "-m", "aum_app", *arguments, REQUEST, "--to", "Server"]
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    digest = traced("preview").split()[-1]
    assert not NETWORK.findall(trace.read_text())
    traced("draft", "--approve", digest)
    assert set(re.findall(r"sin6?_port=htons\((\d+)", trace.read_text())) == {
        server.url.rpartition(":")[2]
    }
