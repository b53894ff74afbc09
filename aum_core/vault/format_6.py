"""The part of the upgrade to format 6 that SQL cannot do: telling languages.

It uses no store, because a store expects the newest format.
"""

import json

from aum_core.vault.database import Database

_LATEST_TO_A_PERSON = 30


def finish(database: Database) -> None:
    # Imported late, to keep it off the start-up path.
    from aum_core.language.detection import usual_language

    for (person,) in database.query("SELECT id FROM people"):
        latest = database.query(
            "SELECT text FROM messages WHERE person = ? ORDER BY sent_at DESC LIMIT ?",
            (person, _LATEST_TO_A_PERSON),
        )
        language = usual_language(text for (text,) in latest)
        database.query("UPDATE people SET language = ? WHERE id = ?", (language, person))
    for card, messages in database.query("SELECT id, messages FROM cards"):
        language = usual_language(text for _, text, _ in json.loads(messages))
        database.query("UPDATE cards SET language = ? WHERE id = ?", (language, card))
