"""The sent mail that Thunderbird and Apple Mail keep on this computer. Only names are read."""

from collections.abc import Iterator
from pathlib import Path

from aum_core.domain.mailboxes import SentMail, SentMailFound
from aum_core.sources import folders

_THUNDERBIRD = (
    ".thunderbird",
    ".config/thunderbird",
    "snap/thunderbird/common/.thunderbird",
    ".var/app/org.mozilla.Thunderbird/.thunderbird",
    "Library/Thunderbird/Profiles",
    "AppData/Roaming/Thunderbird/Profiles",
)
_APPLE_MAIL = "Library/Mail"
_NOT_ALLOWED = (
    "AUM may not look in Apple Mail's folder. Give it Full Disk Access under Privacy & Security, "
    "or in Mail choose Mailbox, then Export Mailbox."
)


def sent_mail(home: Path) -> SentMailFound:
    accounts = (a for place in _THUNDERBIRD for a in sorted((home / place).glob("*/*Mail/*")))
    found = [
        SentMail("Thunderbird", a.name, path) for a in accounts for path in _sent_in(a, ".sbd")
    ]
    try:
        versions = [path for path in (home / _APPLE_MAIL).iterdir() if path.name.startswith("V")]
    except PermissionError:
        return SentMailFound(tuple(found), (_NOT_ALLOWED,))
    except OSError:
        versions = []
    # Its accounts' folders are named by number, which would tell the user nothing.
    accounts = (account for version in sorted(versions) for account in sorted(version.glob("*")))
    found += (SentMail("Apple Mail", "", path) for a in accounts for path in _sent_in(a, ".mbox"))
    return SentMailFound(tuple(found))


def _sent_in(folder: Path, ending: str) -> Iterator[Path]:
    """`ending` is that of a folder which holds others, as Gmail's holds Sent Mail."""
    for path in sorted(folder.glob("*")):
        if folders.is_sent(folders.mail_folder_of(path.name)):
            if path.is_dir() or (path.is_file() and path.stat().st_size):
                yield path
        elif path.name.endswith(ending) and not path.is_symlink():
            yield from _sent_in(path, ending)
