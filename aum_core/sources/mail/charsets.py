"""The charset that a mail declares for a part or a header."""

from contextlib import suppress

from aum_core import decoding
from aum_core.domain.text import DecodedText

# Mail programs name a charset and then use the larger one that Windows has in its place.
_LARGER = {
    "iso-8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc-kr": "cp949",
    "ks_c_5601-1987": "cp949",
    "windows-874": "cp874",
    "iso-8859-8-i": "iso-8859-8",
}


def decode_as_declared(content: bytes, charset: str | None = None) -> DecodedText:
    """A declared charset beats a guess, but not Unicode, which is often labelled wrongly."""
    charset = (charset or "us-ascii").lower()
    declared = None
    with suppress(LookupError, ValueError):
        declared = DecodedText(content.decode(_LARGER.get(charset, charset)))
    if declared and (content.isascii() or charset.startswith("utf")):
        return declared
    found = decoding.decode(content, errors="replace")
    return declared if declared and found.warning("") else found
