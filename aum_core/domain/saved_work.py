"""Work in progress on the Write page, in the quick window or in a dialog."""

from dataclasses import dataclass

from aum_core.domain.tasks import Form


@dataclass(frozen=True)
class SavedWork:
    """What the user is in the middle of writing."""

    request: str = ""
    draft: str = ""
    material: str = ""
    form: Form = Form.WRITE
    entry: int = 0
    """The log entry that the draft came from, if any."""
    erasures: int | None = None
    """How often text had been erased from the vault when this was loaded, if it was."""


@dataclass(frozen=True)
class InterruptedText:
    """What stood in a dialog when the vault locked."""

    title: str
    boxes: tuple[tuple[str, str], ...]
    """The name and the text of each box, in order."""
