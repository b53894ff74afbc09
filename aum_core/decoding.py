"""Text from files whose encoding nobody wrote down. Private."""

import codecs

# The UTF-32 marks come first, since one of them starts with a UTF-16 mark.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_LATIN = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gb18030", "cp949", "cp950"]
_ASCII_AS_SPACE = bytes(32 if byte < 128 else byte for byte in range(256))


def encoding_of(content: bytes, *, whole: bool = True) -> str:
    """Name the encoding of a file, or with `whole=False` of a file that starts this way."""
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:4096]
    if start.count(0) > len(start) // 8:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(content, final=whole)
    except UnicodeDecodeError:
        return _legacy_encoding(content)
    return "utf-8"


def _legacy_encoding(content: bytes) -> str:
    """Detectors guess wildly from a few accents, so ask one only about whole foreign words."""
    runs = content.translate(_ASCII_AS_SPACE).split()
    if 2 * sum(len(run) for run in runs if len(run) >= 3) > sum(map(len, runs)):
        from charset_normalizer import from_bytes

        lines = b"\n".join(line for line in content.splitlines() if not line.isascii())
        if best := from_bytes(lines, cp_isolation=_NOT_LATIN).best():
            return best.encoding
    return "cp1252"


def unix_lines(text: str) -> str:
    """Also mends the doubled returns that come of converting a Windows file twice."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
