"""The command line that outside scripts rely on, run as a real process."""

import json
import os
import subprocess
import sys
from importlib import resources

import pytest

from tests.support.people import PASSPHRASE, REQUEST, fill_example
from tests.support.servers import json_reply

EXAMPLE = resources.files("aum_resources") / "example_person.json"


@pytest.fixture
def ready(session, server):
    fill_example(session)
    session.destinations.add(server.destination())


def test_from_init_to_a_logged_draft(aum, server):
    assert "aum init" in aum("log", code=1).stderr
    assert len(aum("init").stdout.split()) == 1
    assert "already holds a vault" in aum("init", code=1).stderr
    aum("import", EXAMPLE)
    aum("set", "greetings", "- I say héllo")
    aum("share", "sign_offs", "local")
    aum("sample", "add", "--task", "creative", "--request", "a verse", "-", stdin="roses")
    aum(
        "destination",
        "add",
        "Work",
        "--kind",
        "openai",
        "--url",
        f"{server.url}/v1",
        "--model",
        "m",
    )
    aum("destination", "key", "Work", stdin="sk-secret\n")
    preview = json.loads(aum("preview", "-", "--to", "Work", "--json", stdin=REQUEST + "\n").stdout)
    fields = {field["name"]: (field["tier"], field["value"]) for field in preview["fields"]}
    assert (preview["task_type"], len(preview["samples"]), len(fields)) == ("communication", 3, 5)
    assert fields["greetings"] == ("Shell4_Social", "- I say héllo")
    assert "sign_offs" not in fields

    assert "--approve" in aum("draft", REQUEST, "--to", "Work", stdin="y\n", code=1).stderr
    aum("draft", REQUEST, "--to", "Work", "-k", "7", "--approve", preview["digest"], code=1)
    assert server.received == []
    done = aum("draft", REQUEST, "--to", "Work", "--approve", preview["digest"])
    assert done.stdout == "".join(server.chunks) + "\n"
    assert all(line.startswith("Check: ") for line in done.stderr.splitlines())
    (entry,) = json.loads(aum("log", "--json").stdout)
    assert server.bodies == [preview["body"].encode()] == [entry["body"].encode()]
    assert server.received[0].headers["authorization"] == "Bearer sk-secret"
    assert (entry["destination"], entry["fields"], entry["outcome"]) == (
        "Work",
        list(fields),
        "completed",
    )
    assert set(json.loads(aum("exposure", "--json").stdout)["Work"]["fields"]) == set(fields)
    assert json.loads(aum("export", "-").stdout)["samples"][-1]["text"] == "roses"


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "code"), [(b"y\n", 0), (b"\n", 1)])
def test_at_a_terminal_it_shows_the_preview_and_asks(ready, server, tmp_path, answer, code):
    (tmp_path / "passphrase").write_text(PASSPHRASE)
    ours, theirs = os.openpty()
    os.write(ours, answer)
    done = subprocess.run(
        [sys.executable, "-m", "aum_app", "draft", REQUEST, "--to", "Server"],
        stdin=theirs,
        capture_output=True,
        env=os.environ | {"AUM_PASSPHRASE_FILE": str(tmp_path / "passphrase")},
    )
    os.close(ours)
    os.close(theirs)
    assert (done.returncode, len(server.bodies)) == (code, 1 - code)
    assert b"Send 8 items to Server?" in done.stderr
    assert all(body in done.stderr for body in server.bodies)
    assert done.stdout.strip() == ("" if code else "".join(server.chunks)).encode()


def test_a_writers_failure_exits_1_with_its_cause(aum, ready, server, tmp_path):
    (tmp_path / "message").write_text("Coming?")
    options = ("say yes", "--to", "Server", "--reply-to", "message", "--drop", "sample:1")
    digest = aum("preview", *options).stdout.split()[-1]
    server.reply = json_reply(429, {})
    assert "429" in aum("draft", *options, "--approve", digest, code=1).stderr
    assert b"Coming?" in server.bodies[0]
    assert (
        "Sent, then failed  7 items  say yes"
        in aum(
            "log", "--outcome", "failed", "--since", "0001-01-01", "--until", "9999-12-31"
        ).stdout
    )


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["set", "greeting", "hi"], 1, "Did you mean greetings?"),
        (["set", "greetings", "x" * 1001], 1, "the limit is 1,000"),
        (["preview", " ", "--to", "Server"], 1, "The request is empty"),
        (["preview", "hi", "--to", "Server", "-k", "33"], 2, "32"),
        (["preview", "hi"], 2, "--to"),
        (["draft", "hi", "--to", "Server", "--yes"], 2, "--yes"),
        (["import", "missing.json"], 1, "missing.json"),
        (["learn", "missing.mbox"], 1, "missing.mbox"),
    ],
)
def test_bad_input_names_its_cause(aum, ready, arguments, code, words):
    done = aum(*arguments, code=code)
    assert words in done.stderr
    assert done.stdout == ""


def test_a_wrong_passphrase_and_a_missing_embedder(aum, ready, tmp_path):
    (tmp_path / "wrong").write_text("wrong")
    assert "Wrong passphrase" in aum("log", code=1, AUM_PASSPHRASE_FILE="wrong").stderr
    assert "aum setup" in aum("preview", "hi", "--to", "Server", code=1, AUM_MODELS="none").stderr


def test_route_needs_no_vault(aum):
    lines = [json.dumps({"text": text}) for text in (REQUEST, "how tall is Everest?")]
    done = aum("route", stdin="\n".join([*lines, "", "nonsense"]), code=1)
    assert [json.loads(line)["task_type"] for line in done.stdout.splitlines()] == [
        "communication",
        "factual",
    ]
    assert "Line 4" in done.stderr


def test_setup_adds_a_writer_once(aum, session, tiny_gguf):
    for _ in range(2):
        aum("setup", "--model", "tiny")
    assert [(to.name, to.model, to.local) for to in session.destinations.all()] == [
        ("tiny", str(tiny_gguf), True)
    ]


def test_the_commands_that_the_fixed_ones_imply(aum, ready, session):
    aum("destination", "cap", "Server", "9")
    aum("destination", "exception", "Server", "tier:nucleus", "allow")
    aum("destination", "edit", "Server", "--name", "Mine", "--local")
    aum("audience", "set", "friend", "sample:2", "--to", "Mine")
    aum("settings", "-k", "4", "--lambda", "0.3", "--selector", "afsa")
    aum("sample", "remove", "1")
    aum("unset", "greetings")
    aum("history", "greetings", "--restore", "1")
    (listed,) = json.loads(aum("destination", "list", "--json").stdout)
    assert [listed[key] for key in ("name", "cap", "allowed", "local")] == [
        "Mine",
        9,
        ["tier:Nucleus"],
        True,
    ]
    preview = json.loads(aum("preview", REQUEST, "--audience", "Friend", "--json").stdout)
    assert ([sample["key"] for sample in preview["samples"]], len(preview["fields"])) == (
        ["sample:2"],
        3,
    )
    assert session.profile.load().entries["greetings"].origin == "restored"


def drafted(aum, request, code=0):
    digest = json.loads(aum("preview", request, "--to", "Server", "--json").stdout)["digest"]
    return aum("draft", request, "--to", "Server", "--approve", digest, code=code)


def test_only_the_message_goes_to_standard_output(aum, ready, server):
    server.chunks = ["Here's a draft:\n\nSubject: Kiln\n\npat. kiln's booked for monday. ta"]
    done = drafted(aum, "tell Pat the kiln is booked for friday")
    assert done.stdout == "pat. kiln's booked for monday. ta\n"
    assert "Subject: Kiln" in done.stderr
    assert "Check: 'friday' is in your request, but not in the draft." in done.stderr


def test_a_server_cannot_steer_the_terminal(aum, ready, server):
    steering = "\x1b]0;title\x07\x9b2J"
    server.chunks = [f"hello {steering}"]
    drafted(aum, REQUEST)
    server.reply = json_reply(500, {"error": {"message": f"broken {steering}"}})
    for shown in (drafted(aum, REQUEST, code=1).stderr, aum("log", "--csv").stdout):
        assert "broken" in shown
        assert not set(shown) & set("\x1b\x07\x9b")
    assert steering in json.loads(aum("log", "--json").stdout)[0]["draft"]
