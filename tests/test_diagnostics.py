"""The diagnostic log says what happened, and never holds a marker planted in what the user gave."""

import json
import logging
import os
import re
import stat
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest
from PySide6.QtCore import QLoggingCategory, qCWarning, qInstallMessageHandler, qWarning
from PySide6.QtGui import QAction

from aum_app.window.desktop.qt_messages import log_qt_warnings
from aum_core import diagnostics
from aum_core.domain.disclosures import Outcome
from aum_core.domain.errors import Cancelled, DownloadFailed
from aum_core.services.models import EMBEDDER, Models
from aum_core.services.profile import ProfileService
from tests.support.people import PASSPHRASE, fill_marked, send
from tests.support.servers import json_reply

REFUSAL = json_reply(500, {"error": {"message": "MARKSERVERZ is down"}})
# The program as it ships, but for a fault that quotes what it was given.
FAULTY = """
import sys, threading
from aum_core.services.profile import ProfileService

def fail(*given):
    try:
        {}[str(given)]
    except KeyError as error:
        raise RuntimeError(f"cannot use {given}") from error

ProfileService.set_field = fail
"""
FAULTY_WINDOW = """
from PySide6.QtCore import QTimer, qWarning
from aum_app.window.shell.main_window import MainWindow

def launch(window, _):
    thread = threading.Thread(target=int, args=("MARKTHREADZ",))
    thread.start()
    thread.join()
    qWarning("MARKQTZ")
    QTimer.singleShot(0, lambda: fail("MARKSLOTZ"))
    QTimer.singleShot(1, window.close)

MainWindow.launch = launch
"""


@pytest.fixture(autouse=True)
def _as_before_any_start(monkeypatch):
    monkeypatch.setattr(diagnostics, "_writing", False)


@pytest.fixture
def started():
    diagnostics.start(main_program)


def main_program():
    pass


def files():
    return sorted(diagnostics.folder().glob("*"))


def events():
    return re.findall(r"^\S+Z \[\d+\] (.*)", diagnostics.report(), re.MULTILINE)


def assert_clean(*texts, secrets=()):
    everything = "\n".join([*texts, *(path.read_text() for path in files())]).lower()
    for private in ("mark", "127.0.0.1", "localhost", "/", "\\", PASSPHRASE, *secrets):
        assert private.lower() not in everything


def run_faulty(script, *arguments, **environment):
    program = f"{script}\nfrom aum_app.cli import main\nmain()"
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=120
    )


def test_nothing_typed_on_the_command_line_reaches_the_log(aum, server, tmp_path):
    (tmp_path / "passphrase").write_text("MARKPASSPHRASEZ")
    (tmp_path / "MARKFILEZ").write_text("MARKPASTEDZ")
    code = aum("init").stdout.strip()
    aum("set", "greetings", "MARKFIELDZ")
    aum("sample", "add", "--task", "communication", "--request", "MARKASKZ", "MARKSAMPLEZ")
    writer = ["MARKWRITERZ", "--kind", "openai", "--url", f"{server.url}/v1"]
    aum("destination", "add", *writer, "--model", "MARKMODELZ")
    aum("destination", "key", "MARKWRITERZ", stdin="MARKKEYZ")
    request = ["say MARKREQUESTZ", "--to", "MARKWRITERZ", "--reply-to", "MARKFILEZ", "--no-mask"]
    digest = json.loads(aum("preview", *request, "--json").stdout)["digest"]
    server.chunks = ["MARKDRAFTZ"]
    assert "MARKDRAFTZ" in aum("draft", *request, "--approve", digest).stdout
    server.reply = REFUSAL
    assert "MARKSERVERZ" in aum("draft", *request, "--approve", digest, code=1).stderr
    assert all(b"MARK%bZ" % part in server.bodies[0] for part in (b"FIELD", b"SAMPLE", b"PASTED"))
    aum("MARKCOMMANDZ", code=2)
    aum("keys", "recover", stdin=code)
    passphrase = {"AUM_PASSPHRASE_FILE": str(tmp_path / "passphrase")}
    fault = run_faulty(FAULTY, "set", "greetings", "MARKFAULTZ", **passphrase)
    assert "aum diagnostics" in fault.stderr

    printed = aum("diagnostics").stdout
    assert_clean(printed, secrets=[code, digest])
    for expected in (
        r"^AUM \d\S+, Python 3",
        r"started aum_app.cli.profile.add_sample\n.* unlocked\n.* locked\n",
        r"send openai remote completed \d+\.\ds\n",
        r"send openai remote failed .*\n.* locked\n.* error WriterError at aum_app.cli.drafting:\d",
        r"fault in AUM \S+ RuntimeError at __main__:\d+ < aum_app.cli.profile:.*; after KeyError",
    ):
        assert re.search(expected, printed), printed
    aum("delete-everything", stdin="delete everything")
    assert files() == []


def test_nothing_typed_in_the_window_reaches_the_log_or_its_saved_copy(
    started, session, server, request, tmp_path, monkeypatch
):
    def fail(*given, **_):
        raise RuntimeError(f"cannot use {given}")

    fill_marked(session)
    session.destinations.add(server.destination(name="MARKWRITERZ"), "MARKKEYZ")
    session.settings.change(first_run_done=True)
    ui = request.getfixturevalue("driver")
    ui.unlock("MARKWRONGZ")
    ui.unlock()
    ui.write()
    ui.click("Reply")
    ui.type("Pasted text", "MARKPASTEDZ")
    server.chunks = ["MARKDRAFTZ"]
    assert ui.send("say MARKREQUESTZ").draft.text.value() == "MARKDRAFTZ"
    server.reply = REFUSAL
    ui.send("say MARKAGAINZ")
    assert "MARKSERVERZ" in ui.words()
    with monkeypatch.context() as patch:
        patch.setattr(ProfileService, "set_field", fail)
        ui.type("How I say hello", "MARKFAULTZ", ui.model("greetings").cards["greetings"])
        assert "RuntimeError" in ui.words()
    logging.getLogger("httpx2").error("MARKLIBRARYZ")
    ui.click("Lock")

    next(a for a in ui.window.findChildren(QAction) if "Diagnostic" in a.text()).trigger()
    ui.settle()
    shown = ui.find("Diagnostic log").value()
    ui.click("Save a copy…")
    ui.pick(tmp_path / "no such folder" / "copy.txt")
    assert "No such file" in ui.words()
    ui.click("Save a copy…")
    ui.pick(tmp_path / "copy.txt")
    assert (tmp_path / "copy.txt").read_text() == shown
    assert_clean(shown)
    order = "WrongSecret.* unlocked.*remote completed.*remote failed.*RuntimeError at .* locked"
    assert re.search(order, shown, re.DOTALL), shown


def test_deleting_everything_in_the_window_leaves_no_log(started, ui):
    assert files()
    ui.window.lock(delete_everything=True)
    ui.until(lambda: "are deleted" in ui.words())
    assert files() == []


def test_the_real_window_logs_what_nothing_else_catches(models):
    done = run_faulty(FAULTY + FAULTY_WINDOW)
    assert (done.returncode, "MARKQTZ" in done.stderr) == (0, True)
    assert_clean()
    order = r"application.run\n.*ValueError at threading.*RuntimeError at __main__"
    assert re.search(order, "\n".join(events()), re.DOTALL), events()
    assert "qt QtWarningMsg general" in events()


@pytest.mark.no_qt_log
def test_qt_warnings_are_logged_once_by_category(started, qapp):
    previous = qInstallMessageHandler(None)
    log_qt_warnings()
    try:
        for _ in range(3):
            qCWarning(QLoggingCategory("qt.qpa.MARKCATEGORYZ"), "MARKTEXTZ")
        qWarning("MARKTEXTZ")
    finally:
        qInstallMessageHandler(previous)
    assert events()[1:] == ["qt QtWarningMsg platform", "qt QtWarningMsg general"]


def test_a_download_is_logged_without_its_folder(started, tmp_path):
    (source := tmp_path / "MARKFOLDERZ").mkdir()
    with pytest.raises(DownloadFailed):
        Models(tmp_path / "models").install(EMBEDDER, folder=source)
    assert re.fullmatch(rf"download {EMBEDDER} DownloadFailed \d+\.\ds", events()[-1])


def test_text_is_refused_where_a_name_from_the_code_belongs(started, server):
    now = datetime.now(UTC)
    for misuse in (
        lambda: diagnostics.start("MARKZ"),
        lambda: diagnostics.note("MARKZ"),
        lambda: diagnostics.qt_message("MARKZ", "MARKZ"),
        lambda: diagnostics.error("MARKZ"),
        lambda: diagnostics.sent(server.destination(), "MARKZ", now),
        lambda: diagnostics.sent(replace(server.destination(), kind="MARKZ"), Outcome.FAILED, now),
    ):
        with pytest.raises((AttributeError, ValueError)):
            misuse()
    assert len(events()) == 1


def test_a_program_that_only_uses_the_services_writes_no_log(session, server):
    session.destinations.add(server.destination())
    assert send(session).outcome is Outcome.COMPLETED
    assert not diagnostics.folder().exists()


def test_the_log_stays_small_and_private_and_keeps_the_newest_lines(started):
    for _ in range(5000):
        diagnostics.note(diagnostics.Event.UNLOCKED)
    diagnostics.note(diagnostics.Event.LOCKED)
    assert [path.name for path in files()] == ["aum.log", "aum.old.log"]
    assert all(path.stat().st_size < diagnostics.FILE_BYTES + 100 for path in files())
    assert (events()[0], events()[-1]) == ("unlocked", "locked")
    if os.name == "posix":
        modes = [stat.S_IMODE(path.stat().st_mode) for path in (diagnostics.folder(), *files())]
        assert modes == [0o700, 0o600, 0o600]
    diagnostics.delete()
    diagnostics.note(diagnostics.Event.LOCKED)
    assert files() == []


def test_a_repeated_error_is_logged_once_and_stopping_is_no_error(started):
    for error in (KeyError(), KeyError(), Cancelled()):
        diagnostics.error(error)
    assert len(events()) == 2


@pytest.mark.parametrize("trouble", ["no folder can be made", "no file can be opened", "full"])
def test_a_log_that_cannot_be_written_breaks_nothing(trouble, session, server):
    folder = diagnostics.folder()
    if trouble == "no folder can be made":
        folder.touch()
    elif trouble == "no file can be opened":
        (folder / "aum.log").mkdir(parents=True)
    else:
        if not Path("/dev/full").exists():
            pytest.skip("needs /dev/full")
        folder.mkdir()
        (folder / "aum.log").symlink_to("/dev/full")
    diagnostics.start(main_program)
    session.destinations.add(server.destination())
    assert send(session).outcome is Outcome.COMPLETED
    if trouble != "full":  # /dev/full never ends when it is read
        assert "aum.log could not be read" in diagnostics.report()
    session.forgetting.delete_everything()
