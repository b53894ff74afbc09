"""The bundle's `aum-writer` program, which `aum` starts to run a GGUF file."""

import sys

from aum_core.transports.gguf_child import main

if len(sys.argv) != 2:
    sys.exit("This program is a part of AUM. Start `aum` instead.")
main(sys.argv[1])
