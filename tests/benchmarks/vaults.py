"""A vault on disk, at the shipped key cost, that holds the example person."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from aum_core.domain.destinations import Destination
from aum_core.services.access import Access
from tests.support.people import PASSPHRASE, fill_example


@contextmanager
def example_vault(*destinations: Destination) -> Iterator[Access]:
    with TemporaryDirectory() as folder:
        access = Access(Path(folder, "vault"))
        with access.create(PASSPHRASE)[0] as session:
            fill_example(session)
            for destination in destinations:
                session.destinations.add(destination)
            session.settings.change(first_run_done=True)
        yield access
