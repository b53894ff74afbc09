"""The commands that find sent mail, on a mail server or on this computer."""

from dataclasses import replace

import click

from aum_app import phrases
from aum_app.cli import terminal
from aum_app.cli.learn import print_kept, who_wrote
from aum_app.cli.terminal import json_option, progress, say, show, show_json, unlock
from aum_core.domain.errors import InvalidInput, MailboxError
from aum_core.domain.mailboxes import Mailbox
from aum_core.services import learning
from aum_core.services.mailboxes import service_of

_address = click.argument("address")


@click.group()
def mailbox() -> None:
    """Read your sent mail from your mail server, which is never changed."""


@mailbox.command()
@_address
@click.option("--server", default="", metavar="HOST[:PORT]", help="Unless AUM knows the provider.")
@click.option(
    "--me", multiple=True, metavar="WHO", help="An address that you send from. Repeatable."
)
@click.option("--keep-password", is_flag=True, help="Store the password in the vault.")
def add(address: str, server: str, me: tuple[str, ...], keep_password: bool) -> None:
    """Sign in with an app password, asked for or read from standard input, and note the account."""
    wanted = Mailbox(address, server, me)
    if service := service_of(server or address):
        if not service.server:
            raise InvalidInput(service.about)
        say(service.about)
    with unlock() as session:
        password = terminal.secret("App password")
        senders = session.mailboxes.senders(wanted, password)
        if not me and len(senders) > 1:
            raise InvalidInput(f"Say which of these you are, with --me. {who_wrote(senders)}")
        wanted = replace(wanted, me=me or tuple(sender.name for sender in senders))
        saved = session.mailboxes.save(wanted, password if keep_password else "")
    say(f"Connected to {saved.server}. To read it: aum mailbox fetch {saved.address}")


@mailbox.command()
@_address
@click.option("--accept", is_flag=True, help="Accept the people, audiences and cards too.")
def fetch(address: str, accept: bool) -> None:
    """Keep the sent messages that are new since the last time, newest first."""
    with unlock() as session:
        has_password = session.mailboxes.get(address).has_password
        password = "" if has_password else terminal.secret("App password")
        with progress() as report:
            learned = session.mailboxes.fetch(address, password, report)
        tally = learned.tally
        if not (tally.used or tally.skipped):
            say("There is nothing new.")
            return
        for line in phrases.tally(replace(tally, problems=[])):
            say(line)
        if accept:
            session.cards.accept_all()
        if learned.kept:
            print_kept(learned.kept, session.audiences.voices())
    if tally.problems:
        raise MailboxError(" ".join(tally.problems))


@mailbox.command("list")
@json_option
def list_mailboxes(as_json: bool) -> None:
    """List the connected mailboxes."""
    with unlock() as session:
        mailboxes = session.mailboxes.all()
    if as_json:
        show_json(
            [vars(m) | {"fetched_at": m.fetched_at and m.fetched_at.isoformat()} for m in mailboxes]
        )
        return
    for each in mailboxes:
        show(f"{each.address}: {phrases.mailbox(each)}")


@mailbox.command()
@_address
def remove(address: str) -> None:
    """Forget an account and its password. Its messages stay in the library."""
    with unlock() as session:
        session.mailboxes.remove(address)


@mailbox.command()
def find() -> None:
    """Print Thunderbird's and Apple Mail's folders of sent mail, for `aum learn`."""
    found = learning.sent_mail_on_this_computer()
    for folder in found.folders:
        show(str(folder.path))
    for line in found.problems or ([] if found.folders else ["AUM found none."]):
        say(line)


COMMANDS = (mailbox,)
