"""Work in progress on the Write page or in the quick window."""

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
