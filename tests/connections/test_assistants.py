"""Another program's settings file is changed by one entry, or not at all."""

import json
import os
import stat
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aum_app.connections import setup
from aum_app.connections.json_text import with_member
from aum_app.connections.programs import programs
from aum_core.domain.errors import InvalidInput

OTHER = '"other": {"command": "caf\\u00e9 é", "n": 1.50, "big": 1e999}'


@pytest.fixture
def cursor():
    program = programs()["cursor"]
    program.place.parent.mkdir()
    return program


@pytest.mark.parametrize(
    "before",
    [
        f'{{\n  "theme": "dark",\n  "mcpServers": {{\n    {OTHER}\n  }}\n}}\n',
        f'\ufeff{{\r\n\t"mcpServers" : {{ {OTHER} }}\r\n}}',
        '{"mcpServers":{},"x":{"mcpServers":{"aum":1}}}',
    ],
)
def test_connecting_adds_one_entry_and_removing_gives_back_every_byte(cursor, before):
    cursor.place.write_bytes(before.encode())
    cursor.place.chmod(0o640)
    assert setup.connect(cursor) == [cursor.place]
    after = json.loads(cursor.place.read_bytes())
    assert "mcp" in after["mcpServers"].pop("aum")["args"]
    assert after == json.loads(before.encode())
    assert ("\r" in before) == (b"\n" not in cursor.place.read_bytes().replace(b"\r\n", b""))
    assert setup.connect(cursor) == []
    setup.remove(cursor)
    assert cursor.place.read_bytes() == before.encode()
    assert stat.S_IMODE(cursor.place.stat().st_mode) == 0o640
    assert [path.name for path in cursor.place.parent.iterdir()] == ["mcp.json"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{\n// mine\n"mcpServers": {}}', "line 2 is not plain JSON"),
        (b'{"mcpServers": {"a": {}', "not plain JSON"),
        ("{}".encode("utf-16"), "not UTF-8"),
        (b"[]", "where an object should be"),
        (b'{"mcpServers": null}', "where an object should be"),
        (b'{"mcpServers": {}, "mcpServers": {}}', "twice"),
        (b'{"mcpServers": {"aum": {"command": "chant", "args": []}}}', "another server"),
        (b"[" * 100_000, "not JSON that AUM can read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_understood_is_left_alone(cursor, content, cause):
    cursor.place.write_bytes(content)
    with pytest.raises(InvalidInput, match=cause):
        setup.connect(cursor)
    with suppress(InvalidInput):
        setup.remove(cursor)
    assert cursor.place.read_bytes() == content
    assert setup.status(cursor).state == "not_connected"


def test_connecting_again_keeps_what_the_user_added_to_the_entry(cursor):
    setup.connect(cursor)
    settings = json.loads(cursor.place.read_text())
    settings["mcpServers"]["aum"]["disabled"] = True
    settings["mcpServers"]["aum"]["env"]["LANG"] = "de"
    cursor.place.write_text(json.dumps(settings))
    setup.connect(cursor)
    assert json.loads(cursor.place.read_text()) == settings


def test_a_link_stays_a_link_and_a_failed_write_changes_nothing(cursor, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (real := tmp_path / "dotfiles.json").write_text("{}")
    cursor.place.symlink_to(real)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            setup.connect(cursor)
    assert (real.read_text(), list(tmp_path.glob(".aum-*"))) == ("{}", [])
    setup.connect(cursor)
    assert cursor.place.is_symlink()
    assert "aum" in json.loads(real.read_text())["mcpServers"]


NAMES = st.sampled_from(["servers", "aum", "a", '"}', "é"])
VALUES = st.recursive(
    st.integers() | NAMES, lambda v: st.dictionaries(NAMES, v) | st.lists(v), max_leaves=6
)


@given(
    st.dictionaries(NAMES, VALUES), st.dictionaries(NAMES, VALUES), st.sampled_from([None, 1, "\t"])
)
def test_a_change_touches_nothing_else(settings, servers, indent):
    settings["servers"] = servers
    text = json.dumps(settings, indent=indent)
    added = with_member(text, ("servers", "aum"), {"k": ["v"]})
    assert json.loads(added) == settings | {"servers": servers | {"aum": {"k": ["v"]}}}
    servers.pop("aum", None)
    for either in (text, added):
        assert json.loads(with_member(either, ("servers", "aum"), None)) == settings
