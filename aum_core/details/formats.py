"""Details that their shape or their check digits give away, whatever stands around them."""

import ipaddress
import re
from collections.abc import Iterator

import phonenumbers
from stdnum import iban, luhn
from stdnum.br import cpf
from stdnum.es import dni, nie
from stdnum.it import codicefiscale

from aum_core.domain.details import FindingKind, Span
from aum_core.language.lexicon import LINK

# Every pattern can start only at the edge of a run, which keeps the search linear.
_EMAIL = re.compile(r"(?<![\w.+%-])\w[\w.+%'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
_HANDLE = re.compile(r"(?<![\w@.])@[^\W\d]\w{1,30}(?:[.-]\w{1,30}){0,3}")
_HOME_FOLDER = re.compile(r"[/\\](?:users|home)[/\\]{1,2}([\w.-]{2,40})", re.IGNORECASE)
_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[\w\s+/=]*(?:-----END [A-Z ]{0,30}KEY-----)?"
    r"|(?<![\w-])(?:(?:sk|pk|rk|hf|gh[pousr]|github_pat|glpat|xox[abprs])[-_][\w-]{16,}"
    r"|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})",
    re.ASCII | re.IGNORECASE,
)
_LONG_RUN = re.compile(r"(?<![\w+])[A-Za-z0-9+_]{24,}={0,2}", re.ASCII)
_IBAN = re.compile(r"(?<![^\W_])(?=([a-z]{2}\d\d(?:[ \u00a0-]?[a-z\d]){11,30})(?![^\W_]))", re.I)
_MISTYPED_IBAN = re.compile(
    r"[a-z]{2}\d\d(?: [a-z]{4})?(?: \d[a-z\d]{3}){2,7}(?: \d{1,3})?\b", re.I
)
_CARD = re.compile(
    r"(?<![\w+])(?=(\d{13,19}|\d{4}([^\w\n])(?:\d{4}\2\d{4}\2\d{4}|\d{6}\2\d{4,5}))(?!\d))"
)
_NETWORK = re.compile(
    r"(?<![\w.:])(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{1,4}(?::[\da-f]{0,4}){3,7})(?!\w|\.\d)", re.I
)
_IDENTITY = re.compile(
    r"(?<![\w-])(?:\d{3}-\d\d-\d{4}"  # a US social security number
    r"|(?!at|on|in|to|by|of|or|is)[a-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d]"  # a UK insurance number
    r"|(?-i:[A-Z]{2}\d\d ?[A-Z]{3})"  # a UK number plate
    r"|[\da-f]{2}(?::[\da-f]{2}){5}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?![\w-])",
    re.IGNORECASE,
)
_NATIONAL_NUMBERS = (cpf, dni, nie, codicefiscale)
_LONGEST_NATIONAL_NUMBER = 20
_CODE = re.compile(r"(?<![\w$£€.,/-])[a-z\d]++(?:[./-][a-z\d]++)*+(?!@)", re.IGNORECASE | re.ASCII)
_MEASURE = re.compile(
    r"[\d./-]+[a-z]{1,6}|\d+x\d+\w*|(?:[a-z]{1,3})?(?:19|20)\d\d(?:[/-]\d{2,4})?"
    r"|[\d.]+[ap]m-[\d.]+[ap]m|\d\d?-?[a-z]{3}-?\d{2,4}|[\d-]{10}t\d\d|[\d.]+-[a-z-]+"
    r"|(?:cve|iso|rfc)[\d-]+",
    re.IGNORECASE,
)
_DIGITS = re.compile(
    r"(?<![\w$£€+])(?<!\d[,:])(?<!CVE-)(?<!cve-)(?:\(?\+)?\(?\d{1,15}"
    r"(?:(?:\)[^\w\n]?|(?: ?[-/] ?|[ \u00a0\u202f.\u2011\u2013])\(?)\d{1,15}(?!:\d))*"
    r"(?: ?(?i:x|ext\.?) ?\d{1,5})?"
)
_DATE = r"(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?(?:[-./](?:\d{4}|\d\d))?)"
_NOT_A_PHONE = re.compile(
    rf"{_DATE}(?: ?[\u2013-] ?{_DATE}| [\d.]{{1,5}})?"  # a date, two dates, or a date and an hour
    r"|(?:19|20)\d\d(?:[ /\u2013-]{1,3}(?:19|20)\d\d)+"  # years
    r"|[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d{0,2}(?:\s000)+"  # an amount
    r"|(?!0\d)\d+\.\d+(?:[ /\u2013-]{1,3}\d+\.\d+)*"  # decimals
    r"|[1-9]\d*00 ?[\u2013-] ?\d+00"  # a range
    r"|\d(?: \d\d?)+"  # counting
)
_PHONE_REGIONS = ("US", "GB")


def unmistakable(text: str) -> Iterator[Span]:
    """The surest first. These outrank any label that stands before them."""
    yield from _matches(FindingKind.EMAIL, _EMAIL, text)
    yield from _matches(FindingKind.KEY, _KEY, text)
    yield from _matches(FindingKind.LINK, LINK, text)
    yield from _matches(FindingKind.USERNAME, _HANDLE, text)
    yield from (Span(FindingKind.USERNAME, *m.span(1)) for m in _HOME_FOLDER.finditer(text))
    yield from _ibans(text)
    for found in _CARD.finditer(text):
        if luhn.is_valid("".join(str(int(char)) for char in found[1] if char.isdecimal())):
            yield Span(FindingKind.CARD, *found.span(1))
    for found in _LONG_RUN.finditer(text):
        if _digits(found[0]) >= 2 and any(map(str.isalpha, found[0])):
            yield Span(FindingKind.KEY, *found.span())
    yield from _matches(FindingKind.ID, _IDENTITY, text)
    for found in _NETWORK.finditer(text):
        if _is_network_address(found[0]):
            yield Span(FindingKind.ID, *found.span())


def long_numbers(text: str) -> Iterator[Span]:
    """Phone numbers, and whatever else is too long to be a count, a date or a price."""
    for found in _CODE.finditer(text):
        code = found[0]
        if _digits(code) >= 4 and len(code) >= 6:
            mixed = any(map(str.isalpha, code)) and not _MEASURE.fullmatch(code)
            checked = (
                len(code) <= _LONGEST_NATIONAL_NUMBER
                and not code.isdigit()
                and any(n.is_valid(code) for n in _NATIONAL_NUMBERS)
            )
            if mixed or checked:
                yield Span(FindingKind.ID, *found.span())
    for found in _DIGITS.finditer(text):
        number = found[0]
        if _digits(number.lower().partition("x")[0]) >= 7 and not _is_ordinary(number):
            kind = FindingKind.PHONE if _could_be_dialled(number) else FindingKind.ID
            opened = number.startswith("(") and ")" not in number
            yield Span(kind, found.start() + opened, found.end())
        elif len(number) == 6 and number.isdigit() and not number.endswith("00"):
            yield Span(FindingKind.ID, *found.span())


def _matches(kind: FindingKind, pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    return (Span(kind, *found.span()) for found in pattern.finditer(text))


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text))


def _ibans(text: str) -> Iterator[Span]:
    """The words after an IBAN look like more of it, so its check digits say where it ends."""
    for found in _IBAN.finditer(text):
        run, start = found[1], found.start(1)
        ends = (group.end() for group in re.finditer(r"[^\W_]+", run) if group.end() >= 15)
        end = next((end for end in ends if iban.is_valid(run[:end], check_country=False)), 0)
        if not end and (mistyped := _MISTYPED_IBAN.match(run)):
            end = mistyped.end()
        if end:
            yield Span(FindingKind.ACCOUNT, start, start + end)


def _is_network_address(text: str) -> bool:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return False
    return not (address.is_loopback or address.is_unspecified)


def _is_ordinary(number: str) -> bool:
    return bool(_NOT_A_PHONE.fullmatch(number.lstrip("(")))


def _could_be_dialled(number: str) -> bool:
    if not number.isdigit() or number.startswith("0"):
        return True
    return any(phonenumbers.is_possible_number_string(number, region) for region in _PHONE_REGIONS)
