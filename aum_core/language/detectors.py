"""The library that tells a language: CLD2, or py3langid where pycld2 has no wheel.

Each gives a code, or "" if it cannot tell. With `guess` it answers on less evidence.
"""

from functools import cache
from importlib.util import find_spec
from typing import Any

_CODES = {"un": "", "iw": "he", "jw": "jv", "zh-Hant": "zh_Hant"}
# At these, py3langid takes about as many English requests for foreign as CLD2 does.
_LEAST_CHANCE, _LEAST_CHANCE_OF_A_GUESS = 0.55, 0.4


def by_cld2(words: str, guess: bool) -> str:
    import pycld2

    try:
        reliable, _, (best, *_) = pycld2.detect(words, isPlainText=True, bestEffort=guess)
    except pycld2.error:
        return ""
    code: str = _CODES.get(best[1], best[1])
    # Any other code with a hyphen names a script, and no language.
    return code if (reliable or guess) and "-" not in code else ""


def by_langid(words: str, guess: bool) -> str:
    code, chance = _identifier().classify(words)
    return str(code) if chance >= (_LEAST_CHANCE_OF_A_GUESS if guess else _LEAST_CHANCE) else ""


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # The longer codes are of dialects, which would take votes from their languages.
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier


detect = by_cld2 if find_spec("pycld2") else by_langid
