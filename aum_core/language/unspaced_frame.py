"""The line with which a message in Japanese or Chinese opens. Its words have no spaces between."""

import re

_DEAR, _HELLO = "(?P<words>尊敬的|亲爱的|親愛的)", "(?:[您你]好|大家好)[！!，,。：:\n]"
_CHINESE_NAME = "(?P<name>[\u3400-\u9fff]{1,8}?)"
_JAPANESE_NAME = r"(?P<name>[^\s、。]{1,12}[ \u3000]?(?:様|さま|さん|殿|先生|くん|ちゃん|各位))"
_OPENINGS = tuple(
    re.compile(rf"{opening}\s*")
    for opening in (
        rf"{_DEAR}{_CHINESE_NAME}[，,：:\n](?:\s{{0,4}}{_HELLO})?",
        rf"{_CHINESE_NAME}??[，,：:]?\s{{0,4}}(?=(?P<words>.好|大家好)){_HELLO}",
        rf"(?P<words>){_CHINESE_NAME}[：:][ \r]{{0,3}}\n",
        # The reader's firm and department may stand before their name.
        rf"(?P<words>)(?:[^\s、。]{{1,30}}\s{{1,2}}){{0,3}}?{_JAPANESE_NAME}へ?(?:、|\s{{0,3}}\n)",
    )
)


def unspaced_opening(text: str) -> tuple[str, str, int] | None:
    """The words of the greeting, whom it names, and where the body starts."""
    found = next(filter(None, (opening.match(text) for opening in _OPENINGS)), None)
    return (found["words"], found["name"] or "", found.end()) if found else None
