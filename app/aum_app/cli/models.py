"""Commands for the models on this device."""

import json
import sys
from pathlib import Path

import click

from aum_app.cli.terminal import at_terminal, progress, say, show, unlock
from aum_core.domain.catalogue import CatalogueModel, EngineState
from aum_core.domain.errors import DownloadFailed, InvalidInput
from aum_core.domain.text import size_in_words
from aum_core.services.models import EMBEDDER, FINDER, Models

_WITHOUT_FINDER = "Until the finder is on this device, AUM hides fewer private details."


@click.command()
@click.option(
    "--model", help="Also fetch a writer: best, or one that `aum models` lists. Or: finder."
)
@click.option(
    "--from",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Copy the files of --model, or else the embedder's, from this folder.",
)
def setup(model: str | None, folder: Path | None) -> None:
    """Fetch the embedder and the finder, and optionally a writer that runs on this device."""
    models = Models()
    named = _best(models) if model == "best" else models.describe(model or EMBEDDER)
    with progress("the embedder") as report:
        models.install(EMBEDDER, report, folder=folder if named.name == EMBEDDER else None)
    say("The embedder is ready.")
    if named.name == FINDER:
        _set_up_finder(models, folder)
    elif not folder:
        try:
            _set_up_finder(models, None)
        except DownloadFailed as error:
            say(f"{error} {_WITHOUT_FINDER}")
    elif not models.has(FINDER):
        say(f"{_WITHOUT_FINDER} To copy it from a folder, add --model finder.")
    if named in models.writers():
        _set_up_writer(models, named, folder)


def _best(models: Models) -> CatalogueModel:
    if fitting := models.writers_that_fit():
        return fitting[0]
    raise InvalidInput("This computer has too little memory for any of AUM's writers.")


def _set_up_finder(models: Models, folder: Path | None) -> None:
    if not models.has(FINDER):
        say(_introduction(models.describe(FINDER)))
    with progress("the finder") as report:
        models.install(FINDER, report, folder=folder)
    say("The finder is ready.")


def _introduction(model: CatalogueModel) -> str:
    return f"{model.about} ({size_in_words(model.download_size)}, {model.licence})"


def _set_up_writer(models: Models, writer: CatalogueModel, folder: Path | None) -> None:
    say(_introduction(writer))
    if (engine := models.engine()).state is not EngineState.READY:
        say(engine.message)
    if not (engine.will_run or models.has(writer.name)) and at_terminal():
        click.confirm("It cannot run without the engine. Fetch it anyway?", abort=True, err=True)
    with progress(writer.name) as report:
        models.install(writer.name, report, folder=folder)
    with unlock() as session:
        session.destinations.add_writer(writer.name)
    say(f"Use it with --to {writer.name}.")


@click.command("models")
@click.option("--remove", metavar="NAME", help="Delete this model's files.")
def list_models(remove: str | None) -> None:
    """List the models that AUM can fetch."""
    models = Models()
    if remove:
        models.remove(remove)
    for model in (models.describe(EMBEDDER), models.describe(FINDER), *models.writers()):
        state = "on this device" if models.has(model.name) else size_in_words(model.download_size)
        show(f"{model.name:12} {state:15} {model.licence:11} {model.about}")


@click.command()
def route() -> None:
    """Classify requests: JSON Lines with `text` in, JSON Lines with `task_type` out."""
    models = Models()
    for number, line in enumerate(sys.stdin.buffer, 1):
        if not line.strip():
            continue
        try:
            found = models.route(_text_of(line))
        except InvalidInput as error:
            raise InvalidInput(f"Line {number}: {error}") from error
        answer = {"task_type": found.task, "confidence": round(found.confidence, 3)}
        print(json.dumps(answer | {"sure": found.sure}), flush=True)


def _text_of(line: bytes) -> str:
    try:
        text = json.loads(line)["text"]
    except (ValueError, KeyError, TypeError, RecursionError):
        text = None
    if not isinstance(text, str):
        raise InvalidInput('Expected JSON in UTF-8, such as {"text": "..."}.')
    return text


COMMANDS = (setup, list_models, route)
