"""Commands for writers, and for their providers' limits."""

import shlex
from dataclasses import asdict, replace

import click

from aum_app import total_phrases
from aum_app.cli.terminal import (
    FREE_TEXT,
    Choice,
    json_option,
    say,
    secret,
    show,
    show_json,
    text_argument,
    unlock,
    whereabouts,
)
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.errors import NotFound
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
@click.option("--cap", type=int, help="The most fields that its provider may ever be sent.")
@click.option("--word-cap", type=int, help="The most words of samples, likewise.")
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
    word_cap: int | None,
) -> None:
    """Add a writer. A server counts as remote, even on loopback, without --local."""
    kind = kind or (reference.presets()[preset].kind if preset else None)
    if kind is None:
        raise click.UsageError("Give --kind or --preset.")
    wanted = Destination(
        name, kind, url or "", model or "", local, preset or "", proxy or "", allow_http, cap
    )
    with unlock() as session:
        added = session.destinations.add(replace(wanted, word_cap=word_cap))
    say(f"Added {added.name}: {whereabouts(added)}.")
    _say_terms(added)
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
    """Change a writer. A new address clears its key, its local mark and what it was allowed."""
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
    _say_terms(changed)


@destination.command("list")
@json_option
def list_destinations(as_json: bool) -> None:
    """List the writers."""
    with unlock() as session:
        every = {to: session.destinations.has_key(to.name) for to in session.destinations.all()}
    if as_json:
        show_json([_as_json(to) | {"has_key": has_key} for to, has_key in every.items()])
        return
    for to in every:
        show(f"{to.name}: {to.kind}, {whereabouts(to)}")


def _say_terms(to: Destination) -> None:
    if terms := total_phrases.terms(to):
        say(f"{to.name}, whose provider is {to.recipient}: {'; '.join(terms)}.")


def _as_json(to: Destination) -> dict[str, object]:
    terms = {term: sorted(v) if isinstance(v, frozenset) else v for term, v in asdict(to).items()}
    return terms | {"provider": to.recipient}


@destination.command()
@_name
def remove(name: str) -> None:
    """Remove a writer and its key. The log and its provider's limits stay."""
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
    """Limit how many fields its provider may ever be sent."""
    fields = _limit(limit, "fields")
    with unlock() as session:
        session.destinations.set_cap(name, fields)


@destination.command("word-cap")
@_name
@click.argument("limit", metavar="WORDS|none")
def cap_words(name: str, limit: str) -> None:
    """Limit how many words of your samples its provider may ever be sent."""
    words = _limit(limit, "words")
    with unlock() as session:
        session.destinations.set_word_cap(name, words)


def _limit(text: str, unit: str) -> int | None:
    if text != "none" and not (text.isdecimal() and len(text) < 10):
        raise click.UsageError(f"The limit is a number of {unit}, or none.")
    return None if text == "none" else int(text)


@destination.command()
@_name
@click.argument("state", type=click.Choice(["on", "off"]))
def hide(name: str, state: str) -> None:
    """Hide private details from its provider by default, or stop that."""
    with unlock() as session:
        session.destinations.set_hiding(name, state == "on")


@destination.command("let-go", context_settings=FREE_TEXT)
@_name
@click.argument("detail", required=False)
@click.option("--remove", "removing", is_flag=True, help="Hide it again.")
def let_go(name: str, detail: str | None, removing: bool) -> None:
    """Always let a detail go to its provider unhidden. With no DETAIL, list those that do."""
    if removing and detail is None:
        raise click.UsageError("Name the detail to hide again.")
    with unlock() as session:
        to = session.destinations.get(name)
        if detail is None:
            for text in sorted(to.let_go):
                show(text)
            return
        detail = text_argument(detail).strip()
        if removing and detail.casefold() not in to.let_go:
            raise NotFound(f"That is not among the details that always go to {to.recipient}.")
        session.destinations.set_let_go(name, detail, not removing)


@destination.command()
@_name
@click.argument("field")
@click.argument("verdict", type=click.Choice(["allow", "deny", "none"]))
def exception(name: str, field: str, verdict: str) -> None:
    """Allow a field for this writer, or deny it to its provider. Also sample:ID or tier:KEY."""
    with unlock() as session:
        session.destinations.set_exception(name, field, {"allow": True, "deny": False}.get(verdict))


COMMANDS = (destination,)
