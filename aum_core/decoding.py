"""Text from files whose encoding nobody wrote down. Private."""

import codecs
import re

# The UTF-32 marks come first, since one of them starts with a UTF-16 mark.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_LATIN = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gb18030", "cp949", "cp950"]
_LATIN = ("cp1252", "cp1250", "mac_roman")
# What the wrong Latin code page leaves: a sign inside a word, or a capital after a small letter.
_MISREAD = re.compile(
    r"(?<=[a-zA-Z])[¡-¬¯-³µ¶¸-¿×÷ˆ˜†‡‰](?=[a-zA-Z])|(?<=[a-z])[À-ÞŠŒŽŸŤŚŹŐŇ]|\ufffd"
)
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
        return "utf-8" if _mostly_utf8(content) else _legacy_encoding(content)
    return "utf-8"


def _mostly_utf8(content: bytes) -> bool:
    """One stray byte must not turn every accent in the file into two wrong characters."""
    text = content.decode(errors="replace")
    bad = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - bad > 3 * bad


def _legacy_encoding(content: bytes) -> str:
    """Detectors guess wildly from a few accents, so ask one only about whole foreign words."""
    runs = content.translate(_ASCII_AS_SPACE).split()
    if 2 * sum(len(run) for run in runs if len(run) >= 3) > sum(map(len, runs)):
        from charset_normalizer import from_bytes

        lines = b"\n".join(line for line in content.splitlines() if not line.isascii())
        # The detector takes short Korean for Thai. No other text is Hangul nearly throughout.
        wide = re.sub(r"[\x00-\x7f]", "", lines.decode("euc_kr", "replace"))
        if len(re.findall("[가-힣]", wide)) > 0.9 * len(wide):
            return "cp949"
        if best := from_bytes(lines, cp_isolation=_NOT_LATIN).best():
            return best.encoding
    return min(_LATIN, key=lambda name: len(_MISREAD.findall(content.decode(name, "replace"))))


def unix_lines(text: str) -> str:
    """Also mends the doubled returns that come of converting a Windows file twice."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
