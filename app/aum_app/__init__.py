"""The window and the command line. Private: only the `aum` command is a stable interface."""
