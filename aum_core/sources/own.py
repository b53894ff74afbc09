"""From anyone's records to the user's own texts: whose words to keep, and which of them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from aum_core.domain.text import storable
from aum_core.domain.writing import Correspondent, OwnText, Source, Tally
from aum_core.sources import limits, streams
from aum_core.sources.addresses import correspondent
from aum_core.sources.records import Addressing, Record, Skip, Typed
from aum_core.sources.seen import Seen, digest
from aum_core.sources.stripping.own_signatures import Signatures
from aum_core.sources.stripping.wrapping import unwrapped
from aum_core.sources.tidying import tidy

_ONLY_A_LINK = re.compile(r"https?://\S++")


def _key(name: str) -> str:
    """The same for two spellings of a name that look the same."""
    if not name.isascii():
        name = "".join(
            char
            for char in unicodedata.normalize("NFKC", name)
            if unicodedata.category(char) != "Cf" and char != "\ufe0f"
        )
    return " ".join(name.casefold().replace("\u2010", "-").split()).lstrip("~ ")


def texts_of(
    records: Iterable[Record | Skip], me: Collection[str], tally: Tally
) -> Iterator[OwnText]:
    signatures = Signatures()
    found = _found(records, {_key(name) for name in me}, signatures, tally)
    for own, words in streams.read_ahead(found, limits.MAIL_AHEAD, lambda pair: len(pair[0].text)):
        finished = _finished(own, words, signatures) if isinstance(words, Typed) else own
        if _has_words(finished.text):
            tally.used[own.source] += 1
            yield finished
        else:
            tally.skipped[Skip.NO_WORDS.value] += 1


def _found(
    records: Iterable[Record | Skip], mine: set[str], signatures: Signatures, tally: Tally
) -> Iterator[tuple[OwnText, str | Typed]]:
    seen = Seen()
    for record in records:
        found = record if isinstance(record, Skip) else _if_own(record, mine, seen)
        if isinstance(found, Skip):
            tally.skipped[found.value] += 1
            continue
        own, words = found
        if isinstance(words, Typed):
            signatures.see(words.text, own.sender)
        yield found


def _finished(own: OwnText, typed: Typed, signatures: Signatures) -> OwnText:
    """Lines are joined last, so that a signature's are compared and kept as they were."""
    typed = signatures.taken_off(typed, own.sender)
    text = unwrapped(typed.text) if typed.hard_wrapped else typed.text
    return replace(own, text=tidy(text), signature=tidy(typed.signature))


def _has_words(text: str) -> bool:
    return bool(text) and not _ONLY_A_LINK.fullmatch(text)


def _own_text(record: Record, words: str, addressing: Addressing, mine: set[str]) -> OwnText:
    sender = _sender(record)
    user = mine | {_key(sender.address)} if sender else mine
    others: dict[str, Correspondent] = {}
    for person in addressing.recipients:
        if person.address and user.isdisjoint(
            map(_key, (person.address, person.name or person.address))
        ):
            others.setdefault(_key(person.address), person)
    return OwnText(
        words,
        record.source,
        sender,
        tuple(others.values())[: limits.RECIPIENTS],
        addressing.sent_at,
        identity=digest(f"{record.source} {record.identity}"),
    )


def _sender(record: Record) -> Correspondent | None:
    if not record.sender or not (name := storable(record.sender.name)):
        return None
    if record.source is not Source.EMAIL:
        return Correspondent(name, name)
    return correspondent(name if "@" in name else "", record.sender.display_name)


def _if_own(record: Record, mine: set[str], seen: Seen) -> tuple[OwnText, str | Typed] | Skip:
    if mine and (sender := record.sender):
        if not sender.name:
            return Skip.NO_SENDER
        if not any(_key(name) in mine for name in (sender.name, sender.display_name) if name):
            return Skip.SOMEONE_ELSE
    try:
        words, addressing = record.words(), record.addressing()
    # The mail parsers fail on broken messages in many undocumented ways.
    except Exception:
        return Skip.DAMAGED
    if isinstance(words, Skip):
        return words
    text = words if isinstance(words, str) else words.text
    if len(text) > limits.TEXT_CHARS:
        return Skip.TOO_LONG
    text = tidy(text)
    if not _has_words(text):
        return Skip.NO_WORDS
    words = text if isinstance(words, str) else replace(words, text=text)
    # Checked last, so that a damaged copy does not make a later, whole one a duplicate.
    if not seen.is_new(record.identity):
        return Skip.DUPLICATE
    return _own_text(record, text, addressing, mine), words
