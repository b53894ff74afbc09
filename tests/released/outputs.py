"""The keys and types of each command's JSON, found by running the commands on a new vault."""

import json
import re
from functools import partial
from importlib import resources
from unittest.mock import patch

from click.testing import CliRunner

from aum_app.cli.commands import aum
from aum_core.studies.scaling import sweep
from aum_core.studies.scaling.instances import CELLS
from tests.support.servers import ChatServer

_REQUEST = "tell Sam that I am late, and to write to sam@example.org"
# Objects whose keys are data, such as a writer's name, and so no part of the interface.
_KEYED_BY_DATA = re.compile(
    r"exposure(\.\*\.items)?"
    r"|study scaling\.(gap|gap_by_lambda|evaluations)\.\w+"
    r"|study simulation\.(conditions|identification|by_(participant|task)\.\w+)"
)
_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", type(None): "null"}
_LETTERS = [
    f"hi sam, the {thing} is ready. can you collect it on {day}? no rush at all\ncheers"
    for thing in ("boat", "ladder", "parcel", "bicycle", "form", "cake")
    for day in ("monday", "tuesday", "friday", "sunday")
]


def record(folder):
    """Each place in the JSON, such as `preview.fields[].name`, with the types that it holds."""
    found = {}
    with ChatServer() as server:
        for name, value in _outputs(_runner(folder), folder, server):
            for path, kind in _places(name, value):
                found.setdefault(path, set()).add(kind)
    return {path: sorted(kinds) for path, kinds in found.items()}


def breaks(recorded, current):
    for path, promised in recorded.items():
        if path not in current:
            yield f"{path} is gone"
        # A figure that the small study cannot give is recorded as null, and its type is not known.
        elif promised != ["null"] and (unexpected := set(current[path]) - set(promised)):
            yield f"{path} was {' or '.join(promised)}, and can be {' or '.join(unexpected)}"


def _places(path, value):
    if isinstance(value, dict):
        yield path, "object"
        for key, part in value.items():
            yield from _places(f"{path}.{'*' if _KEYED_BY_DATA.fullmatch(path) else key}", part)
    elif isinstance(value, list):
        yield path, "array"
        for part in value:
            yield from _places(f"{path}[]", part)
    else:
        yield path, _TYPES[type(value)]


def _runner(folder):
    passphrase = folder / "passphrase"
    passphrase.write_text("correct horse battery staple")
    environment = {"AUM_HOME": str(folder / "vault"), "AUM_PASSPHRASE_FILE": str(passphrase)}

    def run(words, *arguments, stdin="", fails=False):
        line = [*words.split(), *map(str, arguments)]
        result = CliRunner().invoke(aum, line, stdin, environment, catch_exceptions=fails)
        assert bool(result.exit_code) == fails, result.output
        return result.stdout

    return run


def _outputs(run, folder, server):
    def printed(name, *arguments, **options):
        return name, json.loads(run(name, *arguments, **options))

    run("init")
    run("import", resources.files("aum_resources") / "example_person.json")
    run("set greetings", "I just say the name.")
    run("unset languages")
    run("share sign_offs local")
    run(f"destination add Work --kind openai --url {server.url}/v1 --model m --cap 30")
    run(f"destination add Judge --kind openai --url {server.url}/v1 --model j")
    run("destination exception Work fear_map allow")
    run("destination exception Work interests deny")
    run("audience set Club sample:1 greetings --to Work")

    follow_up = ["shorter", "--follow", "1"]
    for request in ([_REQUEST, "--mask", "--pin", "sign_offs"], follow_up):
        options = [*request, "--to", "Work", "--json"]
        yield (preview := printed("preview", *options))
        yield printed("draft", *options, "--approve", preview[1]["digest"])

    for name in ("fields", "sample list", "audience list", "destination list", "log", "exposure"):
        yield printed(name, "--json")
    yield printed("history", "greetings", "--json")
    yield printed("export", "-")
    yield printed("settings", "--names", "Sam")
    yield printed("route", stdin=json.dumps({"text": _REQUEST}))

    letters = folder / "letters"
    letters.mkdir()
    for number, letter in enumerate(_LETTERS):
        (letters / f"{number}.txt").write_text(letter)
    yield printed("learn", letters, folder / "missing.mbox", "--json")

    # The whole grid takes a minute. These two cells put something in every table.
    cells = [cell for cell in CELLS if cell in (CELLS[0], (64, 8, 0.15))]
    with patch.object(sweep, "sweep", partial(sweep.sweep, cells=cells)):
        yield printed("study scaling", "--instances", 1, "--workers", 1, "--json")
    server.chunks = ["4"]
    study = "--generator Work --judge Judge --participants 1 --tasks 1 --repeats 1 --json --out"
    options = [*study.split(), folder / "study"]
    _, plan = printed("study simulation", *options, fails=True)
    yield "study simulation (not approved)", plan
    yield printed("study simulation", *options, "--approve", plan["digest"])
