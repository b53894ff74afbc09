"""Setting each program up, telling whether it works, and undoing it."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from aum_app.connections import extension, setup
from aum_app.connections.programs import Family, programs
from tests.support.mail_programs import make_profile


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and "logs" not in path.parts)
    return {path: path.read_bytes() for path in found}


@pytest.mark.parametrize("name", programs())
def test_each_program_is_set_up_started_and_undone(name, tmp_path, monkeypatch):
    monkeypatch.setenv("AUM_HOME", str(tmp_path / "it's $(my) vault"))
    make_profile(Path.home(), "thunderbird")
    program, before = programs()[name], files_in(tmp_path)
    written = setup.connect(program)
    for path in files_in(tmp_path).keys() - before.keys():
        assert path in written or path.is_relative_to(program.own_folder)
    assert setup.status(program).state == "waiting"
    if program.family is Family.ASSISTANT:
        entry = json.loads(program.place.read_text())[program.servers]["aum"]
        command, variables = [entry["command"], *entry["args"]], entry["env"]
        before[program.place] = f'{{\n  "{program.servers}": {{}}\n}}\n'.encode()
    else:
        (manifest,) = program.place.iterdir()
        command, variables = [json.loads(manifest.read_text())["path"], "from the browser"], {}
    environment = {"HOME": os.environ["HOME"]} | variables
    subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, check=True, cwd="/")
    setup.connect(program)
    assert setup.status(program).state == "working"
    setup.remove(program)
    left = {path: content for path, content in files_in(tmp_path).items() if path.suffix != ".log"}
    assert left == before
    assert not setup.status(program).state.is_set_up


@pytest.mark.parametrize("change", ["file", "vault", "extension"])
def test_a_connection_that_has_gone_stale_says_so_and_is_mended(change, monkeypatch, tmp_path):
    program = programs()["chromium"]
    pointer = setup.connect(program)[0]
    if change == "file":
        pointer.unlink()
    elif change == "vault":
        monkeypatch.setenv("AUM_HOME", str(tmp_path / "another"))
    else:
        monkeypatch.setattr(extension, "digest", lambda _: "of a later release")
    assert setup.status(program).state == "outdated"
    setup.connect(program)
    assert setup.status(program).state == "waiting"
    version = json.loads(pointer.read_text())["external_version"]
    assert version == ("1.0.2" if change == "extension" else "1.0.1")


def test_a_thunderbird_profile_made_later_needs_the_add_on_too():
    program = programs()["thunderbird"]
    setup.connect(program)
    make_profile(Path.home(), "thunderbird")
    assert setup.status(program).state == "outdated"


@pytest.mark.parametrize("family", [Family.CHROMIUM, Family.FIREFOX, Family.THUNDERBIRD])
def test_the_extension_asks_for_no_site_and_is_open_to_no_page(family):
    manifest = extension.manifest_for(family)
    own = ["compose", "menus"] if family is Family.THUNDERBIRD else ["activeTab", "contextMenus"]
    assert manifest.pop("permissions") == [*own, "nativeMessaging", "scripting"]
    open_to = ("permissions", "scripts", "accessible", "connectable")
    assert [key for key in manifest if any(word in key for word in open_to)] == []


def test_the_command_says_what_it_wrote_and_removed(aum):
    said = aum("connect", "firefox")
    paths = [Path(line.removeprefix("Wrote ")) for line in said.stdout.splitlines()]
    assert len(paths) == 4
    assert all(path.exists() for path in paths)
    assert "about:debugging" in said.stderr
    assert "One step left" in aum("connect").stdout
    assert "Removed" in aum("connect", "firefox", "--remove").stdout
    assert not any(path.exists() for path in paths)
    assert "was not connected" in aum("connect", "firefox", "--remove").stderr
    assert json.loads(aum("connect", "mcp").stdout)["mcpServers"]["aum"]["args"][-1] == "mcp"
    assert "thunderbird" in aum("connect", "netscape", code=2).stderr


def test_the_page_connects_shows_the_cause_of_a_failure_and_disconnects(new_ui):
    cursor = programs()["cursor"]
    cursor.place.parent.mkdir()
    cursor.place.write_text("// mine")
    page = new_ui.connections()
    assert [name for name, card in page.cards.items() if card.isVisible()] == ["cursor"]
    new_ui.click("Connect Cursor")
    assert "as it is, because line 1" in new_ui.words()
    cursor.place.write_text("{}")
    new_ui.click("Connect Cursor")
    assert "Quit Cursor and start it again." in new_ui.words()
    (cursor.own_folder / "started").touch()
    new_ui.until(lambda: page.cards["cursor"].state.text() == "Works")
    new_ui.click("Disconnect Cursor")
    assert json.loads(cursor.place.read_text()) == {"mcpServers": {}}
