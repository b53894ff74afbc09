"""What both studies leave behind: a folder of files, some of them Markdown tables."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from aum_core.domain.errors import InvalidInput


def table(title: str, head: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table, padded so that it also reads well in a terminal."""
    cells = [[str(cell) for cell in row] for row in (head, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = (" | ".join(map(str.ljust, row, widths)) for row in cells)
    return f"## {title}\n\n" + "\n".join(f"| {line} |" for line in lines)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Make the folder if need be, and put a failure to write there into the user's words."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InvalidInput(f"Could not write to {folder}: {error.strerror}.") from error


def check_writable(folder: Path) -> None:
    """Raise now if the results could not be saved, rather than after minutes of work."""
    with writing_to(folder):
        tempfile.TemporaryFile(dir=folder).close()
