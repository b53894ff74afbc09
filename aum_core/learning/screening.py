"""Keep facts out of corrections, since a rule's words are sent to providers."""

import re
from collections.abc import Sequence, Set
from functools import cache

from aum_core.details import vocabulary
from aum_core.details.finder import Finder
from aum_core.details.particulars import particulars
from aum_core.details.subjects import SubjectDetector
from aum_core.domain.cards import Correction
from aum_core.domain.quotations import holds, quotations
from aum_core.language import lexicon
from aum_core.language.frame import is_given_name
from aum_core.language.lexicon import fold
from aum_core.language.names import name_words
from aum_core.learning.rewordings import Excerpt, Observed
from aum_core.style import rule_kinds
from aum_core.style.wording import TOKEN, Place, tokens, topic_pairs, topics

_HARMLESS_WORDS = 3
_TOPIC_WORDS = 1
_READ_CHARS = 2_000
_ONE_WORD_AND_COMMA = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*,")
_FORMS = ("greeting", "sign_off")


def style_only(
    observed: Sequence[Observed],
    names: Sequence[str],
    asked: str,
    withheld: Sequence[str],
    finder: Finder,
    subjects: SubjectDetector,
) -> list[Correction]:
    """Those with no detail, name, number or date, nothing sensitive and nothing `withheld`.

    `asked` is the request and its material. Words that repeat its subject are no matter of style.
    """
    names, subject = [name for name in names if name], topics(asked)

    @cache
    def facts_in(sentence: str) -> list[Place]:
        details = finder.find(sentence, names=names, withheld=withheld)
        found = [(each.start, each.end) for each in particulars(sentence, details)]
        return [*found, *((each.start, each.end) for each in details)]

    @cache
    def is_private(sentence: str) -> bool:
        quoted = quotations({"": sentence}, (("", text) for text in withheld))
        return any(quoted) or bool(subjects.find(sentence))

    def is_clear(excerpt: Excerpt, kind: str) -> bool:
        words, sentence = tokens(excerpt.text), excerpt.sentence[:_READ_CHARS]
        if kind in _FORMS:
            listed = lexicon.phrases("greetings", "weak_greetings", "sign_offs")
            if not words or " ".join(words) in listed:
                return True
            # The capital that starts a line would make any unlisted word look like a name.
            sentence = sentence[:1].lower() + sentence[1:]
        elif not all(map(_is_known_word, words)):
            return False
        start, end = excerpt.place
        if _names_or_dates(excerpt) or holds_name(excerpt.text, names):
            return False
        # The finder takes "Toodle-oo," for a name, but nobody signs their name with a comma.
        coined = kind == "sign_off" and _ONE_WORD_AND_COMMA.fullmatch(sentence)
        if not coined and any(start < last and first < end for first, last in facts_in(sentence)):
            return False
        harmless = len(words) <= _HARMLESS_WORDS and lexicon.style_words().issuperset(words)
        return harmless or not is_private(sentence)

    clear = (
        each.correction
        for each in observed
        if not _says_something(each.correction, subject)
        if all(is_clear(excerpt, each.correction.kind) for excerpt in each.excerpts)
    )
    return [each for each in dict.fromkeys(clear) if not repeats(each, withheld)]


def holds_name(text: str, names: Sequence[str]) -> bool:
    """Whether it has any word of these names, other than one such as "the" or "will"."""
    words = {word for name in names for word in name_words(name)} - lexicon.style_words()
    return not words.isdisjoint(name_words(text))


def _says_something(correction: Correction, subject: Set[str]) -> bool:
    """No finder knows "the door code is swordfish" for a secret, but it has too much to say."""
    if correction.kind in _FORMS:
        return False
    brought = topics(correction.after) - topics(correction.before)
    return len(brought) > _TOPIC_WORDS or len(topics(correction.before) & subject) > _TOPIC_WORDS


def _is_known_word(word: str) -> bool:
    """Any other may be a name in lower case, or a nickname."""
    bare = word.partition("'")[0]
    return word in lexicon.style_words() or vocabulary.is_english(bare)


def repeats(correction: Correction, withheld: Sequence[str]) -> bool:
    """Whether its words give away any part of these texts."""
    for phrase in filter(None, (correction.before, correction.after)):
        about, pairs = topics(phrase), topic_pairs(tokens(phrase))
        if any(quotations({"": phrase}, (("", text) for text in withheld))):
            return True
        for text in withheld if about else ():
            if holds(phrase, text) or about <= topics(text) or pairs & topic_pairs(tokens(text)):
                return True
    return False


def _names_or_dates(excerpt: Excerpt) -> bool:
    """A second look, by spelling alone, for what the finder may have missed."""
    for found in TOKEN.finditer(excerpt.sentence, *excerpt.place):
        word = found[0].removesuffix("'s").removesuffix("’s")
        if fold(word) in rule_kinds.words("facts") or any(map(str.isdigit, word)):
            return True
        inside = any(map(str.isalnum, excerpt.sentence[: found.start()]))
        capital = not word[1:].islower() if len(word) > 1 and not inside else not word.islower()
        unknown = fold(word) not in lexicon.ordinary_words()
        if is_given_name(word) or (unknown and capital and word.lower() != word):
            return True
    return False
