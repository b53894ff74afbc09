"""From paths or a paste to authors and own words."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import storable
from aum_core.domain.work import Cancellation, OnProgress
from aum_core.domain.writing import Author, OwnText, Source, Tally
from aum_core.sources import entries, files, folders, limits
from aum_core.sources.formats import BINARY_FORMATS, FORMATS, eml, format_of, unreadable
from aum_core.sources.meter import Meter, refuse_past_total
from aum_core.sources.own import texts_of
from aum_core.sources.records import Document, Format, Record, Skip, Unreadable
from aum_core.sources.seen import Seen

_EVERYTHING = frozenset(each for each in (*FORMATS, *BINARY_FORMATS) if isinstance(each, Format))
_WITH_AUTHORS = frozenset(each for each in _EVERYTHING if each.names_senders)
_BETWEEN_MAILS = re.compile(rb"\n---[ \r]{0,3}\n\s{0,8}(?=From: )")
_NOTHING_HERE = (
    "AUM found no mail, chat or text in it that it can read. Export mail as mbox, .eml or .pst, "
    "and a chat as text or JSON, or paste some of your messages."
)
_PASTE = "The pasted text"


def authors(
    paths: Sequence[Path], on_progress: OnProgress, cancellation: Cancellation
) -> list[Author]:
    """Who wrote the mail and chats: the likely owner of a Gmail export, then most messages first.

    Files that cannot be read are passed over here and reported by `own_texts`.
    """
    stage = "Finding who wrote"
    return ranked(_from_paths(paths, _WITH_AUTHORS, Tally(), stage, on_progress, cancellation))


def own_texts(
    paths: Sequence[Path],
    me: Collection[str],
    tally: Tally,
    on_progress: OnProgress,
    cancellation: Cancellation,
) -> Iterator[OwnText]:
    """Stream what `me` wrote, or what anyone wrote if `me` is empty.

    While it is consumed it raises `Cancelled`, or `LimitExceeded` past the limits on total size,
    ZIP expansion and JSON depth. Every other fault goes into `tally`.
    """
    stage = "Reading your writing"
    records = _from_paths(paths, _EVERYTHING, tally, stage, on_progress, cancellation)
    for own in texts_of(records, me, tally):
        cancellation.check()
        yield own


def pasted_authors(text: str) -> list[Author]:
    return ranked(_from_paste(text, _WITH_AUTHORS, Tally()))


def pasted_texts(text: str, me: Collection[str], tally: Tally) -> Iterator[OwnText]:
    return texts_of(_from_paste(text, _EVERYTHING, tally), me, tally)


def _from_paths(
    paths: Sequence[Path],
    wanted: frozenset[Format],
    tally: Tally,
    stage: str,
    on_progress: OnProgress,
    cancellation: Cancellation,
) -> Iterator[Record | Skip]:
    choices = entries.choices(paths, tally, cancellation)
    total = sum(entry.size for choice in choices for entry in choice.entries)
    refuse_past_total(total)
    meter = Meter(stage, total, on_progress, cancellation)
    walk = files.Walk(tally, meter)
    end = 0
    for choice in choices:
        meter.move_to(end)
        end += sum(entry.size for entry in choice.entries)
        problems, found = len(tally.problems), False
        for file_format, document in walk.documents(choice):
            if file_format in wanted:
                with entries.reporting(document.name, tally):
                    for record in _filed(file_format.records(document), document):
                        cancellation.check()
                        found |= record is not Skip.UNRELATED
                        yield record
        if not found and len(tally.problems) == problems:
            tally.problems.append(storable(f"{choice.name}: {_NOTHING_HERE}"))
    meter.finish()


def _filed(records: Iterator[Record | Skip], document: Document) -> Iterator[Record | Skip]:
    """Mail is judged by the folder that it is in too, unless the user picked that very file."""
    folder = folders.mail_folder_of(document.name)
    reason = None if document.chosen else folders.ruled_out(folder)
    for record in records:
        is_mail = isinstance(record, Record) and record.source is Source.EMAIL
        yield (reason or folders.filed(record, folder)) if is_mail else record


def _from_paste(text: str, wanted: frozenset[Format], tally: Tally) -> Iterator[Record | Skip]:
    content = storable(text.replace("\0", "")).strip().encode()
    with entries.reporting(_PASTE, tally):
        if not content:
            raise InvalidInput("It is empty.")
        head = content[: limits.HEAD_BYTES]
        found = unreadable.by_signature(head) or format_of(head.decode(errors="replace"))
        if isinstance(found, Unreadable):
            raise InvalidInput(found.advice)
        if found in wanted:
            warn = entries.warner(_PASTE, tally)
            for part in _BETWEEN_MAILS.split(content) if found is eml.FORMAT else [content]:
                yield from found.records(Document(_PASTE, iter([part]), "utf-8", warn, chosen=True))


def ranked(records: Iterable[Record | Skip]) -> list[Author]:
    written: Counter[str] = Counter()
    sent: Counter[str] = Counter()
    received: Counter[str] = Counter()
    seen = Seen()
    for record in records:
        if isinstance(record, Skip) or not record.sender or not seen.is_new(record.identity):
            continue
        _count(written, record.sender.name)
        _count(sent, record.sender.name if record.filed_as_sent else "")
        _count(received, record.delivered_to)
    ranking = [name for name, _ in written.most_common()]
    # The owner filed the most mail as sent. If that label is in a language not known here, the
    # owner is whoever the most mail was delivered to.
    if owner := max(ranking, key=lambda name: (sent[name], received[name]), default=None):
        ranking.sort(key=lambda name: name != owner)
    return [Author(storable(name), written[name]) for name in ranking]


def _count(counts: Counter[str], name: str) -> None:
    if name:
        counts[name] += 1
    if len(counts) > limits.AUTHORS:
        for rare, _ in counts.most_common()[limits.AUTHORS // 2 :]:
            del counts[rare]
