"""`aum native-host PROGRAM`, which a browser runs for the extension. It is no command for users."""

import sys

from aum_app.bridge import native_host
from aum_app.connections import record
from aum_app.connections.programs import programs
from aum_core.services.vault_folder import vault_folder


def serve(name: str) -> int:
    if (program := programs().get(name)) is None:
        print("aum: that program is not one that `aum connect` lists.", file=sys.stderr)
        return 2
    record.note_start(program)
    native_host.run(program.label, vault_folder(), sys.stdin.buffer, sys.stdout.buffer)
    return 0
