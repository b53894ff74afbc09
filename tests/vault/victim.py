"""The process that test_kills.py kills: `python -m tests.vault.victim OPERATION HOME`.

It writes a line to standard output after each step that the user would take as done.
"""

import json
import os
import sys
from pathlib import Path

from aum_core import bundled
from aum_core.services.access import Access
from aum_core.vault import keys
from tests.support.people import PASSPHRASE, send

CHEAP = {"iterations": 1, "lanes": 1, "memory_cost": 64}
NEW_PASSPHRASE = "a different passphrase"
NEW_CODE = "-".join(["NEWC"] * 8)
EDITS = [
    (name, f"Edit {n}. {'word ' * 150}.") for n, name in enumerate(["interests"] * 2 + ["fear_map"])
]
REQUESTS = ["tell Sam that I am late", "ask Jo for the keys"]
FORGOTTEN = "sign_offs"


def model_file():
    document = {tier: {} for tier in bundled.tiers()}
    for name, spec in bundled.fields().items():
        document[spec.tier.key][name] = f"Imported {name}. {'word ' * 100}."
    document["sharing"] = {"greetings": "never"}
    document["samples"] = [{"task": "creative", "request": "a poem", "text": "Imported."}]
    return json.dumps(document).encode()


def acknowledge(word="done"):
    os.write(1, f"{word}\n".encode())


def work(operation, session, beside):
    match operation:
        case "edits":
            for name, value in EDITS:
                session.profile.set_field(name, value)
                acknowledge()
            return
        case "sends":
            for request in REQUESTS:
                send(session, request)
                acknowledge()
            return
        case "import":
            session.transfer.apply(session.transfer.plan(model_file()))
        case "passphrase":
            session.keys.set_passphrase(NEW_PASSPHRASE)
        case "rotation":
            session.keys.rotate(PASSPHRASE, NEW_CODE)
        case "forget":
            session.forgetting.forget(FORGOTTEN)
        case "backup":
            session.backups.save(beside / "saved.aumbackup")
    acknowledge()


def main(operation, home):
    keys._ARGON2 = CHEAP
    access = Access(home)
    if operation == "restore":
        acknowledge("start")
        access.restore(home.parent / "earlier.aumbackup", NEW_PASSPHRASE, set_aside=True)
        acknowledge()
    elif operation == "migration":
        acknowledge("start")
        access.unlock(PASSPHRASE)
        acknowledge()
    else:
        session = access.unlock(PASSPHRASE)
        acknowledge("start")
        work(operation, session, home.parent)
        if operation == "backup":
            session.close()  # which makes an automatic one
    # Skip the interpreter's shutdown, which is slow and of no interest.
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
