"""Details that the words around them give away: "born ...", "sort code ...", "earns ..."."""

import re
from collections.abc import Iterator
from functools import cache

from aum_core.details import vocabulary
from aum_core.details.vocabulary import either
from aum_core.details.words import key_of
from aum_core.domain.details import FindingKind, Span

_GAP = r"[\s:=#.,*\"'“‘(–—-]{0,6}+"
# Groups of digits may stand apart. Letters may too, if they are capitals or come first or last.
_GROUP = r"(?=[a-z/-]{0,12}\d)[a-z\d]{1,40}+(?:[./-][a-z\d]{1,20}+){0,6}+"
_CODE = (
    rf"(?:(?:(?-i:[A-Z]{{1,4}})|(?!a |at|in|on|by|of|to|or)[a-z]{{1,2}}) )?{_GROUP}"
    rf"(?: (?!\d\d?(?:[ap]m|st|nd|rd|th|:)){_GROUP}){{0,7}}"
    r"(?: (?:(?-i:(?!I\b)[A-Z]{1,3})|[b-df-hj-np-tv-z]{1,3}(?<!my)(?<!by))(?![\w'’]))?"
)
_NOT_A_CODE = re.compile(
    r"\d\d?(?:st|nd|rd|th|[ap]m)|(?:19|20)\d\d|\d\d?[/.]\d\d?[/.](?:\d\d){1,2}|\d+\.\d\d?", re.I
)
_LABELS = (
    ("card_labels", FindingKind.CARD, 3),
    ("phone_labels", FindingKind.PHONE, 4),
    ("code_labels", FindingKind.PASSWORD, 3),
    ("account_labels", FindingKind.ACCOUNT, 4),
    ("id_labels", FindingKind.ID, 4),
    ("postcode_labels", FindingKind.POSTCODE, 4),
)
_EXPIRY = re.compile(
    r"\b(?:exp|expiry|expires|expiring|expiration|valid thru)(?: date)?(?: is)?[ :.]{1,3}"
    r"([01]?\d ?/ ?(?:20)?\d\d)(?![\d/])",
    re.IGNORECASE,
)
_BANK_CODE = re.compile(
    r"\b(?:bic|swift)(?: code)?(?: is)?[ :]{1,3}([a-z]{6}\w\w(?:\w{3})?)\b", re.I
)
_PLATE = re.compile(r"\b[a-z]{2}\d\d ?(?!and|the|for|was|are|but|has|not|you)[a-z]{3}\b", re.I)
_VEHICLE = re.compile(r"\b(?:car|van|reg|registration|plate|vehicle|bike|driving|parked)\b", re.I)
_NUMBER = r"\d{1,12}(?:[,.']\d{2,3}|[ \u00a0\u202f]\d{3}(?!\d)){0,5}(?:\.\d)?"
_SCALE = r"(?: ?(?:k|m|mm|bn|grand|thousand|million|billion|lakhs?|lpa|crores?)\b)"
_RATE = (
    r"(?: ?(?:/|an? |per )(?:hour|hr|h|day|week|wk|month|mo|year|yr|annum)\b| ?(?:pa|pcm|ph|pw)\b)"
)
_LARGE = re.compile(r"\d[,.' ]?\d{3}|\d ?(?:k|m|mm|bn|grand|thousand|million|lakh|lpa|crore)", re.I)
_MONEY_REACH = 60
_MOST_SECRET_WORDS = 7
_NEXT_WORD = re.compile(r" (\w(?:\S{0,40}[^\s.,;:)?\"'])?)")


def find(text: str) -> Iterator[Span]:
    for pattern in _birth_dates():
        yield from (Span(FindingKind.BIRTH_DATE, *m.span("date")) for m in pattern.finditer(text))
    yield from _secrets(text, "password_labels", FindingKind.PASSWORD)
    yield from _secrets(text, "username_labels", FindingKind.USERNAME)
    yield from (Span(FindingKind.CARD, *found.span(1)) for found in _EXPIRY.finditer(text))
    for labels, kind, least in _LABELS:
        for found in _after(labels).finditer(text):
            code = found["code"]
            ordinary = _NOT_A_CODE.fullmatch(code) and kind is not FindingKind.PASSWORD
            if sum(map(str.isalnum, code)) >= least and not ordinary:
                yield Span(kind, *found.span("code"))
    for found in _BANK_CODE.finditer(text):
        if not vocabulary.is_english(key_of(found[1])):
            yield Span(FindingKind.ACCOUNT, *found.span(1))
    for found in _PLATE.finditer(text):
        if _VEHICLE.search(text, max(0, found.start() - 40), found.start()):
            yield Span(FindingKind.ID, *found.span())
    yield from _money(text)


@cache
def _after(labels: str) -> re.Pattern[str]:
    fillers = rf"(?:{_GAP}(?:{either('label_fillers')}|['’]s\b)){{0,5}}"
    owner = r"(?: (?:for|to|on|of|with|at)(?: [^\W\d]{1,15}){1,3} is)?"
    return re.compile(
        rf"{either(labels)}{owner}{fillers}{_GAP}(?P<code>{_CODE})(?![\w%]|[,:]\d)"
        rf"(?! {either('counted_things')})",
        re.IGNORECASE,
    )


@cache
def _birth_dates() -> tuple[re.Pattern[str], ...]:
    day, month, year = r"\d\d?(?:st|nd|rd|th|er|\.)?", either("months"), r"(?:\d{4}|'\d\d)"
    date = (
        rf"(?P<date>\d{{1,4}}[ ./-]\d\d?[ ./-]\d{{2,4}}|\d\d?-?[a-z]{{3}}-?\d{{2,4}}"
        rf"|{day} (?:of |de )?{month}(?:,? (?:de )?{year})?|{month}\.? (?:the )?{day}(?:,? {year})?"
        rf"|(?:{month} )?(?:19|20)\d\d|\d{{6,8}}|\d\d?/\d\d?)(?!\w)"
    )
    between = r"(?:[^\d.!?\n]{0,30}?[\s(:.-]|[.:]{1,2}\s{0,3})"
    return (
        re.compile(rf"{either('birth_labels')}{between}{date}", re.IGNORECASE),
        re.compile(rf"\b(?:birthday|bday)(?: is|['’]s|:)(?: on)?(?: the)? {date}", re.IGNORECASE),
        re.compile(rf"(?<!\w){date} (?:is (?:my|his|her) (?:date of )?birth|geboren)", re.I),
    )


@cache
def _secret_after(labels: str) -> re.Pattern[str]:
    return re.compile(
        rf"{either(labels)}(?: (?:for|to|on|of|at)(?: [\w'’.-]{{1,20}}){{1,4}}?(?= is\b| was\b|:))?"
        r"(?P<link>[\"']? ?[:=] {0,3}|(?: (?:is|was|to|now|still|ist|est|es|-|be|will)){1,3}:? | )"
        r"(?:[\"'“‘`](?P<quoted>[^\"'”’`\n]{3,60})[\"'”’`]|(?P<bare>\S{2,80}[^\s.,;:)?\"']))",
        re.IGNORECASE,
    )


def _secrets(text: str, labels: str, kind: FindingKind) -> Iterator[Span]:
    """A password can be any word, so "the password is wrong" is told apart by its words."""
    for found in _secret_after(labels).finditer(text):
        if found["quoted"]:
            yield Span(kind, *found.span("quoted"))
            continue
        key = key_of(found["bare"])
        stated = found["link"].split()[-1:] not in ([], ["to"])
        odd = any(map(str.isdigit, key)) or "_" in key
        unknown = not all(map(vocabulary.is_english, re.findall(r"[^\W_]+", key)))
        plain = key in vocabulary.plain_words() | vocabulary.listed("not_passwords")
        if odd or (not plain and (unknown or (stated and not key.endswith(("ed", "ing"))))):
            start, end = found.span("bare")
            several_words = stated and kind is FindingKind.PASSWORD
            yield Span(kind, start, _end_of_phrase(text, end) if several_words else end)


def _end_of_phrase(text: str, end: int) -> int:
    """A password may be several words. It ends at punctuation, or at a word such as "and"."""
    for _ in range(_MOST_SECRET_WORDS):
        word = _NEXT_WORD.match(text, end)
        if not word or key_of(word[1].rstrip("!")) in vocabulary.plain_words():
            break
        end = word.end()
    return end


@cache
def _amounts() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    currency = rf"(?:[$£€¥₹₦₩₱]|{either('currencies')})"
    amount = (
        rf"(?<![\w.,])(?:(?:[a-z]{{1,2}}(?=\$))?{currency}\.? ?{_NUMBER}{_SCALE}?"
        rf"|{_NUMBER}(?:{_SCALE}? ?{currency}|k\b| grand\b| lpa\b| lakhs?\b))(?P<rate>{_RATE})?"
    )
    bare = (
        rf"{either('pay_words')}(?: {either('label_fillers', 'roughly')}|:){{0,4}} "
        rf"(?P<amount>(?!(?:19|20)\d\d\b)(?=\d[\d,.]{{2}}){_NUMBER}{_RATE}?)"
        rf"(?![\w%/:-]| {either('counted_things')})"
    )
    cues = either("pay_words", "money_words")
    return re.compile(amount, re.I), re.compile(bare, re.I), re.compile(cues)


def _money(text: str) -> Iterator[Span]:
    """Pay, debts and large sums. The price of a lunch is left."""
    amounts, bare, cues = _amounts()
    for found in amounts.finditer(text):
        start, end = found.span()
        cued = cues.search(text, max(0, start - _MONEY_REACH), end + _MONEY_REACH // 2)
        distance = re.fullmatch(r"(?:5|10|4|401)k", found[0], re.IGNORECASE)
        if found["rate"] or (not distance and (cued or _LARGE.search(found[0]))):
            yield Span(FindingKind.MONEY, start, end)
    yield from (Span(FindingKind.MONEY, *found.span("amount")) for found in bare.finditer(text))
