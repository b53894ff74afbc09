"""A Word document, as one text.

python-docx leaves out words that were typed with change tracking on, so this reads the XML itself.
"""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lxml import etree

from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import size_in_words
from aum_core.sources import limits
from aum_core.sources.formats import plain, transcript
from aum_core.sources.records import Document, Format, Record, Sender, Skip

_BODY = "word/document.xml"
_FIRST_MEMBER = re.compile(
    rb"PK\x03\x04.{26}(?:word/|\[Content_Types\]|_rels/|docProps/)", re.DOTALL
)
_WORD_MEMBER = re.compile(rb"PK\x03\x04.{26}word/", re.DOTALL)
_PROPERTIES = "docProps/core.xml"
_SPELT = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved text, settings, and the second copy that Word keeps of each text box.
_UNSEEN = {"del", "moveFrom", "pPr", "Fallback"}


def starts(head: bytes) -> bool:
    """A ZIP that merely holds a Word document has another first member."""
    return bool(_FIRST_MEMBER.match(head) and _WORD_MEMBER.search(head))


def _records(document: Document) -> Iterator[Record | Skip]:
    with document.open() as stream, zipfile.ZipFile(stream) as archive:
        paragraphs = list(_paragraphs(_parsed(archive, _BODY)))
        has_author = not document.chosen and _PROPERTIES in archive.namelist()
        author = _parsed(archive, _PROPERTIES).findtext("{*}creator") if has_author else None
    # Either blank paragraphs or Word's own spacing set the paragraphs apart.
    text = ("\n\n" if all(map(str.strip, paragraphs[:-1])) else "\n").join(paragraphs).strip()
    as_text = replace(document, chunks=iter([text.encode()]), encoding="utf-8")
    if transcript.FORMAT.recognises(text[: limits.HEAD_BYTES]):
        yield from transcript.FORMAT.records(as_text)
        return
    # A folder holds other people's documents too.
    sender = Sender(author.strip()) if author and author.strip() else None
    records = plain.records_in(text, hard_wrapped=False)
    yield from (replace(record, sender=sender) for record in records) if text else [Skip.NO_WORDS]


def _parsed(archive: zipfile.ZipFile, name: str) -> Any:
    try:
        member = archive.getinfo(name)
        if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        if member.file_size > limits.XML_BYTES:
            most = size_in_words(limits.XML_BYTES)
            raise InvalidInput(
                f"This document's text would unpack to more than the limit of {most}."
            )
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        return etree.fromstring(archive.read(member), parser)
    except (KeyError, etree.XMLSyntaxError):
        raise zipfile.BadZipFile from None


def _paragraphs(element: Any) -> Iterator[str]:
    for child, name in _seen_in(element):
        if name == "p":
            yield "".join(_pieces(child))
        else:
            yield from _paragraphs(child)


def _pieces(element: Any) -> Iterator[str]:
    for child, name in _seen_in(element):
        yield (child.text or "") if name == "t" else "\n" if name == "p" else _SPELT.get(name, "")
        yield from _pieces(child)


def _seen_in(element: Any) -> Iterator[tuple[Any, str]]:
    named = ((child, etree.QName(child).localname) for child in element.iterchildren("{*}*"))
    return ((child, name) for child, name in named if name not in _UNSEEN)


FORMAT = Format(lambda head: False, _records, names_senders=True, is_prose=True)
