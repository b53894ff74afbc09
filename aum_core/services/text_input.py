"""Text out of bytes that the user gives: a file to answer, standard input, a passphrase file."""

from aum_core import decoding
from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import DecodedText


def read_text(content: bytes, what: str) -> DecodedText:
    """Decode it as any other file. Show the user its `warning`, if it has one.

    `what` names the input in an error, such as "The input".
    """
    try:
        return decoding.decode(content)
    except UnicodeDecodeError:
        raise InvalidInput(f"{what} is not text that AUM can read. Save it as UTF-8.") from None


def read_secret(content: bytes, what: str) -> str:
    """Never guesses, since a guess that changed with an update would lock the user out."""
    try:
        return decoding.decode_without_guessing(content).rstrip("\r\n")
    except UnicodeDecodeError:
        raise InvalidInput(f"{what} is not UTF-8 text.") from None
