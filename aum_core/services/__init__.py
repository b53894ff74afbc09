"""The use cases: the only way in for the window, the command line and other programs.

Start from `aum_core.services.access.Access`. It gives a `Session`, whose services are never
constructed directly. Any thread may call them. They raise only `AumError`s for expected failures.
"""
