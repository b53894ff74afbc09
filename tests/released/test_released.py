"""What was released keeps working. Additions pass; `record.py` makes the record."""

import json
from dataclasses import dataclass

import click
import pytest

from aum_app.cli.commands import aum
from aum_core.domain import audiences, errors, trials
from aum_core.services.audiences import AudienceService
from tests.released import bodies, commands, names, outputs
from tests.released.record import RECORDED

# Defaults that differ from the release on purpose. A sample that is given no rule can still go
# anywhere, unless it is on a sensitive subject.
AMENDED = {
    "names": {
        "aum_core.services.profile:ProfileService.add_sample": {
            "parameters": ["self", "task", "request", "text", "sharing=None"]
        }
    },
    "commands": {
        "aum sample add --share": {"values": 1, "choices": ["anywhere", "local", "never"]}
    },
}


def recorded(name):
    record = json.loads((RECORDED / f"{name}.json").read_text("utf-8"))
    return record | AMENDED[name] if name in AMENDED else record


def as_released(body):
    """Undo what differs on purpose: plain text is asked for, and the limits suit each provider."""
    body = body.replace("alone, as plain text,", "alone,")
    if not body.startswith("{") or '"system": "' in body:
        return body
    if '"num_predict"' in body:
        body = body.replace(' "options": {', ' "think": false,\n "options": {')
        return body.replace('"num_predict": 4096', '"num_predict": 2048')
    limit = "" if '"zdr"' in body else ' "max_tokens": 2048,\n'
    return body.replace(' "max_tokens": 4096,\n', limit)


def test_the_public_names_still_work(access, session):
    assert list(names.breaks(recorded("names"))) == []
    assert list(names.attribute_breaks(recorded("attributes"), access, session)) == []


def test_the_commands_still_work():
    assert list(commands.breaks(recorded("commands"))) == []


def test_the_json_keeps_its_keys_and_types(tmp_path, access):
    assert list(outputs.breaks(recorded("outputs"), outputs.record(tmp_path))) == []


def test_every_body_is_the_released_one(tmp_path, models):
    made, released = bodies.record(tmp_path, models, amended=as_released), recorded("bodies")
    # The release sends `</request>` as `< /request>`, which a writer may still take for that tag.
    assert made.pop("control-tokens").split()[1:] == released.pop("control-tokens").split()[1:]
    # "my niece" gets the samples for friends, where the release also sends one to a colleague.
    assert released.pop("random").split()[2:5] == ["sample:1", "sample:2", "sample:3"]
    assert made.pop("random").split()[2:4] == ["sample:2", "sample:3"]
    # The writer is told the language of a request that is not in English. The items are the same.
    for name in ("french", "russian", "japanese", "arabic-and-emoji"):
        assert made.pop(name).split()[1:] == released.pop(name).split()[1:]
    assert made == released


def test_the_json_of_every_command_that_offers_it_is_recorded():
    offered = {name[4:-7] for name in recorded("commands") if name.endswith(" --json")}
    assert offered - recorded("outputs").keys() == set()


@pytest.mark.parametrize(
    ("save", "allowed"),
    [
        (lambda self, audience, replacing="", quietly=False: None, True),
        (lambda self, audience=None, replacing="", *, quietly=False: None, True),
        (lambda self, audience: None, False),
        (lambda self, group, replacing="": None, False),
        (lambda self, audience, replacing: None, False),
        (lambda self, audience, replacing=None: None, False),
        (lambda self, audience, *, replacing="": None, False),
        (lambda self, audience, quietly=False, replacing="": None, False),
        (lambda self, audience, replacing="", *, quietly: None, False),
        (property(lambda self: None), False),
    ],
)
def test_a_method_may_only_gain_optional_parameters(monkeypatch, save, allowed):
    monkeypatch.setattr(AudienceService, "save", save)
    broken = [line.split()[0] for line in names.breaks(recorded("names"))]
    assert broken == ([] if allowed else ["aum_core.services.audiences:AudienceService.save"])


def test_a_lost_alias_field_base_or_attribute_is_noticed(monkeypatch, access, session):
    @dataclass
    class Reordered:
        name: str
        destination: str = ""
        items: tuple = ()
        samples = fields = ()

    monkeypatch.delattr(trials, "Standing")
    monkeypatch.setattr(audiences, "Audience", Reordered)
    monkeypatch.setattr(errors, "NotFound", type("NotFound", (errors.AumError,), {}))
    monkeypatch.delattr(session, "desk")
    broken = list(names.breaks(recorded("names")))
    assert "aum_core.domain.trials:Standing is gone" in broken
    assert "aum_core.domain.errors:NotFound is no longer a kind of InvalidInput" in broken
    assert any(line.startswith("aum_core.domain.audiences:Audience took") for line in broken)
    assert list(names.attribute_breaks(recorded("attributes"), access, session)) == [
        "Session.desk is gone"
    ]


def test_a_command_may_only_gain_what_is_optional(monkeypatch):
    changed = [
        click.Argument(["field"]),
        click.Argument(["rule"], type=click.Choice(["local", "never", "sometimes"])),
        click.Option(["--quietly"], is_flag=True),
        click.Option(["--because"], required=True),
    ]
    monkeypatch.setattr(aum.commands["share"], "params", changed)
    monkeypatch.setattr(aum.commands["exposure"], "params", [])
    monkeypatch.setattr(aum, "commands", {n: c for n, c in aum.commands.items() if n != "check"})
    assert sorted(commands.breaks(recorded("commands"))) == [
        "aum check is gone",
        "aum exposure --json is gone",
        "aum share --because is required",
        "aum share <2> has lost a choice",
    ]


def test_json_may_only_gain_keys():
    released = recorded("outputs")
    changed = released | {"preview.person": ["string"], "preview.size": ["string"]}
    del changed["preview.digest"]
    assert list(outputs.breaks(released, changed)) == [
        "preview.digest is gone",
        "preview.size was number, and can be string",
    ]
