import pytest

from aum_core.services.session import Session
from aum_core.vault.database import Database
from aum_core.vault.migrations import migrate


@pytest.fixture(scope="session")
def blank(models):
    """Makes an empty vault in memory."""

    def blank():
        migrate(database := Database(None, bytes(32)))
        return Session(database, None, models)

    return blank


@pytest.fixture
def session(blank):
    with blank() as session:
        yield session
