"""Put the user's name and signature under a draft, and take them off again.

Both happen on the device, so that neither has to be sent.
"""

import re

from aum_core.domain.people import Ending
from aum_core.language.frame import Frame, OwnForms, frame_of
from aum_core.language.lexicon import fold_phrase

_NAME_TO_FILL_IN = re.compile(r"[\[<{](?:your|my|sender)?[ _]?name[\]>}]\s*\Z", re.IGNORECASE)
_POSTSCRIPT = re.compile(r"\n\s*p\.? ?s\b", re.IGNORECASE)


def signed(draft: str, ending: Ending | None) -> str:
    """A sign-off that the writer chose stays, since the request may have asked for it."""
    if ending is None or not draft.strip():
        return draft
    if (message := before_postscript(draft)) != draft:
        return signed(message, ending) + draft[len(message) :]
    text = _NAME_TO_FILL_IN.sub("", unsigned(draft, ending)).rstrip()
    frame = _frame(text, ending)
    if ending.only_after_sign_off:
        unfinished = _NAME_TO_FILL_IN.search(draft) or (frame.sign_off and draft.endswith(","))
        return f"{text}{ending.gap}{ending.name}" if unfinished else draft
    if ending.name and frame.signed and "\n" in text[frame.end : text.rindex(frame.signed)]:
        # On a line of its own it is not the reader's name, so the writer made it up.
        text = text[: text.rindex(frame.signed)].rstrip()
        frame = _frame(text, ending)
    if ending.sign_off and not frame.sign_off and not text.endswith(ending.sign_off):
        inline = ending.gap == " " and (not ending.name or "\n" not in text)
        text += (" " if inline else "\n\n") + ending.sign_off
    if ending.name:
        closes = frame.sign_off or ending.sign_off or ending.gap == " "
        text += (ending.gap if closes else "\n\n") + ending.name
    if ending.signature:
        text += ("\n\n" if ending.name else "\n") + ending.signature
    return text


def greeted(draft: str, greeting: str) -> str:
    """A hidden name comes back as the request spelt it, and the user may greet in lower case."""
    opening = draft[: len(greeting)]
    return greeting + draft[len(greeting) :] if opening.casefold() == greeting.casefold() else draft


def unsigned(draft: str, ending: Ending | None) -> str:
    """The draft with its sign-off, but without the name and the lines of the signature."""
    if ending is None or not (ending.name or ending.signature):
        return draft
    if (message := before_postscript(draft)) != draft:
        return unsigned(message, ending) + unsigned(draft[len(message) :], ending)
    block = {line.strip() for line in ending.signature.splitlines()} - {""}
    lines = draft.rstrip().split("\n")
    # The user may have changed a line of the signature, so it is cut from its first known line.
    tail = range(max(1, len(lines) - len(ending.signature.splitlines()) - 2), len(lines))
    start = next((index for index in tail if lines[index].strip() in block), len(lines))
    if sum(bool(line.strip()) and line.strip() not in block for line in lines[start:]) > 1:
        lines = [line for i, line in enumerate(lines) if i < start or line.strip() not in block]
    else:
        del lines[start:]
    return _without_name("\n".join(lines).rstrip(), ending)


def before_postscript(text: str) -> str:
    postscript = _POSTSCRIPT.search(text)
    return (postscript and text[: postscript.start()].rstrip()) or text


def _without_name(text: str, ending: Ending) -> str:
    size = len(ending.name)
    before = text[:-size].rstrip(" \t")
    if not size or text[-size:].casefold() != ending.name.casefold() or not before.strip():
        return text
    # "Ask for Ines" ends with the name, and is not signed with it.
    apart = before[-1] == "\n" or (len(before) + size < len(text) and not before[-1].isalnum())
    after_sign_off = ending.sign_off and before.endswith(ending.sign_off)
    return before.rstrip() if apart or after_sign_off else text


def _frame(text: str, ending: Ending) -> Frame:
    form = fold_phrase(ending.sign_off).strip(" ,.!")
    return frame_of(text, OwnForms(frozenset(), frozenset(filter(None, [form]))))
