"""Commands for the models on this device."""

import json
import sys
from pathlib import Path

import click

from aum_app.cli.terminal import progress, say, show, unlock
from aum_core.domain.catalogue import EngineState
from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import size_in_words
from aum_core.services.models import EMBEDDER, Models


@click.command()
@click.option("--model", help="Also fetch this writer: recommended, starter or tiny.")
@click.option(
    "--from",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Copy the writer's files, or else the embedder's, from this folder.",
)
def setup(model: str | None, folder: Path | None) -> None:
    """Fetch the embedder, and optionally a writer that runs on this device."""
    models = Models()
    writer = models.describe(model) if model and model != EMBEDDER else None
    with progress("the embedder") as report:
        models.install(EMBEDDER, report, folder=None if writer else folder)
    say("The embedder is ready.")
    if writer is None:
        return
    say(f"{writer.about} ({size_in_words(writer.download_size)}, {writer.licence})")
    with progress(writer.name) as report:
        models.install(writer.name, report, folder=folder)
    with unlock() as session:
        session.destinations.add_writer(writer.name)
    say(f"Use it with --to {writer.name}.")
    if (engine := models.engine()).state is not EngineState.READY:
        say(engine.message)


@click.command("models")
@click.option("--remove", metavar="NAME", help="Delete this model's files.")
def list_models(remove: str | None) -> None:
    """List the models that AUM can fetch."""
    models = Models()
    if remove:
        models.remove(remove)
    for model in (models.describe(EMBEDDER), *models.writers()):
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
