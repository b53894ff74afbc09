"""Find the words and sentences that an edit cut, added or swapped."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product

from aum_core import bundled
from aum_core.domain.cards import Correction
from aum_core.language import lexicon
from aum_core.language.lexicon import fold, fold_phrase
from aum_core.style import rule_kinds
from aum_core.style.traits import LIST_ITEM
from aum_core.style.wording import TOKEN, Concordance, Place, tokens

# Comparing is quadratic, so it looks at no more of a long text than these allow.
_MOST_SENTENCES = 30
_SENTENCE_WORDS = 80
_ALIKE = 0.5
_PHRASE_WORDS = 8
_QUOTED_WORDS = 20
_WORD = re.compile(rf"{TOKEN.pattern}(?:-{TOKEN.pattern})*|&")


@dataclass(frozen=True)
class Excerpt:
    """Some words, in the sentence where they stood."""

    sentence: str
    place: Place

    @property
    def text(self) -> str:
        return self.sentence[slice(*self.place)]


@dataclass(frozen=True)
class Observed:
    """A correction, with where its words came from, so that they can be screened."""

    correction: Correction
    excerpts: tuple[Excerpt, ...] = ()


@dataclass(frozen=True)
class Alignment:
    """How the sentences of a text became those of its edit. Unchanged ones are left out."""

    changed: list[tuple[str, str]]
    cut: list[str]
    added: list[str]


def align(old: list[str], new: list[str]) -> Alignment:
    gone = list(Counter(old) - Counter(new))[:_MOST_SENTENCES]
    come = list(Counter(new) - Counter(old))[:_MOST_SENTENCES]
    words = {sentence: Counter(_keys(_words(sentence))) for sentence in gone + come}

    def likeness(pair: tuple[str, str]) -> float:
        one, other = words[pair[0]], words[pair[1]]
        return 2 * (one & other).total() / max(1, one.total() + other.total())

    changed = []
    for pair in sorted(product(gone, come), key=likeness, reverse=True):
        if likeness(pair) >= _ALIKE and pair[0] in gone and pair[1] in come:
            changed.append(pair)
            gone.remove(pair[0])
            come.remove(pair[1])
    return Alignment(changed, gone, come)


def sentences_of(body: str) -> list[str]:
    return lexicon.sentences(LIST_ITEM.sub("", body))


def rewordings(old: list[str], new: list[str], alignment: Alignment) -> Iterator[Observed]:
    """Words that only moved, or that stand in a sentence that was joined or split, do not count."""
    was, now = Concordance("\n".join(old)), Concordance("\n".join(new))

    def growth(phrase: str) -> int:
        return len(now.find(phrase)) - len(was.find(phrase))

    def only_moved(phrase: str) -> bool:
        words = set(tokens(phrase)) - lexicon.words("grammar")
        return bool(words) and not any(map(growth, words))

    found = [each for pair in alignment.changed for each in _within(*pair)]
    for each in [*found, *_whole_sentences(old, new, alignment)]:
        before, after = each.correction.before, each.correction.after
        if before and after and tokens(before) == tokens(after):
            yield each
        elif not (before and after) and only_moved(before or after):
            continue
        elif before and tokens(before):
            if growth(before) < 0 or (after and growth(after) > 0):
                yield each
        elif before or not after or growth(after) > 0:
            yield each


def _whole_sentences(old: list[str], new: list[str], alignment: Alignment) -> Iterator[Observed]:
    cut = [excerpt for sentence in alignment.cut if (excerpt := _quoted(sentence))]
    added = [excerpt for sentence in alignment.added if (excerpt := _quoted(sentence))]
    for gone in cut:
        yield Observed(Correction("cut_sentence", gone.text), (gone,))
        for kind, edge in (("cut_first_sentence", 0), ("cut_last_sentence", -1)):
            if new and gone.sentence == old[edge] and new[edge] not in alignment.added:
                yield Observed(Correction(kind, gone.text), (gone,))
    for come in added:
        if len(_words(come.sentence)) <= _QUOTED_WORDS:
            yield Observed(Correction("added_sentence", after=come.text), (come,))
    if len(cut) == len(added) == 1 and _same_position(old, new, cut[0], added[0]):
        yield Observed(Correction("swap", cut[0].text, added[0].text), (cut[0], added[0]))


def _same_position(old: list[str], new: list[str], gone: Excerpt, come: Excerpt) -> bool:
    whole = all(len(_words(each.sentence)) <= _QUOTED_WORDS for each in (gone, come))
    return whole and old.index(gone.sentence) == new.index(come.sentence)


def _quoted(sentence: str) -> Excerpt | None:
    """The sentence without its last mark, or only its opening if it is long."""
    if not (words := _words(sentence)):
        return None
    last = words[-1] if len(words) <= _QUOTED_WORDS else words[_PHRASE_WORDS - 1]
    return Excerpt(sentence, (words[0].start(), last.end()))


def _within(old: str, new: str) -> Iterator[Observed]:
    was, now = _words(old), _words(new)
    for change in _changes(_keys(was), _keys(now)):
        gone, come = _excerpt(old, was[change[0]]), _excerpt(new, now[change[1]])
        if max(len(was[change[0]]), len(now[change[1]])) <= _PHRASE_WORDS:
            yield from _phrase(gone, come)
        elif gone and not come and len(was[change[0]]) <= _QUOTED_WORDS:
            yield Observed(Correction("cut_words", _plain(gone)), (gone,))
    if _keys(was) == _keys(now):
        yield from _recased(old, new)


def _changes(old: list[str], new: list[str]) -> list[tuple[slice, slice]]:
    """One small word that both have does not part two changes, as "to" might by chance."""
    changes: list[tuple[slice, slice]] = []
    for tag, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        if changes and a - changes[-1][0].stop == 1 and old[a - 1] in lexicon.words("grammar"):
            was, now = changes[-1]
            # Two changes of a single word each are more likely two corrections.
            if max(was.stop - was.start, now.stop - now.start, b - a, d - c) > 1:
                changes[-1] = slice(was.start, b), slice(now.start, d)
                continue
        changes.append((slice(a, b), slice(c, d)))
    return changes


def _phrase(gone: Excerpt | None, come: Excerpt | None) -> Iterator[Observed]:
    before, after = _plain(gone), _plain(come)
    if kind := _contraction(before, after):
        yield Observed(Correction(kind))
    elif _changes_meaning(before, after):
        return
    elif gone and come:
        yield Observed(Correction("swap", before, after), (gone, come))
        if not lexicon.words("grammar").issuperset(tokens(before)):
            yield Observed(Correction("reworded", before), (gone, come))
    elif gone:
        yield Observed(Correction("cut_words", before), (gone,))
    elif come:
        yield Observed(Correction("added_words", after=after), (come,))


def _changes_meaning(before: str, after: str) -> bool:
    respelt = fold(before).replace("'", "") == fold(after).replace("'", "")
    return not respelt and rule_kinds.words("meanings").issuperset(tokens(f"{before} {after}"))


def _contraction(before: str, after: str) -> str:
    pairs = {(fold(a), fold(b)) for a, b in bundled.table("style")["contractions"].items()}
    change = fold_phrase(before), fold_phrase(after)
    return "contracted" if change in pairs else "spelt_out" if change[::-1] in pairs else ""


def _recased(old: str, new: str) -> Iterator[Observed]:
    """Such as "ok" for "OK". A sentence's first letter belongs to the casing of the whole text."""
    for index, (was, now) in enumerate(zip(_words(old), _words(new), strict=True)):
        skipped = int(index == 0 and fold(was[0]) != "i")
        if was[0][skipped:].replace("’", "'") != now[0][skipped:].replace("’", "'"):
            excerpts = Excerpt(old, was.span()), Excerpt(new, now.span())
            yield Observed(Correction("swap", was[0], now[0]), excerpts)


def _words(sentence: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(sentence, 0, 20 * _SENTENCE_WORDS))[:_SENTENCE_WORDS]


def _keys(words: list[re.Match[str]]) -> list[str]:
    return [fold(word[0]) for word in words]


def _excerpt(sentence: str, words: list[re.Match[str]]) -> Excerpt | None:
    return Excerpt(sentence, (words[0].start(), words[-1].end())) if words else None


def _plain(excerpt: Excerpt | None) -> str:
    """Without the capital that it has only for starting a sentence."""
    if excerpt is None:
        return ""
    text = excerpt.text
    first = text.split()[0]
    if excerpt.place[0] or not first[1:].islower() or fold(first).startswith("i'"):
        return text
    return text[0].lower() + text[1:]
