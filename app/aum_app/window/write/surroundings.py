"""What every window that drafts needs from the open vault's workspace."""

from dataclasses import dataclass

from aum_app.window.background.downloads import Downloads
from aum_app.window.background.jobs import Jobs
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.page import Links
from aum_core.services.session import Session


@dataclass(frozen=True)
class Surroundings:
    """One for each open vault, shared by the Write page and the small windows."""

    session: Session
    jobs: Jobs
    links: Links
    downloads: Downloads
    clipboard: Clipboard
