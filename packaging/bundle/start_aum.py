"""The bundle's `aum` program."""

import multiprocessing

from aum_app.cli import main

# A worker process is this same program, started with arguments that only this call understands.
multiprocessing.freeze_support()
main()
