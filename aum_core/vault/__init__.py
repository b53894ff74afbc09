"""The encrypted vault: keys, database, migrations and a store per kind of record. Private."""
