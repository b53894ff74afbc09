"""What the window says of a request's contents, in the user's terms."""

from collections.abc import Sequence

from aum_app.phrases import counted, one_line, tr
from aum_core.domain.cards import is_card_key
from aum_core.domain.destinations import Kind
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.origins import PreviewOrigin
from aum_core.domain.outbound import Outbound
from aum_core.domain.profile import is_sample_key, is_writing_key
from aum_core.domain.replies import WriterReply
from aum_core.domain.text import LOCALE

_ORIGINS = {
    PreviewOrigin.WRITE_PAGE: tr("Asked on the Write page"),
    PreviewOrigin.QUICK_WINDOW: tr("Asked in the quick window"),
    PreviewOrigin.PROGRAM: tr("Asked by a program"),
    PreviewOrigin.COMMAND_LINE: tr("Asked on the command line"),
    PreviewOrigin.EXTENSION: tr("Asked from a text box"),
    PreviewOrigin.ASSISTANT: tr("Asked by an assistant"),
}


def about_you(keys: Sequence[str], audience: str) -> list[str]:
    """Such as "your Formal voice" and "2 fields about you", for the items with these keys."""
    voice = tr("your {name} voice").format(name=audience) if audience else tr("your voice")
    samples = sum(map(is_sample_key, keys))
    fields = sum(not is_writing_key(key) for key in keys)
    parts = (
        (any(map(is_card_key, keys)), voice),
        (samples, tr("{samples} of your writing").format(samples=counted(samples, "sample"))),
        (fields, tr("{fields} about you").format(fields=counted(fields, "field"))),
    )
    return [words for present, words in parts if present]


def listed(parts: Sequence[str]) -> str:
    from babel.lists import format_list

    return format_list(parts, locale=f"{LOCALE}_GB")


def what_goes(outbound: Outbound) -> str:
    """Names every part of the request."""
    to, parts = outbound.destination, []
    if outbound.earlier:
        change = tr("your change (“{change}”)").format(change=one_line(outbound.request, 60))
        parts += [change, tr("the draft so far")]
    if to.kind is not Kind.ASSISTANT:
        parts.append(tr("your request"))
        if outbound.material or any(entry.material for entry in outbound.earlier):
            parts.append(
                tr("the message that you answer") if outbound.caller else tr("the pasted text")
            )
    about = about_you([item.key for item in outbound.items], outbound.addressee.audience)
    names = {Kind.CLIPBOARD: tr("The clipboard"), Kind.ASSISTANT: one_line(outbound.caller, 30)}
    goes = tr("{writer} gets {parts}.").format(
        writer=names.get(to.kind) or one_line(to.name, 30),
        parts=listed(parts + (about or [tr("nothing about you")])),
    )
    return f"{goes} {tries(outbound)}".strip()


def tries(outbound: Outbound) -> str:
    if outbound.most_drafts == 1:
        return ""
    return tr("It writes up to {n} drafts, and you see the best.").format(n=outbound.most_drafts)


def replies(all_of_them: Sequence[WriterReply], shown: str) -> list[tuple[str, str]]:
    """Each reply under a heading. `shown` is the draft that was taken from one of them."""
    if len(all_of_them) == 1:
        return [(tr("Whole reply"), all_of_them[0].whole)]
    drafts, listed = [reply.draft for reply in all_of_them], []
    for position, reply in enumerate(all_of_them):
        heading = tr("Reply {n} of {total}").format(n=position + 1, total=len(drafts))
        if not reply.draft:
            heading += tr(" (no draft came of it)")
        elif reply.draft == shown and drafts.index(shown) == position:
            heading += tr(" (the draft)")
        listed.append((heading, reply.whole))
    return listed


def times_sent(entry: Disclosure) -> str:
    if len(entry.replies) < 2:
        return ""
    return tr("Given to the writer {n} times, for a better draft").format(n=len(entry.replies))


def approval(outbound: Outbound, *, again: bool) -> str:
    """The words on the button that approves it."""
    to = outbound.destination
    if to.kind is Kind.ASSISTANT:
        return tr("Give this to {name}").format(name=one_line(outbound.caller, 24))
    if to.kind is Kind.CLIPBOARD:
        return tr("Copy for a chat website")
    if outbound.earlier:
        words = tr("Send the change to {writer}")
    else:
        words = tr("Ask {writer} for another") if again else tr("Send to {writer} for a draft")
    return words.format(writer=one_line(to.name, 20))


def carried(entry: Disclosure) -> str:
    if about := about_you([item.key for item in entry.items], entry.audience):
        return tr("With {parts}").format(parts=listed(about))
    return tr("Nothing about you was sent")


def origin(entry: Disclosure) -> str:
    if entry.origin is PreviewOrigin.ASSISTANT and entry.caller:
        return tr("Asked by an assistant that called itself {name}").format(name=entry.caller)
    if entry.caller:
        return tr("Asked from {name}").format(name=entry.caller)
    return _ORIGINS[entry.origin] if entry.origin else ""
