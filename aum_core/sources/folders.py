"""What the names of a file and its folders say about it. Its format is told by its content."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from aum_core.sources import phrases
from aum_core.sources.records import Record, Skip

_MAILDIR = ("cur", "new", "tmp")
_FOLDER_ENDING = re.compile(r"(?:-\d)?(?:\.mbox|\.sbd)?$")
_PROSE_ENDINGS = ("", ".txt", ".text", ".md", ".markdown", ".log", ".docx")
_NOT_WRITING = re.compile(
    r"(?:read[ _-]?me|licen[cs]e|copying|changelog)\b|~\$|dovecot[.-]|courier"
    r"|maildir(?:folder|size)$|subscriptions$|table_of_contents$|desktop\.ini$",
    re.IGNORECASE,
)
_FOR_UPLOADS = re.compile(r"attachments|media|__uploads|files|.+_files|.+\.mbox", re.IGNORECASE)
_OPENAI_UPLOADS = re.compile(r"Files_.+\.zip")


def is_hidden(path: str) -> bool:
    """Maildir++ names each mail folder with a dot, as in .Sent/cur."""
    parts = path.split("/")
    return any(
        part == "__MACOSX" or (part.startswith(".") and part.strip(".") and after not in _MAILDIR)
        for part, after in zip(parts, [*parts[1:], ""], strict=True)
    )


def mail_folder_of(name: str) -> str:
    """The mail program's folder that a file is, or is in."""
    *folders, file = name.split("/")
    if folders[-1:] and folders[-1] in _MAILDIR:
        is_draft = "D" in file.partition(":2,")[2]
        folder = "Drafts" if is_draft else "".join(folders[-2:-1]).rpartition(".")[2]
    else:
        folder = next((each for each in reversed(folders) if each.endswith(".mbox")), file)
    return _FOLDER_ENDING.sub("", folder, 1)


def is_sent(folder: str) -> bool:
    return folder.casefold() in phrases.SENT_FOLDERS


def ruled_out(folder: str) -> Skip | None:
    if folder.casefold() in phrases.DRAFT_LABELS | phrases.UNSENT_FOLDERS:
        return Skip.DRAFT
    return Skip.SPAM if folder.casefold() in phrases.SPAM_LABELS | phrases.SPAM_FOLDERS else None


def filed(record: Record | Skip, folder: str) -> Record | Skip:
    if isinstance(record, Record) and is_sent(folder):
        return replace(record, filed_as_sent=True)
    return record


def may_be_prose(name: str) -> bool:
    """For a file that the user did not pick, and whose content does not say what it is."""
    path = PurePosixPath(name)
    # "Mr. Baker" and "notes 3.5" have no ending.
    ending = path.suffix.lower() if path.suffix[1:].isalpha() else ""
    return ending in _PROSE_ENDINGS and not _NOT_WRITING.match(path.name)


def is_among_uploads(name: str) -> bool:
    """Whether it lies where an export keeps what was attached."""
    return any(map(_FOR_UPLOADS.fullmatch, name.split("/")[1:-1]))


def is_openai_uploads(name: str) -> bool:
    return bool(_OPENAI_UPLOADS.fullmatch(name.rpartition("/")[2]))
