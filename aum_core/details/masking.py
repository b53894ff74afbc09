"""Find private details in text, and swap them for placeholders."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from aum_core.domain.outbound import Finding, FindingKind
from aum_core.domain.text import DISTINCTIVE_CHARS, phrase_pattern

_Span = tuple[int, int, FindingKind]

# Every pattern can start only at the edge of a run, which keeps the search linear.
_EMAIL = re.compile(r"(?<![\w.+%-])\w[\w.+%'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[\w\s+/=]*(?:-----END [A-Z ]{0,30}KEY-----)?"
    r"|(?<![\w-])(?:(?:sk|pk|rk|hf|gh[pousr]|github_pat|glpat|xox[abprs])[-_][\w-]{16,}"
    r"|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})",
    re.ASCII,
)
_DIGIT = re.compile(r"\d")
_LONG_RUN = re.compile(r"(?<![\w+])[A-Za-z0-9+_]{24,}={0,2}", re.ASCII)
_CARD = re.compile(
    r"(?<!\d)(?=(\d{13,19}|\d{4}([^\w\n])(?:\d{4}\2\d{4}\2\d{4}|\d{6}\2\d{4,5}))(?!\d))"
)
_DIGITS = re.compile(
    r"(?<![\w$£€+])(?:\(?\+)?\(?\d{1,15}"
    r"(?:(?:\)[^\w\n]?|[ \u00a0\u202f.\u2011\u2013-]\(?)\d{1,15})*"
)
_NOT_A_PHONE = re.compile(
    r"(?:\d{4}[-.]\d\d?[-.]\d\d?|\d\d?[-.]\d\d?[-.]\d{4})(?: [\d.]{1,5})?"  # a date, maybe an hour
    r"|(?:19|20)\d\d(?:[ \u2013-](?:19|20)\d\d)+"  # years
    r"|\d\d?\.\d\d[\u2013-]\d\d?\.\d\d"  # a span of time
    r"|[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d*\.\d+|[1-9]\d{0,2}(?:\s000)+"  # an amount
    r"|\d(?: \d\d?)+"  # counting
)


def find(
    texts: Sequence[str], names: Iterable[str], withheld: Iterable[str]
) -> tuple[tuple[Finding, ...], list[str]]:
    """Return the details in `texts`, and the texts with each one replaced."""
    phrases = [(name, FindingKind.NAME) for name in names] + [
        (bare, FindingKind.WITHHELD)
        for text in withheld
        if len(bare := text.rstrip(".!? ")) >= DISTINCTIVE_CHARS
    ]
    folded = "\n".join(texts).casefold()
    phrases = [(phrase, kind) for phrase, kind in phrases if _longest_word(phrase) in folded]
    findings: dict[str, Finding] = {}
    numbers: Counter[FindingKind] = Counter()

    def placeholder_for(detail: str, kind: FindingKind) -> str:
        while detail not in findings:
            numbers[kind] += 1
            placeholder = f"[{kind.upper()}_{numbers[kind]}]"
            if not any(placeholder in text.upper() for text in texts):
                findings[detail] = Finding(kind, detail, placeholder)
        return findings[detail].placeholder

    masked = [text and _replace(text, _spans(text, phrases), placeholder_for) for text in texts]
    return tuple(findings.values()), masked


def _replace(
    text: str, spans: Iterable[_Span], placeholder_for: Callable[[str, FindingKind], str]
) -> str:
    """Overlapping spans become one, so that no part of either is left showing."""
    merged: list[_Span] = []
    for start, end, kind in sorted(spans, key=lambda span: (span[0], -span[1])):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]), merged[-1][2])
        else:
            merged.append((start, end, kind))
    parts, position = [], 0
    for start, end, kind in merged:
        parts += [text[position:start], placeholder_for(text[start:end], kind)]
        position = end
    return "".join([*parts, text[position:]])


def _spans(text: str, phrases: list[tuple[str, FindingKind]]) -> Iterator[_Span]:
    folded = text.casefold()
    for phrase, kind in phrases:
        if _longest_word(phrase) in folded:
            yield from ((*match.span(), kind) for match in _pattern(phrase).finditer(text))
    if "@" in text:
        yield from ((*match.span(), FindingKind.EMAIL) for match in _EMAIL.finditer(text))
    yield from ((*match.span(), FindingKind.KEY) for match in _KEY.finditer(text))
    if not _DIGIT.search(text):
        return
    for match in _LONG_RUN.finditer(text):
        if sum(map(str.isdigit, match[0])) >= 2 and any(map(str.isalpha, match[0])):
            yield (*match.span(), FindingKind.KEY)
    for match in _CARD.finditer(text):
        if _passes_luhn(match[1]):
            yield (*match.span(1), FindingKind.CARD)
    for match in _DIGITS.finditer(text):
        if sum(map(str.isdigit, match[0])) >= 7 and not _NOT_A_PHONE.fullmatch(match[0]):
            yield (*match.span(), FindingKind.PHONE)


@lru_cache(maxsize=1024)
def _longest_word(phrase: str) -> str:
    """For a quick first look."""
    return max(re.split(r"[\s'’]", phrase.casefold()), key=len)


@lru_cache(maxsize=1024)
def _pattern(phrase: str) -> re.Pattern[str]:
    return re.compile(phrase_pattern(phrase), re.IGNORECASE)


def _passes_luhn(number: str) -> bool:
    digits = [int(char) for char in reversed(number) if char.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * d, 10)) for d in digits[1::2])) % 10 == 0
