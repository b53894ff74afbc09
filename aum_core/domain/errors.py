"""Every failure that AUM expects. The text of each is written for the user and shown as it is."""


class AumError(Exception):
    """The base of all expected failures."""


class InvalidInput(AumError):
    """Something that the user gave cannot be used. Nothing was changed."""


class LimitExceeded(InvalidInput):
    """An input is past one of `aum_core.domain.limits`. Nothing was changed or cut."""


class NotFound(InvalidInput):
    """No field, sample, writer or log entry goes by that name."""


class VaultError(AumError):
    """The vault could not be opened, read or written."""


class VaultMissing(VaultError):
    """There is no vault in the folder."""


class VaultExists(VaultError):
    """The folder already holds a vault, which is never overwritten."""


class VaultDamaged(VaultError):
    """A file of the vault is missing, cut short or corrupt."""


class VaultEmpty(VaultDamaged):
    """A file of the vault has no bytes at all."""


class VaultTruncated(VaultDamaged):
    """The end of the database is missing."""


class VaultTooNew(VaultError):
    """A later release wrote the vault."""


class VaultLocked(VaultError):
    """The session was locked while work on it was still under way."""


class WrongSecret(VaultError):
    """The passphrase or recovery code does not open this vault."""


class KeyringUnavailable(AumError):
    """No trusted system keyring answered in time, or it holds no key for this vault."""


class ModelMissing(AumError):
    """A model is not on this device, or its files are not the pinned ones."""


class DownloadFailed(AumError):
    """A model could not be fetched, verified or converted."""


class ApprovalVoid(AumError):
    """The approval is spent, or what it covered has changed. Nothing was sent."""


class WriterError(AumError):
    """A writer could not be reached, refused the request, or broke off."""


class MailboxError(AumError):
    """A mail server could not be reached or trusted, refused the password, or broke off."""


class Cancelled(AumError):
    """The user stopped the work."""

    def __init__(self, message: str = "Stopped.") -> None:
        super().__init__(message)
