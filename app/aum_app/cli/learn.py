"""The command that learns from the user's own writing."""

from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

import click

from aum_app import phrases
from aum_app.cli import terminal
from aum_app.cli.terminal import json_option, progress, say, show, unlock
from aum_core.domain.coaching import WritingReport
from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import counted
from aum_core.domain.writing import Author
from aum_core.services import learning

_AUTHORS_NAMED = 12


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--me", multiple=True, metavar="WHO", help="Your address or chat name. Repeatable.")
@click.option("--accept", is_flag=True, help="Store the suggested fields and the habit counts.")
@json_option
def learn(files: tuple[str, ...], me: tuple[str, ...], accept: bool, as_json: bool) -> None:
    """Suggest fields from your mail, chats or other writing. Stores nothing without --accept.

    A FILE may be a folder or a ZIP; - is standard input. Choose samples in the window.
    """
    writing = terminal.text_argument("-") if files == ("-",) else [Path(file) for file in files]
    with ExitStack() as stack:
        session = stack.enter_context(unlock()) if accept else None
        study = session.learning.study if session else learning.study_writing
        me = me or _who(writing)
        with progress() as report:
            learned = study(writing, me, report, keep_texts=as_json)
        if not learned.tally.used.total() and learned.tally.problems:
            raise InvalidInput("\n".join(learned.tally.problems))
        _print(learned, as_json)
        if not learned.tally.used.total() and me and (others := learning.authors(writing)):
            raise InvalidInput(
                f"Nothing there was written by {' or '.join(me)}. {_in_words(others)}"
            )
        if session and learned.study.habits.texts:
            for suggestion in learned.study.suggestions:
                session.learning.accept(suggestion)
            session.learning.keep_habits(learned.study.habits)
            say(f"Stored {counted(len(learned.study.suggestions), 'field')}.")


def _who(writing: learning.Writing) -> tuple[str, ...]:
    authors = learning.authors(writing)
    if len(authors) < 2:
        return ()
    if not terminal.at_terminal():
        raise InvalidInput(f"Say who you are with --me. {_in_words(authors)}")
    say(_in_words(authors))
    return (click.prompt("Which are you?", default=authors[0].name, err=True),)


def _in_words(authors: list[Author]) -> str:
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
