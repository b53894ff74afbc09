"""Mechanical changes to a draft. Links, addresses, file names and code are left as they are."""

import re
from collections.abc import Callable, Sequence

from aum_core import bundled
from aum_core.language.frame import KISS, NAME_ONLY, Frame
from aum_core.language.lexicon import LINK, cased_like, fold, fold_phrase, upper_first
from aum_core.style.parts import Parts
from aum_core.style.traits import EMOJI, LONG_DASH, spelt_out
from aum_core.style.wording import Place

# An address keeps its capitals even in a draft that is put into lower case.
_ADDRESS = (
    r"\d{1,5}[a-z]? (?:[A-Z][a-z]{1,20} ){1,3}"
    r"(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Close|Way|Court|Place|Boulevard|Blvd)"
    r"|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}"
)
_PROTECTED = re.compile(
    r"```[^`]{0,20000}```|`[^`\n]{1,200}`"
    rf"|\b(?=\w)(?:(?=\d|[A-Z][A-Z\d])(?:{_ADDRESS})\b"
    rf"|(?=[\w+%'-]{{0,64}}+[@.:/\\_]\S)(?:(?i:{LINK.pattern})|[\w-]{{1,64}}(?:[./\\_][\w-]{{1,64}})+(?:(?<=\.\w)\.)?))"
)
_CAPITALISED = re.compile(r"(?<![\w'’])[^\W\d_a-z][^\W\d_A-Z]*(?!\w)")
_WANTS_CAPITAL = re.compile(
    r"(?:(?<=[.!?] )(?<!\.\w\. )(?<!\.\. )|(?<=\n))[^\W\d_A-Z]|\bi\b(?!\.\w)"
)
_SENTENCE_END = re.compile(r"[.!?]{1,3}(?=\s|$)[ \t]{0,4}|(?=\n)|$")
_REACH = 160
# Stands for a protected span while the rest is changed. Drafts never hold it: see `storable`.
_HOLE = "\x00"


def _in_prose(draft: str, change: Callable[[str], str]) -> str:
    if _HOLE in draft:
        return draft
    kept: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        kept.append(found[0])
        return _HOLE

    parts = change(_PROTECTED.sub(set_aside, draft)).split(_HOLE)
    return "".join(part + span for part, span in zip(parts, [*kept, ""], strict=True))


def lower_cased(draft: str) -> str:
    """Initials such as NHS keep their capitals."""
    return _in_prose(draft, lambda prose: _CAPITALISED.sub(lambda word: word[0].lower(), prose))


def capitalised(draft: str) -> str:
    return _in_prose(
        draft, lambda prose: upper_first(_WANTS_CAPITAL.sub(lambda c: c[0].upper(), prose))
    )


def without_emoji(draft: str) -> str:
    def gap(found: re.Match[str]) -> str:
        before = found.string[found.start() - 1 : found.start()]
        after = found.string[found.end() : found.end() + 1]
        if not before.strip() or not after.strip() or after in ".,!?":
            return ""
        # An emoji often does the work of a full stop.
        return ". " if before.isalnum() and after.isupper() and after != "I" else " "

    spaced = re.compile(rf" ?(?:{EMOJI.pattern} ?)+")
    return _in_prose(draft, lambda prose: spaced.sub(gap, prose))


def without_exclamations(draft: str) -> str:
    def calm(found: re.Match[str]) -> str:
        return found[0] if "!" not in found[0] else "?" if "?" in found[0] else "."

    return _in_prose(draft, lambda prose: re.sub(r"[!?]++(?![=\[])", calm, prose))


def without_long_dashes(draft: str) -> str:
    return _in_prose(draft, lambda prose: LONG_DASH.sub(", ", prose))


def contracted(draft: str) -> str:
    short = {fold(full): form for full, form in bundled.table("style")["contractions"].items()}

    def contract(found: re.Match[str]) -> str:
        form: str | None = short.get(fold_phrase(found[0]))
        return found[0] if form is None else found[0][0] + form[1:]

    return _in_prose(draft, lambda prose: spelt_out().sub(contract, prose))


def with_greeting(draft: str, frame: Frame, form: str) -> str:
    """Swap the greeting for another form, or for none."""
    head, body = draft[: frame.head], draft[frame.start :]
    if not form:
        starts_plainly = re.match(r"[^\W\d_]+(?:['’,]|\s)", body)
        return head + (
            upper_first(body) if draft[frame.head].isupper() and starts_plainly else body
        )
    if form == NAME_ONLY:
        words = upper_first(frame.addressee) if draft[frame.head].isupper() else frame.addressee
    else:
        words = f"{form} {frame.addressee}".rstrip()
    opening = draft[frame.head : frame.start]
    after = opening[len(opening.rstrip(" \t\r\n,.:;!-–—")) :]
    return head + words + (after if frame.greeting else ",\n\n") + body


def with_sign_off(draft: str, frame: Frame, form: str, name: str) -> str:
    """Swap the sign-off for another form, or for none."""
    body, closing = draft[: frame.end], draft[frame.end :]
    if body.endswith(","):
        body = body[:-1] + "."
    if not form:
        return body
    if form == KISS:
        return f"{body} {KISS}"
    own_line = "\n" in (closing if frame.sign_off else body) or body[-1:].isalnum()
    name = name or frame.signed
    if form == NAME_ONLY:
        return f"{body}\n\n{name}" if name else body
    signed = (",\n" if own_line else ", ") + cased_like(form, name[:1]) + name[1:] if name else ""
    return body + ("\n\n" if own_line else " ") + form + signed


def with_opening(draft: str, frame: Frame, greeting: str, gap: str) -> str:
    """Swap the whole greeting, with its name and its comma and the gap after it, for another."""
    return draft[: frame.head] + greeting + gap + draft[frame.start :]


def with_closing(parts: Parts, sign_off: str) -> str:
    """Swap the sign-off for another, as the user types it, or for none. Their name stays."""
    text, frame = parts.text, parts.frame
    start, end = parts.sign_off_place
    if parts.sign_off and sign_off:
        return text[:start] + sign_off + text[end:]
    if parts.sign_off:
        rest = text[end:].lstrip()
        return text[:start] + rest if rest else text[:start].rstrip()
    rest = text[frame.end :]
    if frame.signed:
        return f"{text[: frame.end]}\n\n{sign_off}\n{rest.lstrip()}"
    gap = "\n\n" if "\n" in text[: frame.end] else " "
    return text[: frame.end] + gap + sign_off + rest


def with_words(draft: str, places: Sequence[Place], words: str) -> str:
    """Put other words, or none, in each place. A sentence keeps its capital."""
    for start, end in reversed(places):
        before, after = draft[:start], draft[end:]
        opens = draft[start].isupper() and before.rstrip(" ")[-1:] in ("", "\n", ".", "!", "?")
        if words:
            draft = before + (upper_first(words) if opens else words) + after
        elif opens:
            draft = before + upper_first(after.lstrip(", "))
        else:
            draft = before + after.lstrip(" ") if after[:1] == " " else before.rstrip(", ") + after
    return draft


def without_places(draft: str, places: Sequence[Place]) -> str:
    """Drop the sentence that each place opens, unless it goes on to a number or a name."""
    for start, end in reversed(places):
        stop = _SENTENCE_END.search(draft, end, end + _REACH)
        opens = draft[:start].rstrip(" ")[-1:] in ("", "\n", ".", "!", "?")
        if stop and opens and not re.search(r"[\d@/]|[A-Z](?!\b)", draft[end : stop.start()]):
            before, after = draft[:start], draft[stop.end() :]
            if not before or before[-1] == "\n":
                after = after.lstrip("\r\n")
            elif after[:1] in ("", "\r", "\n"):
                before = before.rstrip(" ")
            draft = (before + after).rstrip()
    return draft


def without_sentences(draft: str, opening: re.Pattern[str]) -> str:
    """Drop each sentence that is the phrase and little else, never one that goes on to a fact."""
    parts, position = [], 0
    for found in opening.finditer(draft):
        start = found.start()
        before = draft[max(0, start - 8) : start].rstrip(" \t")
        end = _SENTENCE_END.search(draft, found.end(), found.end() + _REACH)
        if start < position or end is None or (before and before[-1] not in ".!?\n,"):
            continue
        rest = draft[found.end() : end.start()]
        unfinished = fold(found[0]).endswith(" to")
        if (rest.strip() and not unfinished) or len(rest) > 90 or re.search(r"[\d@/A-Z]", rest):
            continue
        if before.endswith(",") and start > 40:
            continue
        parts.append(draft[position:start])
        position = end.end()
        if draft[position : position + 1] in ("", "\r", "\n"):
            if not before or before[-1] == "\n":
                gap = draft[position : position + 4]
                position += len(gap) - len(gap.lstrip("\r\n"))
            else:
                parts[-1] = parts[-1].rstrip(" \t")
    return ("".join(parts) + draft[position:]).rstrip() if parts else draft
