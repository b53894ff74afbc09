"""The commands that preview a request and send it."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any, BinaryIO

import click

from aum_app.cli import preview_forms, terminal
from aum_app.cli.terminal import ROW_ID, Choice, json_option, say, show, unlock
from aum_core.domain import limits
from aum_core.domain.destinations import Kind
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.errors import ApprovalVoid, AumError, NotFound, WriterError
from aum_core.domain.origins import PreviewOrigin
from aum_core.domain.outbound import Approval, Brief, DraftUpdate
from aum_core.domain.settings import Mode, Selector
from aum_core.domain.tasks import Form, TaskType
from aum_core.domain.text import counted
from aum_core.domain.work import Cancellation
from aum_core.services import reference
from aum_core.services.drafting import DraftingService

_Command = Callable[..., None]

_OPTIONS = (
    click.argument("request"),
    click.option("--to", "destination", default="", help="The writer's name."),
    click.option("--for", "person", default="", metavar="WHO", help="Their name or address."),
    click.option("--audience", default="", help="Use its card, samples, pins and writer."),
    click.option("--language", default="", help="The draft's, such as de or German."),
    click.option("--reply-to", type=click.File("rb"), help="A message to answer, or - for input."),
    click.option("--rewrite", type=click.File("rb"), help="A text to put in your voice, or -."),
    click.option(
        "--follow",
        "follows",
        type=ROW_ID,
        metavar="ENTRY",
        help="Change the draft of this log entry.",
    ),
    click.option("-k", type=click.IntRange(limits.K_MIN, limits.K_MAX), help="The most items."),
    click.option("--task", type=Choice(TaskType), help="Overrule the classifier."),
    click.option("--mode", type=Choice(Mode)),
    click.option("--selector", type=Choice(Selector)),
    click.option("--one-draft", is_flag=True, help="Ask a writer on this device only once."),
    click.option("--pin", multiple=True, metavar="ITEM", help="Include a field or sample:ID."),
    click.option("--drop", multiple=True, metavar="ITEM", help="Leave one out."),
    click.option("--reword", nargs=2, multiple=True, metavar="ITEM TEXT", help="For this request."),
    click.option("--allow-once", multiple=True, metavar="ITEM", help="Send a device-only one."),
    click.option(
        "--mask/--no-mask",
        default=None,
        help="Hide private details, or do not, whatever the provider's setting.",
    ),
    click.option("--let-go", multiple=True, metavar="DETAIL", help="Send this detail unhidden."),
    click.option("--hide", multiple=True, metavar="DETAIL", help="Hide a question's subject too."),
    click.option(
        "--whole",
        "whole_material",
        is_flag=True,
        help="With --reply-to, keep quoted history, signature and disclaimer.",
    ),
    json_option,
)


def _request_options(command: _Command) -> _Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def _brief(
    request: str,
    pin: list[str],
    drop: list[str],
    allow_once: list[str],
    let_go: list[str],
    hide: list[str],
    reword: list[tuple[str, str]],
    reply_to: BinaryIO | None,
    rewrite: BinaryIO | None,
    **options: Any,
) -> Brief:
    if not (options["destination"] or options["audience"] or options["person"]):
        raise click.UsageError("Missing option '--to'.")
    if sum(map(bool, (reply_to, rewrite, options["follows"]))) > 1:
        raise click.UsageError("Give only one of --reply-to, --rewrite and --follow.")
    if pasted := reply_to or rewrite:
        options |= {
            "form": Form.REPLY if reply_to else Form.REWRITE,
            "material": terminal.text_in(pasted),
        }
    return Brief(
        terminal.text_argument(request),
        pinned=tuple(map(reference.subject, pin)),
        dropped=frozenset(map(reference.subject, drop)),
        allowed_once=tuple(map(reference.subject, allow_once)),
        let_go=frozenset(let_go),
        hide=frozenset(hide),
        edits={reference.subject(item): text for item, text in reword},
        origin=PreviewOrigin.COMMAND_LINE,
        **options,
    )


@click.command()
@_request_options
def preview(as_json: bool, **options: Any) -> None:
    """Show what would be sent, and send nothing. A REQUEST of - is read from standard input."""
    brief = _brief(**options)
    with unlock() as session:
        prepared = session.drafting.prepare(brief)
    if as_json:
        terminal.show_json(preview_forms.as_json(prepared))
    else:
        show(preview_forms.in_words(prepared, brief))


@click.command()
@_request_options
@click.option("--approve", "digest", metavar="DIGEST", help="The digest that `preview` printed.")
def draft(as_json: bool, digest: str | None, **options: Any) -> None:
    """Show the preview, ask, and print the draft. With no terminal it needs --approve."""
    brief = _brief(**options)
    with unlock() as session:
        prepared = session.drafting.prepare(brief)
        outbound = prepared.outbound
        if digest is None:
            if not terminal.at_terminal():
                raise ApprovalVoid(
                    "Nothing was sent: there is no terminal to ask. Run `aum preview` with the "
                    "same options, and pass its digest as --approve."
                )
            say(preview_forms.in_words(prepared, brief))
            count = counted(len(outbound.items), "item")
            if not click.confirm(f"\nSend {count} to {outbound.destination.name}?", err=True):
                raise ApprovalVoid("Nothing was sent.")
            digest = outbound.digest
        live = sys.stdout.isatty() and not as_json
        entry = _send(session.drafting, session.drafting.approve(outbound, digest.strip()), live)
        remarks = []
        # A vault that has become unreadable must not cost the user their draft.
        with suppress(AumError):
            remarks = session.coaching.check(entry, entry.draft) if entry.draft else []
    if as_json:
        answer = {
            "id": entry.id,
            "draft": entry.draft,
            "outcome": entry.outcome,
            "note": entry.note,
            "subject": entry.subject,
            "replies": [asdict(reply) for reply in entry.replies],
            "remarks": [{"kind": remark.kind, "text": remark.text} for remark in remarks],
        }
        terminal.show_json(preview_forms.as_json(prepared) | answer)
    elif outbound.destination.kind is Kind.CLIPBOARD:
        show(entry.body)
        say("Logged. Pipe this prompt to your clipboard tool, or copy it from here.")
        if outbound.masks:
            say(f"To get the hidden details back, pipe the answer to: aum put-back {entry.id}")
    elif entry.draft:
        show("" if live else entry.draft)
    if entry.subject:
        say(f"Subject: {entry.subject}")
    for remark in remarks:
        say(f"Check: {remark.text}")
    if not entry.outcome.succeeded:
        raise WriterError(entry.note)
    if entry.note:
        say(entry.note)


def _send(drafting: DraftingService, approval: Approval, live: bool) -> Disclosure:
    """Ctrl+C stops the writer and keeps what it has written."""

    def echo(update: DraftUpdate) -> None:
        if live and update.trying:
            say("\n\nTrying for a better draft. Ctrl+C keeps the best so far.")
        elif live:
            print("\n\n" if update.restart else terminal.harmless(update.text), end="", flush=True)

    cancellation = Cancellation()
    previous = signal.signal(signal.SIGINT, lambda *_: cancellation.cancel())
    try:
        return drafting.send(approval, echo, cancellation, clipboard=lambda _: None)
    finally:
        signal.signal(signal.SIGINT, previous)


@click.command("put-back")
@click.argument("entry", type=ROW_ID)
def put_back(entry: int) -> None:
    """Put an entry's hidden details back in a website's answer, read from standard input."""
    answer = terminal.text_argument("-")
    with unlock() as session:
        writing = session.compose()
        writing.reopen(session.disclosures.conversation(entry))
    if writing.draft.entry is None:
        raise NotFound(f"The text of entry {entry} has been deleted, and its details with it.")
    writing.draft.edit(answer.rstrip("\n"))
    show(writing.draft.text)
    if writing.draft.replies:
        say("AUM set aside what the website had put around the message.")
    if writing.draft.subject:
        say(f"Subject: {writing.draft.subject}")
    if writing.draft.warning:
        say(writing.draft.warning)


@click.command()
def quick() -> None:
    """Open the small window for a quick draft. Bind this command to a key."""
    from aum_app.window.application import run

    sys.exit(run("quick"))


COMMANDS = (preview, draft, put_back, quick)
