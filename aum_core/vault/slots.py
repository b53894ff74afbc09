"""The secrets that can open a vault."""

from enum import StrEnum


class Slot(StrEnum):
    """A kind of secret that can unwrap the data key."""

    PASSPHRASE = "passphrase"
    RECOVERY = "recovery"
    DEVICE = "device"
