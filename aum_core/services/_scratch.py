"""A vault that is never saved, for the example person and for the simulation study."""

from aum_core.services.models import Models
from aum_core.services.session import Session
from aum_core.vault import migrations
from aum_core.vault.database import Database
from aum_core.vault.keys import new_data_key


def scratch_vault(models: Models) -> Session:
    """An empty vault in memory, with a gate and a log that are not the user's."""
    database = Database(None, new_data_key())
    migrations.migrate(database)
    return Session(database, None, models)
