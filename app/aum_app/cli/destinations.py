"""Commands for destinations."""

import shlex
from dataclasses import asdict, replace

import click

from aum_app.cli.terminal import (
    Choice,
    json_option,
    say,
    secret,
    show,
    show_json,
    unlock,
    whereabouts,
)
from aum_core.domain.destinations import Destination, Kind
from aum_core.services import reference

_name = click.argument("name")
_url = click.option("--url", help="The server's base address.")
_model = click.option("--model", help="The server's name for the model, or a GGUF file.")
_proxy = click.option("--proxy", help="Send through this proxy. No other is ever used.")
_allow_http = click.option(
    "--allow-http", is_flag=True, help="Allow plain http to another machine."
)


@click.group()
def destination() -> None:
    """Set up the writers that requests can go to."""


@destination.command()
@_name
@click.option("--kind", type=Choice(Kind))
@click.option(
    "--preset", type=click.Choice(list(reference.presets())), help="Implies kind and URL."
)
@_url
@_model
@click.option("--local", is_flag=True, help="The server is on this device and passes nothing on.")
@_proxy
@_allow_http
@click.option("--cap", type=int, help="The most fields that it may ever be sent.")
def add(
    name: str,
    kind: Kind | None,
    preset: str | None,
    url: str | None,
    model: str | None,
    local: bool,
    proxy: str | None,
    allow_http: bool,
    cap: int | None,
) -> None:
    """Add a destination. A server counts as remote, even on loopback, without --local."""
    kind = kind or (reference.presets()[preset].kind if preset else None)
    if kind is None:
        raise click.UsageError("Give --kind or --preset.")
    wanted = Destination(
        name, kind, url or "", model or "", local, preset or "", proxy or "", allow_http, cap
    )
    with unlock() as session:
        added = session.destinations.add(wanted)
    say(f"Added {added.name}: {whereabouts(added)}.")
    if known := reference.presets().get(added.preset):
        say(known.about)
        if known.needs_key:
            say(f"Give it your API key with: aum destination key {added.name!r}")


@destination.command()
@_name
@click.option("--name", "new_name", help="Rename it. What it has been sent still counts.")
@_url
@_model
@click.option("--local/--remote", default=None)
@_proxy
@_allow_http
def edit(
    name: str,
    new_name: str | None,
    url: str | None,
    model: str | None,
    local: bool | None,
    proxy: str | None,
    allow_http: bool,
) -> None:
    """Change a destination. A new address clears its key, its exceptions and its local mark."""
    with unlock() as session:
        old = session.destinations.get(name)
        changed = replace(
            old,
            name=old.name if new_name is None else new_name,
            url=old.url if url is None else url,
            model=old.model if model is None else model,
            proxy=old.proxy if proxy is None else proxy,
            allow_http=allow_http or (old.allow_http and url is None and proxy is None),
        )
        changed = session.destinations.update(name, changed, local=local)
    say(f"{changed.name}: {whereabouts(changed)}.")


@destination.command("list")
@json_option
def list_destinations(as_json: bool) -> None:
    """List the destinations."""
    with unlock() as session:
        every = {to: session.destinations.has_key(to.name) for to in session.destinations.all()}
    if as_json:
        show_json([_as_json(to) | {"has_key": has_key} for to, has_key in every.items()])
        return
    for to in every:
        show(f"{to.name}: {to.kind}, {whereabouts(to)}")


def _as_json(to: Destination) -> dict[str, object]:
    terms = {term: sorted(v) if isinstance(v, frozenset) else v for term, v in asdict(to).items()}
    return terms | {"provider": to.recipient}


@destination.command()
@_name
def remove(name: str) -> None:
    """Remove a destination and its key. The log stays."""
    with unlock() as session:
        session.destinations.remove(name)


@destination.command()
@_name
@click.option("--remove", "removing", is_flag=True, help="Delete the key.")
def key(name: str, removing: bool) -> None:
    """Store an API key in the vault. It is asked for, or read from standard input."""
    with unlock() as session:
        to = session.destinations.get(name)
        api_key = "" if removing else secret("API key")
        if not (removing or api_key.strip()):
            raise click.ClickException("The key is empty. To delete the stored one, use --remove.")
        session.destinations.update(name, to, api_key)


@destination.command()
@_name
def models(name: str) -> None:
    """Ask the server which models it offers."""
    with unlock() as session:
        for model in session.destinations.list_models(session.destinations.get(name)):
            show(model.name + (" (runs in the cloud)" if model.remote else ""))


@destination.command()
def find() -> None:
    """Look for Ollama, LM Studio and llama-server on this device, at their usual ports."""
    with unlock() as session:
        found = session.destinations.discover()
    for to in found:
        show(
            shlex.join(
                ["aum", "destination", "add", to.name, "--preset", to.preset, "--model", to.model]
            )
        )
    say("Add --local if it passes nothing on." if found else "Found no server with a new model.")


@destination.command()
@_name
def test(name: str) -> None:
    """Check the connection. Nothing about you is sent."""
    with unlock() as session:
        show(session.destinations.test(session.destinations.get(name)))


@destination.command()
@_name
@click.argument("limit", metavar="FIELDS|none")
def cap(name: str, limit: str) -> None:
    """Limit how many fields it may ever be sent."""
    if limit != "none" and not (limit.isdecimal() and len(limit) < 10):
        raise click.UsageError("The limit is a number of fields, or none.")
    with unlock() as session:
        session.destinations.set_cap(name, None if limit == "none" else int(limit))


@destination.command()
@_name
@click.argument("field")
@click.argument("verdict", type=click.Choice(["allow", "deny", "none"]))
def exception(name: str, field: str, verdict: str) -> None:
    """Make an exception to a rule here. FIELD may also be sample:ID or tier:KEY."""
    with unlock() as session:
        session.destinations.set_exception(name, field, {"allow": True, "deny": False}.get(verdict))


COMMANDS = (destination,)
