"""Find the part of a request that says what to do, so that pasted text cannot route it."""

import re
from enum import IntEnum

# An ask sits near one end of a request, so the middle of a long one is never read.
_EDGE_CHARS = 3_000
_MAX_CHARS = 600
_QUOTED_WORDS = 4

_FENCE = re.compile(r'(```|~~~|""")')
_QUOTED = re.compile(
    r'"[^"]*"|“[^“”]*”|«[^«»]*»'
    r"|(?<!\w)['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w))*+['’]"
)
_SENTENCE_END = re.compile(
    r"(?<=[.?!:])(?<!\b(?:dr|mr|ms|st|vs)\.)(?<!\b(?:mrs|e\.g|i\.e)\.) ", re.IGNORECASE
)

_PREAMBLE = (
    r"(?:(?:please|pls|plz|hi|hey|hello|ok|okay|so|now|just|and|also|\w+ly"
    r"|(?:can|could|would|will) (?:you|u)|i(?: need| want| would like|['’]d like) you to"
    r"|help(?: me)?(?: to)?|i (?:need|want|have) to|(?:how|what) (?:do|should|can|shall) i)"
    r"[ ,]+){0,5}"
)


def _opening(words: str) -> re.Pattern[str]:
    return re.compile(rf"{_PREAMBLE}(?:{words})\b", re.IGNORECASE)


_ON_TEXT = _opening(
    r"reply|respond|write back|get back to|decline|accept|rsvp|forward"
    r"|say (?:yes|no|thanks|sorry|back)|re-?write|reword|rephrase|paraphrase|proof-?read|polish"
    r"|edit|shorten|soften|summari[sz]e|translate|critique|review|simplify|feedback"
    r"|(?:write|draft|compose|send|give)(?: \w+){0,3} (?:reply|response|feedback)"
    r"|answer (?:him|her|them|(?:\w+ ){1,2}(?:e-?mail|message|text|letter))"
)
_COMMAND = _opening(
    r"write|draft|compose|create|make|generate|come up|invent|brainstorm|continue"
    r"|tell(?! me)|ask|e-?mail|text|message|remind|thank (?!you)\w+|apologi[sz]e|congratulate"
    r"|invite|introduce|announce|complain|chase|nudge|ping|say|let (?!me)(?:\w+ ){1,2}know"
    r"|explain|eli5|teach|describe|plan|schedule|organi[sz]e|decide|choose|pick|suggest|recommend"
    r"|rate|grade|evaluate|assess|judge|advise|list|classify|categori[sz]e|identify|extract"
    r"|calculate|solve|convert|define|compare|turn|fix|improve|correct|check|tidy"
)
_QUESTION = _opening(
    r"what|which|who|how|why|should|any|help|give|find|answer|tell me"
    r"|i(?: need| want| would like|['’]d like) (?:an?|some|help|advice|ideas)"
)
_OPINION = _opening(r"(?:is|does|how is|how does|what do you \w+ (?:of|about)|thoughts on) this")
_POINTER = re.compile(
    r"\b(?:this(?! (?:morning|afternoon|evening|week|weekend|month|year|summer|winter|\w+day)\b)"
    r"|these|following|below|above|here)\b",
    re.IGNORECASE,
)
_REPORTED = re.compile(r"\b(?:wrote|writes|said|says|sent|asked|asks|texted|from)\b", re.IGNORECASE)
# Most requests are one, and there is nothing to take out of it.
_ONE_PLAIN_SENTENCE = re.compile(r"[^\W_](?:[\w,'’-]| (?! )){0,200}(?<! )[.?]?")


class _Ask(IntEnum):
    """How plainly a sentence tells the assistant what to do."""

    NONE = 0
    QUESTION = 1
    COMMAND = 2
    ON_TEXT = 3
    """A command about some other text, such as "reply" or "make this shorter"."""


def instruction_of(request: str) -> str:
    """Return the user's own words without what they pasted, the sentence that asks first.

    The ask is moved ahead of its context because the classifier weighs the opening words most
    and the embedder reads only the start of a long text. Empty only if `request` is.
    """
    if _ONE_PLAIN_SENTENCE.fullmatch(request):
        return request
    lines = _own_lines(request)
    if not lines:
        return (request.strip() or request)[:_MAX_CHARS]
    sentences = _lead_in(lines) or _edge_line(lines) or [s for line in lines for s in line]
    return " ".join(_ask_first(sentences))[:_MAX_CHARS]


def _own_lines(request: str) -> list[list[str]]:
    """Split into lines of sentences, without what is fenced, in quotes or behind > marks."""
    text = "\n".join(
        line for line in _unfenced(request).splitlines() if not line.lstrip().startswith(">")
    )
    unquoted = _QUOTED.sub(_without_quotation, text)
    # A request that is wholly in quotes is not a paste.
    if any(map(str.isalpha, unquoted)):
        text = unquoted
    if len(text) > 2 * _EDGE_CHARS:
        text = f"{text[:_EDGE_CHARS]} {text[-_EDGE_CHARS:]}"
    lines = (" ".join(line.split()) for line in text.splitlines())
    return [_SENTENCE_END.split(line) for line in lines if any(map(str.isalnum, line))]


def _unfenced(text: str) -> str:
    kept = []
    fence = ""
    for part in _FENCE.split(text):
        if fence:
            fence = "" if part == fence else fence
        elif _FENCE.fullmatch(part):
            fence = part
        else:
            kept.append(part)
    return "\n".join(kept)


def _without_quotation(match: re.Match[str]) -> str:
    """Keep a short quotation: it is a title or a term, not a paste."""
    return '"..."' if len(match[0].split()) >= _QUOTED_WORDS else match[0]


def _lead_in(lines: list[list[str]]) -> list[str]:
    """Return the words around a paste that the first line introduces, if it does."""
    first = lines[0]
    if _OPINION.match(first[0]) and (len(lines) > 1 or first[0].endswith(":")):
        return first[:1]
    colon = next((i for i, sentence in enumerate(first) if sentence.endswith(":")), None)
    if colon is None:
        return []
    lead = first[: colon + 1]
    ask = max(map(_ask, lead))
    points = _POINTER.search(lead[-1])
    if ask is _Ask.ON_TEXT or (ask is _Ask.COMMAND and points):
        return lead
    # "Sam sent me this:", the paste, and only then what to do about it.
    closing = lines[-1][-1]
    announces = ask is _Ask.NONE and (points or _REPORTED.search(lead[-1]))
    return [closing, *lead] if announces and _ask(closing) else []


def _edge_line(lines: list[list[str]]) -> list[str]:
    """Return the first or last line if it holds a command, as the rest is then its material."""
    line = max(lines[0], lines[-1], key=_line_rank)
    return line if max(map(_ask, line)) >= _Ask.COMMAND else []


def _line_rank(line: list[str]) -> tuple[_Ask, int]:
    # Pasted mail has commands of its own, but they tend to be longer than the user's.
    return max(map(_ask, line)), -sum(map(len, line))


def _ask_first(sentences: list[str]) -> list[str]:
    asks = [_ask(sentence) for sentence in sentences]
    best = asks.index(max(asks))
    ask = sentences[best]
    if asks[best] is _Ask.ON_TEXT and _POINTER.search(ask):
        return [ask]
    return [ask, *sentences[:best], *sentences[best + 1 :]]


def _ask(sentence: str) -> _Ask:
    if _ON_TEXT.match(sentence):
        return _Ask.ON_TEXT
    if _COMMAND.match(sentence):
        return _Ask.ON_TEXT if _POINTER.search(sentence) else _Ask.COMMAND
    if sentence.endswith("?") or _QUESTION.match(sentence):
        return _Ask.QUESTION
    return _Ask.NONE
