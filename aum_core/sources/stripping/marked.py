"""Split off a signature that the mail program marked, in its HTML or with a line of "--"."""

from aum_core.language.frame import frame_of
from aum_core.sources.stripping.footers import is_gap, without_footers, without_last_gaps
from aum_core.sources.stripping.signatures import (
    POSTSCRIPT,
    is_contact,
    is_name,
    is_sign_off,
    name_after_sign_off,
)

MARK = "\ufdd0"
"""Starts each line that the HTML marks as a signature. No text holds this noncharacter.

The mark travels with its line, so that a signature in a forwarded message goes with that message.
"""

_SIGNATURE_CHARS = 1_000


def split_signature(lines: list[str], *, delimited: bool) -> tuple[list[str], list[str]]:
    """The typed lines and the signature's. `delimited` says that a "--" had its standard space."""
    marked = [index for index, line in enumerate(lines) if line.startswith(MARK)]
    lines = [line.replace(MARK, "") for line in lines]
    start, end = (marked[0], marked[-1] + 1) if marked else (len(lines), len(lines))
    start = _delimiter(lines[:start], delimited=delimited or bool(marked))
    end = next((i for i in range(start, end) if POSTSCRIPT.match(lines[i])), end)
    own, block = without_last_gaps(lines[:start]), without_footers(lines[start:end])
    block = block[next((i for i, line in enumerate(block) if not is_gap(line)), len(block)) :]
    if own and block and is_sign_off(block[0]) and not frame_of("\n".join(own)).signed:
        # Some keep their sign-off in the signature, but it is still how they sign off.
        closing = _length_of_closing(block)
        own, block = [*own, "", *block[:closing]], block[closing:]
    below = without_footers(lines[end:])
    return [*own, "", *below] if below else own, block


def _delimiter(lines: list[str], *, delimited: bool) -> int:
    """Where the first "--" near the end is, unless it only divides the message."""
    start, size = len(lines), 0
    for index in reversed(range(len(lines))):
        size += len(lines[index]) + 1
        if size > _SIGNATURE_CHARS:
            break
        if lines[index] == "--" and (delimited or _starts_signature(lines, index)):
            start = index
    return start


def _starts_signature(lines: list[str], index: int) -> bool:
    below = [line.strip() for line in lines[index + 1 :] if line]
    above = "\n".join(lines[max(0, index - 8) : index])
    if not below or frame_of(above).sign_off or is_sign_off(below[0]):
        return True
    if any(map(is_sign_off, below)):
        return False
    return is_name(below[0], any_case=len(below) == 1) or any(map(is_contact, below))


def _length_of_closing(block: list[str]) -> int:
    name = next((index for index, line in enumerate(block) if index and line), 0)
    if name and not name_after_sign_off(block[0]) and is_name(block[name].strip(), any_case=True):
        return name + 1
    return 1
