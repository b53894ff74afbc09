"""The one place where the bytes of a user's file become text. chardet names the encoding."""

from collections.abc import Collection

from aum_core.domain.text import DecodedText

_UTF8_OR_MARKED_UTF16 = ("ascii", "utf-8", "utf-8-sig", "utf-16")
# Each further candidate makes a short text likelier to be misread, so these are only the ones that
# editors and spreadsheets save in.
_IN_USE = (
    *_UTF8_OR_MARKED_UTF16,
    *("utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "gb18030", "cp949", "big5hkscs", "mac-roman"),
)


def encoding_of(content: bytes, among: Collection[str] = _IN_USE) -> str:
    """The name of a Python codec. ASCII is called UTF-8, as is what fits none: a picture, say."""
    import chardet

    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=among,
        no_match_encoding=None,
        compat_names=False,
    )
    name = found["encoding"]
    return name if name and name != "ascii" else "utf-8"


def decode(content: bytes, errors: str = "strict") -> DecodedText:
    """`errors` is as for `bytes.decode`, so by default this may raise `UnicodeDecodeError`."""
    encoding = encoding_of(content)
    return DecodedText(content.decode(encoding, errors), encoding)


def decode_without_guessing(content: bytes) -> str:
    """UTF-8, unless the first bytes are the mark of UTF-16. May raise `UnicodeDecodeError`."""
    return content.decode(encoding_of(content[:3], _UTF8_OR_MARKED_UTF16))


def unix_lines(text: str) -> str:
    """Also mends the doubled returns that come of converting a Windows file twice."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
