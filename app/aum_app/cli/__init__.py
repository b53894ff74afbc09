"""The `aum` command. Results go to standard output, and all else to standard error."""

import io
import os
import sys

from aum_app.faults import describe, forbid_core_dumps
from aum_core import diagnostics


def main() -> None:
    forbid_core_dumps()
    # Before click is imported, to keep the window's start quick.
    if sys.argv[1:] in ([], ["quick"]):
        from aum_app.window.application import run

        diagnostics.start(run)
        sys.exit(run(*sys.argv[1:]))
    # It runs for as long as a browser does, so it loads none of the commands.
    if sys.argv[1:2] == ["native-host"]:
        from aum_app.cli.native_host import serve

        sys.exit(serve("".join(sys.argv[2:3])))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    from aum_app.cli.commands import aum, function_for
    from aum_app.cli.terminal import say

    diagnostics.start(function_for(sys.argv[1:]))
    try:
        aum(prog_name="aum")
    except BrokenPipeError:
        os._exit(1)
    except Exception as error:
        diagnostics.error(error)
        say(f"aum: {describe(error)}")
        sys.exit(1)
