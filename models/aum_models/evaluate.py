"""Score the classifier on labelled requests: `python -m aum_models.evaluate FILE.jsonl`."""

import json
from pathlib import Path

import click

from aum_core.domain.tasks import TaskType
from aum_core.inference.cache import ModelCache
from aum_core.inference.reader import Reader
from aum_models.figures import report


def read_rows(path: Path) -> list[tuple[str, TaskType]]:
    rows = []
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            rows.append((row["text"].strip(), TaskType(row["task_type"])))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise click.ClickException(
                f"Line {number} is not a JSON object with `text` and a known `task_type`."
            ) from error
    return rows


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(file: Path) -> None:
    """Score the classifier on FILE, JSON lines that each hold `text` and `task_type`."""
    rows = read_rows(file)
    reader = Reader(ModelCache())
    routes = [reader.read(text).route for text, _ in rows]
    click.echo(report([task for _, task in rows], routes))


if __name__ == "__main__":
    main()
