"""Name each correction in an edit: to the greeting, the sign-off, the manner and the words."""

import re
from collections.abc import Iterator

from aum_core.domain.cards import Correction
from aum_core.language import lexicon
from aum_core.language.frame import NO_FORMS, TITLE, OwnForms, after_subject, looks_like_name
from aum_core.language.lexicon import fold
from aum_core.learning import edits
from aum_core.learning.rewordings import (
    Alignment,
    Excerpt,
    Observed,
    align,
    rewordings,
    sentences_of,
)
from aum_core.style import rule_kinds
from aum_core.style.parts import Parts, parts_of, with_forms
from aum_core.style.traits import EMOJI
from aum_core.style.wording import tokens

_FORM_WORDS = 4
_FORM_CHARS = 50
_OF_THE_WHOLE = {"shortened", "lengthened", "added_list", "removed_list"}
_OF_THE_WORDS = {"lower_cased", "capitalised"}
_BLANK_LINE = re.compile(r"\n[ \t\r]{0,9}\n")
_MARK = re.compile(r"[,:;!.—–]|\s-|\n")


def observe(before: str, after: str, own: OwnForms = NO_FORMS) -> list[Observed]:
    """Both texts come without the user's name and signature. Nothing here is screened yet."""
    if not before.strip() or not after.strip():
        return []
    own = _with_new_forms(before, after, own)
    old, new = parts_of(before, own), parts_of(after, own)
    was, now = sentences_of(_prose(old)), sentences_of(_prose(new))
    alignment = align(was, now)
    general = edits.observe(before, after, own) & (_OF_THE_WHOLE | _OF_THE_WORDS)
    recased = not general.isdisjoint(_OF_THE_WORDS)
    general |= {*_marks(old, new, alignment), *_layout(old, new, was, now, alignment)}
    found = [*_greeting(old, new), *_sign_off(old, new), *rewordings(was, now, alignment)]
    if recased:
        found = [each for each in found if not _is_only_recased(each.correction, old)]
    return [*found, *(Observed(Correction(kind)) for kind in sorted(general))]


def _prose(parts: Parts) -> str:
    """Without the reader's name where it is only a form of address, as in "Thanks, Tom."."""
    text, name = parts.body + parts.postscript, parts.frame.addressee
    if _has_unread_greeting(parts):
        text = text.partition("\n")[2].lstrip()
    for mark in ".!?" if name else "":
        text = text.replace(f", {name}{mark}", mark)
    return text


def _with_new_forms(before: str, after: str, own: OwnForms) -> OwnForms:
    """A greeting or a sign-off that is on no list is known by where the user put it."""
    old, new = parts_of(before, own), parts_of(after, own)
    greetings, sign_offs = [], []
    first = _MARK.split(after[after_subject(after) :][:_FORM_CHARS], maxsplit=1)[0]
    name = old.frame.addressee
    if name and not new.greeting and first.endswith(f" {name}"):
        greetings.append(first.removesuffix(name))
    rest, _, last = after.rstrip().rpartition("\n")
    if rest.strip() and not new.sign_off and last not in before and "?" not in last:
        replaced = old.sign_off and not all(map(looks_like_name, last.split()))
        if last.endswith(",") or replaced:
            sign_offs.append(last)
    return with_forms(own, filter(_is_short, greetings), filter(_is_short, sign_offs))


def _is_short(form: str) -> bool:
    return len(form) <= _FORM_CHARS and len(form.split()) <= _FORM_WORDS


def _quoting(kind: str, form: str) -> Observed:
    return Observed(Correction(kind, after=form), (Excerpt(form, (0, len(form))),))


def _greeting(old: Parts, new: Parts) -> Iterator[Observed]:
    if bool(old.subject_line) != bool(new.subject_line):
        yield Observed(Correction("cut_subject" if old.subject_line else "added_subject"))
    if _has_unread_greeting(new):
        return
    if not new.frame.greeting:
        if old.frame.greeting:
            yield Observed(Correction("cut_greeting"))
        return
    if not old.frame.greeting or old.greeting != new.greeting:
        yield _quoting("greeting", new.greeting)
    if not old.frame.greeting:
        yield Observed(Correction("added_greeting"))
        return
    if old.mark != new.mark:
        yield Observed(Correction("greeting_mark", after=new.mark))
    if kind := _naming(old.frame.addressee, new.frame.addressee):
        yield Observed(Correction(kind))


def _has_unread_greeting(parts: Parts) -> bool:
    """As in "Morning sunshine," where nothing shows which words are a name."""
    line = parts.text[parts.frame.head :].partition("\n")[0].rstrip()
    return (
        _is_short(line)
        and line.endswith(",")
        and parts.greeting_place[1] < parts.frame.head + len(line)
    )


def _naming(old: str, new: str) -> str:
    if not old or not new:
        return "cut_greeting_name" if old else "added_greeting_name" if new else ""
    was, now = (bool(TITLE.fullmatch(name.split()[0])) for name in (old, new))
    if now:
        return "" if was else "titled_name"
    return "first_name" if was or (old.split()[0] == new != old and " and " not in old) else ""


def _sign_off(old: Parts, new: Parts) -> Iterator[Observed]:
    if new.sign_off and new.sign_off != old.sign_off:
        yield _quoting("sign_off", new.sign_off)
    elif old.sign_off and not new.sign_off:
        yield Observed(Correction("cut_sign_off"))


def _is_only_recased(correction: Correction, old: Parts) -> bool:
    before = {"greeting": old.greeting, "sign_off": old.sign_off}.get(correction.kind)
    return bool(correction.after) and fold(before or correction.before) == fold(correction.after)


def _marks(old: Parts, new: Parts, alignment: Alignment) -> Iterator[str]:
    """A mark that went or came with a whole sentence says nothing about the mark."""
    before, after = _prose(old), _prose(new)
    was, now = before, after
    if not alignment.added or not alignment.cut:
        for sentence in filter(tokens, alignment.cut):
            was = was.replace(sentence, "", int(fold(sentence[:-1]) not in fold(after)))
        for sentence in filter(tokens, alignment.added):
            now = now.replace(sentence, "", int(fold(sentence[:-1]) not in fold(before)))
    for name, mark in rule_kinds.marks().items():
        had, has = len(mark.findall(was)), len(mark.findall(now))
        if has > had and f"added_{name}" in rule_kinds.kinds():
            yield f"added_{name}"
        elif has < had:
            some_left = mark.search(after) and f"fewer_{name}" in rule_kinds.kinds()
            yield f"fewer_{name}" if some_left else f"removed_{name}"


def _layout(
    old: Parts, new: Parts, was: list[str], now: list[str], alignment: Alignment
) -> Iterator[str]:
    if not was or not now or _has_unread_greeting(old) or _has_unread_greeting(new):
        return
    if was[-1].endswith(".") and now[-1][-1].isalnum():
        yield "removed_full_stop"
    elif was[-1][-1].isalnum() and now[-1].endswith(".") and not now[-1].endswith(".."):
        yield "added_full_stop"
    if not alignment.cut and not alignment.added:
        breaks = (len(_BLANK_LINE.findall(parts.body)) for parts in (new, old))
        yield from _either(next(breaks) - next(breaks), "split_paragraphs", "joined_paragraphs")
    small = lexicon.words("grammar")
    words = ([word for word in tokens(parts.body) if word not in small] for parts in (old, new))
    if next(words) == next(words) and (not alignment.cut or not alignment.added):
        # An emoji may end a sentence as well as a full stop does.
        kept = abs(len(tokens(new.body)) - len(tokens(old.body))) <= 2 and not EMOJI.search(
            old.body + new.body
        )
        yield from _either(kept * (len(now) - len(was)), "split_sentences", "joined_sentences")
    gaps = [b - a for a, b in zip(_gaps(old), _gaps(new), strict=True) if a >= 0 and b >= 0]
    yield from _either(sum(gaps), "spaced_out", "closed_up")


def _gaps(parts: Parts) -> tuple[int, int]:
    """The line breaks after the greeting and before the sign-off, or -1 where there is none."""
    text, frame = parts.text, parts.frame
    return (
        min(2, text.count("\n", frame.head, frame.start)) if frame.greeting else -1,
        min(2, text.count("\n", frame.end, parts.sign_off_place[0])) if parts.sign_off else -1,
    )


def _either(change: int, more: str, fewer: str) -> Iterator[str]:
    if change:
        yield more if change > 0 else fewer
