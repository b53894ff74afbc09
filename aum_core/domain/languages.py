"""Languages, by codes such as "de" and by their English names."""

from collections.abc import Mapping

from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import LOCALE

ENGLISH = "en"
OFFERED = (ENGLISH, "zh", "nl", "fr", "de", "it", "ja", "pl", "pt", "ru", "es")
"""Those whose requests and greetings AUM can read. A draft can be in any other too."""


def language_name(code: str) -> str:
    return _names().get(code, code)


def checked_language(typed: str) -> str:
    """The code of a language that is given by its code or by its English name."""
    wanted = typed.strip().replace("-", "_").casefold()
    # A region, as in pt-BR, may be one that has no name of its own.
    for spelling in (wanted, wanted.partition("_")[0]):
        for code, name in _names().items():
            if spelling in (code.casefold(), name.replace("-", "_").casefold()):
                return code
    raise InvalidInput(f"{typed!r} is no language that AUM knows. Give one such as de or German.")


def _names() -> Mapping[str, str]:
    # Imported late, to keep it off the start-up path.
    from babel import Locale

    return Locale(LOCALE).languages
