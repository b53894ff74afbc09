"""The command that learns from the user's own writing."""

from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

import click

from aum_app import phrases
from aum_app.cli import terminal
from aum_app.cli.terminal import json_option, progress, say, show, unlock
from aum_core.domain import limits
from aum_core.domain.audiences import Voice
from aum_core.domain.coaching import WritingReport
from aum_core.domain.errors import InvalidInput
from aum_core.domain.library import Kept
from aum_core.domain.text import counted
from aum_core.domain.writing import Author
from aum_core.services import learning

_AUTHORS_NAMED = 12


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--me", multiple=True, metavar="WHO", help="Your address or chat name. Repeatable.")
@click.option("--accept", is_flag=True, help="Store the suggested fields and the habit counts.")
@click.option(
    "--keep",
    is_flag=True,
    help="With --accept, also keep the messages, and accept the people, audiences and cards.",
)
@json_option
def learn(
    files: tuple[str, ...], me: tuple[str, ...], accept: bool, keep: bool, as_json: bool
) -> None:
    """Learn your voice from your mail, chats or other writing. Stores nothing without --accept.

    A FILE may be a folder or a ZIP; - is standard input.
    """
    if keep and not accept:
        raise click.UsageError("--keep stores your messages, so it needs --accept.")
    writing = terminal.text_argument("-") if files == ("-",) else [Path(file) for file in files]
    with ExitStack() as stack:
        session = stack.enter_context(unlock()) if accept else None
        me = me or _who(writing)
        with progress() as report:
            if session:
                study = session.library.add if keep else session.learning.study
                learned = study(writing, me, report, keep_texts=as_json)
            else:
                learned = learning.study_writing(writing, me, report, keep_texts=as_json)
        if not learned.tally.used.total() and learned.tally.problems:
            raise InvalidInput("\n".join(learned.tally.problems))
        _print(learned, as_json)
        if not learned.tally.used.total() and me and (others := learning.authors(writing)):
            raise InvalidInput(
                f"Nothing there was written by {' or '.join(me)}. {who_wrote(others)}"
            )
        if session and learned.study.habits.texts:
            for suggestion in learned.study.suggestions:
                session.learning.accept(suggestion)
            session.learning.keep_habits(learned.study.habits)
            say(f"Stored {counted(len(learned.study.suggestions), 'field')}.")
        if session and learned.kept and learned.tally.used.total():
            session.cards.accept_all()
            print_kept(learned.kept, session.audiences.voices())


def print_kept(kept: Kept, voices: list[Voice]) -> None:
    say(f"Kept {counted(kept.added, 'new message')}.")
    for count, why in (
        (kept.known, "the library has or had already"),
        (kept.too_long, f"of over {limits.MESSAGE_CHARS:,} characters"),
        (kept.too_old, f"beyond the newest {limits.LIBRARY_MESSAGES:,}, which is all it holds"),
    ):
        if count:
            say(f"Left out {counted(count, 'message')} {why}.")
    for voice in (voice for voice in voices if voice.messages):
        names = phrases.one_line(", ".join(person.name for person in voice.people))
        say(f"{voice.audience.name}: {counted(voice.messages, 'message')} to {names or 'nobody'}")
    say("To read what a writer will be shown: aum card show AUDIENCE")


def _who(writing: learning.Writing) -> tuple[str, ...]:
    authors = learning.authors(writing)
    if len(authors) < 2:
        return ()
    if not terminal.at_terminal():
        raise InvalidInput(f"Say who you are with --me. {who_wrote(authors)}")
    say(who_wrote(authors))
    return (click.prompt("Which are you?", default=authors[0].name, err=True),)


def who_wrote(authors: list[Author]) -> str:
    names = ", ".join(f"{author.name} ({author.count:,})" for author in authors[:_AUTHORS_NAMED])
    return f"These people wrote in it: {names}{', …' if len(authors) > _AUTHORS_NAMED else ''}."


def _print(learned: WritingReport, as_json: bool) -> None:
    for line in phrases.tally(learned.tally):
        say(line)
    if as_json:
        terminal.show_json(
            {
                "texts": [own.text for own in learned.texts],
                "skipped": learned.tally.skipped.total() + len(learned.tally.problems),
                "problems": learned.tally.problems,
                "suggestions": [asdict(suggestion) for suggestion in learned.study.suggestions],
            }
        )
        return
    for suggestion in learned.study.suggestions:
        show(f"{suggestion.field}: {suggestion.value} [{suggestion.evidence}]")
    if not learned.study.suggestions:
        say("There is nothing new to suggest, or too little writing to be sure.")


COMMANDS = (learn,)
